import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { connect } from '../support/agent';
import { configureComfy } from '../support/comfy-mock';
import { newHome } from '../support/fixtures';
import { until } from '../support/home';
import { writeFile } from '../support/pictures';

const RUN = { workflow: 'Texture', import: false };

async function setUp() {
  const home = newHome();
  return { home, comfy: await configureComfy(home), agent: await connect(home) };
}

test("a workflow's prompts, seed and inputs are found and set, and its result is downloaded", async () => {
  const { home, comfy, agent } = await setUp();
  expect(await agent.ok('bl_gen_status')).toMatchObject({ version: '0.3.0', workflows: ['Mesh', 'Texture'], runs: [] });
  const about = await agent.ok('bl_gen_workflow', { workflow: 'texture.json' });
  expect(about).toMatchObject({
    prompt: ['7.text'],
    negative_prompt: ['6.text'],
    seed: ['3.seed'],
    inputs: { '5.width': 512 },
  });
  expect(JSON.stringify(about)).not.toContain('made-up');
  const inputs = { 'KSampler.steps': '8', '9.filename_prefix': 'walls/a: b' };
  const { content } = await agent.raw('call_tool', {
    name: 'bl_gen_run',
    args: { ...RUN, prompt: 'a "mossy" wall', inputs },
  });
  const { run, seed, files } = JSON.parse(content[0].text);
  expect(comfy.submitted).toMatchObject([
    { 3: { inputs: { seed, steps: 8 } }, 6: { inputs: { text: 'blurry' } }, 7: { inputs: { text: 'a "mossy" wall' } } },
  ]);
  expect([files.map(dirname), readFileSync(files[0], 'latin1').slice(1, 4)]).toEqual([
    [join(home.state, 'generated', run)],
    'PNG',
  ]);
  expect(content[1].type).toBe('image');
});

test('what cannot work is refused with its cause, and nothing is queued', async () => {
  const { home, comfy, agent } = await setUp();
  writeFile(join(home.state, 'workflows', 'Editor.json'), '{"nodes": [], "links": []}');
  for (const [args, words] of [
    [{ url: comfy.url }, 'Unknown argument'],
    [{ workflow: '../settings' }, 'no workflow'],
    [{ workflow: 'Editor' }, "editor's format"],
    [{ workflow: 'Mesh', prompt: 'a chair' }, 'no single positive prompt'],
    [{ workflow: 'Mesh', images: { '1.image': join(home.state, 'settings.json') } }, 'no image'],
    [{ inputs: { 'CLIPTextEncode.text': 'x' } }, 'Several nodes'],
    [{ inputs: { '5.width': ['4', 0] } }, 'takes a number'],
    [{ inputs: { '4.ckpt_name': 'gone' } }, "Node 4 (CheckpointLoaderSimple): Value not in list: ckpt_name: 'gone'"],
    [{ import: true }, 'Blender'],
    [{ material: 'Moss' }, 'needs the import'],
    [{ workflow: 'Mesh', seed: 1 }, 'no seed'],
  ] as const) {
    expect(await agent.error('bl_gen_run', { ...RUN, ...args })).toMatchObject({
      message: expect.stringContaining(words),
      outcome: 'not_run',
    });
  }
  expect(comfy.submitted).toEqual([]);
  expect((await agent.error('bl_gen_run', { ...RUN, inputs: { '5.width': 9000 } })).message).toContain(
    'Allocation on device',
  );
  for (const [settings, code] of [
    [{}, 'not_configured'],
    [{ comfyui: comfy.url.slice('http://'.length) }, 'not_configured'],
    [{ comfyui: `${comfy.url}/moved` }, 'foreign_server'],
  ] as const) {
    writeFile(join(home.state, 'settings.json'), JSON.stringify(settings));
    expect((await agent.error('bl_gen_run', RUN)).code).toBe(code);
  }
});

test('cancelling stops only that run, and a run outlives its server', async () => {
  const { home, comfy, agent } = await setUp();
  comfy.holding = true;
  const start = async (who: typeof agent, seed: number) => {
    const { job } = await who.ok('bl_gen_run', { ...RUN, seed, _wait: 0 });
    await until(async () => (await agent.ok('job_status', { job })).progress, 30_000);
    return job;
  };
  const queued = () => comfy.queue.map(([, , workflow]) => workflow[3].inputs.seed).join();
  const owner = await connect(home, { name: 'owner' });
  const [first, second] = [await start(agent, 1), await start(agent, 2), await start(owner, 3)];
  await agent.ok('job_cancel', { job: second });
  await until(() => queued() === '1,3');
  await agent.ok('job_cancel', { job: first });
  await until(() => queued() === '3');
  await owner.client.close();
  comfy.release();
  const [{ run, collected }] = (await agent.ok('bl_gen_status')).runs;
  expect([collected, (await agent.ok('bl_gen_collect', { run, import: false })).seed, comfy.submitted.length]).toEqual([
    false,
    3,
    3,
  ]);
});
