import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../support/agent';
import { newHome } from '../support/fixtures';
import { blenders } from '../support/programs';
import { ARENA, errorLines, finished, logText, STARTED, writeFiles, writeProject } from '../support/verse-project';

async function withProject(files: Record<string, string | Buffer> = { 'Content/Game/arena.verse': ARENA }) {
  const home = newHome();
  const project = writeProject(home.path, 'My Isle', files);
  const agent = await connect(home, { env: { LOCALAPPDATA: home.path } });
  return { home, project, agent, saved: join(home.path, 'UnrealEditorFortnite', 'Saved') };
}

test('editable fields are listed with no editor', async () => {
  const { agent, project } = await withProject();
  const mangled = expect.stringMatching(/^__verse_0x[0-9A-F]{8}_/);
  expect((await agent.ok('verse_list_editables', { project })).classes).toEqual([
    {
      name: 'arena_device',
      file: 'Game/arena.verse',
      is_device: true,
      asset: 'Game-arena_device',
      fields: [
        { name: 'Start', type: 'button_device', default: 'button_device{}', mangled },
        { name: 'Rounds', type: 'int', default: '3', mangled, tooltip: 'Rounds to play', min: 1, max: 9 },
        { name: 'Pace', type: 'pace', default: 'pace.Slow', mangled, values: ['Slow', 'Fast'] },
      ],
    },
  ]);
  expect((await agent.error('verse_list_editables')).fix).toContain('Pass project');
});

test('a write loses nothing, keeps the BOM and line ends, and can be restored from the log', async () => {
  const original = 'A := 1\r\nB := 1\r\n';
  const { agent, project } = await withProject({ 'Content/a.verse': `\uFEFF${original}` });
  const file = { project, path: 'a.verse' };
  const onDisk = () => readFileSync(join(project, 'Content/a.verse'), 'utf8');
  const refusal = async (args: object) => (await agent.error('verse_write_file', { ...file, ...args })).code;
  expect(await refusal({ text: 'x' })).toBe('exists');
  expect(await refusal({ old_text: ':= 1', new_text: '' })).toBe('ambiguous_match');
  expect(await refusal({ old_text: 'C', new_text: '' })).toBe('no_match');
  expect(await refusal({ old_text: 'A' })).toBe('invalid_arguments');
  await agent.ok('verse_write_file', { ...file, old_text: '1\nB', new_text: '"$&é"\nC' });
  expect(onDisk()).toBe('\uFEFFA := "$&é"\r\nC := 1\r\n');
  expect(await agent.ok('verse_read_file', { ...file, from_line: 2 })).toMatchObject({ text: 'C := 1\r\n', lines: 2 });
  const [{ changes }] = (await agent.ok('activity_list', { tool: 'verse_write_file', detail: true })).calls;
  await agent.ok('verse_write_file', { project, path: changes[0].target, text: changes[0].before, overwrite: true });
  expect(onDisk()).toBe(`\uFEFF${original}`);
  const created = await agent.ok('verse_write_file', { project, path: 'Content\\New\\b.verse', text: '' });
  expect(created).toMatchObject({ created: true, path: 'New/b.verse' });
  expect((await agent.ok('verse_list_files', { project })).files).toMatchObject([
    { path: 'New/b.verse' },
    { path: 'a.verse' },
  ]);
  expect(readdirSync(join(project, 'Content')).sort()).toEqual(['New', 'a.verse']);
});

test('no path leads outside the project, to a digest or to a file that would be damaged', async () => {
  const { agent, project, home } = await withProject({ 'Content/latin.verse': Buffer.from('# é', 'latin1') });
  writeFiles(home.path, { 'outside/x.verse': 'private' });
  symlinkSync(join(home.path, 'outside'), join(project, 'Content/link'), 'junction');
  symlinkSync(join(home.path, 'gone'), join(project, 'Content/dangling'), 'junction');
  const refused = {
    outside_project: [
      '../../outside/x.verse',
      '..\\x.verse',
      join(home.path, 'outside/x.verse'),
      'link/x.verse',
      'link/new/y.verse',
      'dangling/y.verse',
    ],
    bad_path: ['a.py', 'NUL.verse', 'com1/a.verse', 'a.txt:b.verse', 'a.verse.', 'a /b.verse', '.'],
    bad_encoding: ['latin.verse'],
  };
  for (const [code, paths] of Object.entries(refused)) {
    for (const path of paths) {
      const write = await agent.error('verse_write_file', { project, path, text: '', overwrite: true });
      expect([path, write.code, (await agent.error('verse_read_file', { project, path })).code]).toEqual([
        path,
        code,
        code,
      ]);
    }
  }
  expect((await agent.error('verse_write_file', { project, path: 'A.Digest.verse', text: '' })).code).toBe('read_only');
  expect((await agent.ok('verse_list_files', { project })).files).toHaveLength(1);
  expect(readdirSync(join(home.path, 'outside'))).toEqual(['x.verse']);
  expect(existsSync(join(home.path, 'gone'))).toBe(false);
});

test('the digests are searched by name and by meaning', async () => {
  const { agent, project, saved } = await withProject();
  expect((await agent.error('verse_api_search', { query: 'bell', project })).code).toBe('no_digests');
  writeFiles(saved, {
    'VerseProject/My Isle/Digests/BuiltIn/Fortnite/Fortnite.digest.verse': `Devices<public> := module:
    # Hangs in a tower.
    bell_device<public> := class<concrete>(base):
        # Makes a loud noise.
        # Everyone hears it.
        @available {MinUploadedAtFNVersion := 1}
        RingOnce<public>(Agent:agent):void = external {}
    (A:vector3).operator'+'<public>(B:int):int = external {}
`,
  });
  const first = async (args: object) => (await agent.ok('verse_api_search', args)).declarations[0];
  expect(await first({ query: 'loud noise', project })).toEqual({
    name: 'RingOnce',
    kind: 'function',
    module: '/Fortnite.com/Devices',
    owner: 'bell_device',
    declaration: 'RingOnce<public>(Agent:agent):void',
    doc: 'Makes a loud noise.\nEveryone hears it.',
  });
  expect(await first({ query: 'bell_device' })).toMatchObject({ doc: 'Hangs in a tower.', members: ['RingOnce'] });
  expect(await first({ query: 'operator' })).toMatchObject({ name: "operator'+'" });
});

test("UEFN's log gives the latest build and its last lines", async () => {
  const { agent, saved } = await withProject();
  expect((await agent.error('verse_compile_status')).code).toBe('not_found');
  const text = logText(
    STARTED,
    ...errorLines(4),
    finished('FAILED'),
    'LogNet: Warning: slow',
    'LogVerse: Error is a word',
  );
  writeFiles(saved, { 'Logs/UnrealEditorFortnite.log': text });
  expect(await agent.ok('verse_compile_status')).toMatchObject({
    verdict: 'failed',
    errors: [
      { file: 'C:/Zoë (2)/Content/a.verse', line: 4, column: 5, code: 3506, message: 'Unknown identifier `Foo`.' },
    ],
  });
  const lines = async (args: object) => (await agent.ok('read_editor_log', args)).lines;
  expect(await lines({ lines: 2 })).toEqual(text.split('\r\n').slice(-3, -1));
  expect(await lines({ level: 'error' })).toHaveLength(2);
  expect(await lines({ level: 'warning', contains: 'SLOW' })).toHaveLength(1);
  expect((await agent.error('read_editor_log', { log_path: saved })).code).toMatch(/not_found|file_locked/);
});

test.skipIf(blenders().length === 0)('the log of another editor is the one that Backlot keeps', async () => {
  const home = newHome({ BACKLOT_BLENDER: blenders()[0] as string });
  const agent = await connect(home);
  const { id, port } = await agent.start('blender', { headless: true });
  expect(await agent.ok('read_editor_log', { contains: 'listening' })).toMatchObject({
    log: join(home.state, 'logs', `${id}.log`),
    lines: [expect.stringContaining(String(port))],
  });
});
