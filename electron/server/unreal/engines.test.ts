import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../e2e/support/scratch';
import { write } from '../../../e2e/support/unreal-files';
import { engineOf, installedEngines } from './engines';
import { openUnrealProject } from './project';

const GUID = 'EFC07C98-4070-2F0E-BE31-319DCE259DFF';

function machine(platform: NodeJS.Platform) {
  const userHome = scratchFolder();
  const env = { ProgramData: join(userHome, 'ProgramData'), ProgramFiles: join(userHome, 'Program Files') };
  const engine = (folder: string, MinorVersion = 6) => {
    const version = JSON.stringify({ MajorVersion: 5, MinorVersion, PatchVersion: 1 });
    write(join(userHome, folder), { 'Engine/Build/Build.version': version, 'Engine/Binaries/x': '' });
    return join(userHome, folder);
  };
  const rootFor = async (EngineAssociation: string, registry: unknown[] = [], folder = 'Game') => {
    write(join(userHome, folder), { 'Game.uproject': JSON.stringify({ EngineAssociation }) });
    const project = openUnrealProject(join(userHome, folder));
    return (await engineOf(project, host, async () => JSON.stringify(registry))).root;
  };
  const host = { platform, env, userHome };
  return { host, userHome, engine, rootFor };
}

const launcherList = (...apps: string[][]) =>
  JSON.stringify({ InstallationList: apps.map(([AppName, InstallLocation]) => ({ AppName, InstallLocation })) });

test("Windows: the launcher's list, its usual folder and the registry", async () => {
  const { host, userHome, engine, rootFor } = machine('win32');
  const [listed, lagging, built] = [
    engine('D/UE'),
    engine('Program Files/Epic Games/UE_5.10', 10),
    engine('源 (x)', 4),
  ];
  write(userHome, {
    'ProgramData/Epic/UnrealEngineLauncher/LauncherInstalled.dat': launcherList(
      ['Fab_5.6', built],
      ['UE_5.6', listed],
      ['UE_5.1', join(userHome, 'removed')],
    ),
  });
  const registry = [
    { id: '5.6', root: listed },
    { id: '4.0', root: null },
    { id: `{${GUID}}`, root: built },
  ];
  expect(await rootFor('5.6')).toBe(listed);
  expect(await rootFor('5.10')).toBe(lagging);
  expect(await rootFor(GUID.toLowerCase(), registry)).toBe(built);
  expect(await installedEngines(host, async () => JSON.stringify(registry))).toEqual([
    { root: lagging, version: '5.10.1', ids: ['5.10'] },
    { root: listed, version: '5.6.1', ids: ['5.6'] },
    { root: built, version: '5.4.1', ids: [GUID] },
  ]);
  await expect(rootFor('5.1')).rejects.toMatchObject({ body: { code: 'engine_not_found', installed: [{}, {}] } });
});

test.each([
  ['linux', '.config/Epic'],
  ['darwin', 'Library/Application Support/Epic'],
] as const)('%s: Install.ini, by id and by version', async (platform, folder) => {
  const { userHome, engine, rootFor } = machine(platform);
  const [named, built] = [engine('UE 5.3', 3), engine('built', 5)];
  write(join(userHome, folder), {
    'UnrealEngine/Install.ini': `\uFEFF[Installations]\r\nUE_5.3=${named}\r\n${GUID}=${built}\r\n`,
    'UnrealEngineLauncher/LauncherInstalled.dat': '{ damaged',
  });
  expect(await rootFor('5.3')).toBe(named);
  expect(await rootFor(`{${GUID}}`)).toBe(built);
  expect(await rootFor('5.5')).toBe(built);
});

test.each(['win32', 'darwin', 'linux'] as const)('%s: a path, and the engine above', async (platform) => {
  const { engine, rootFor } = machine(platform);
  const root = engine('Source Build');
  expect(await rootFor('..\\Source Build')).toBe(root);
  expect(await rootFor('../Source Build/Engine')).toBe(root);
  expect(await rootFor('', [], 'Source Build/Games/Game')).toBe(root);
  await expect(rootFor('')).rejects.toThrow('in a folder above it');
  await expect(rootFor('../Nowhere')).rejects.toThrow('which is not there');
});

test('a .uproject is read as people save it, and a damaged one names its line', () => {
  const json = '{\r\n"engineassociation": "5.6", // ours\r\n"Modules": [{"Name": "Gäme", "Type": "Editor"},],}';
  const folder = write(scratchFolder(), { 'A.UPROJECT': Buffer.from(`\uFEFF${json}`, 'utf16le'), '._A.uproject': '' });
  expect(openUnrealProject(`"${folder}"`)).toMatchObject({
    name: 'A',
    engineAssociation: '5.6',
    modules: [{ name: 'Gäme', hostType: 'Editor', loadingPhase: 'Default' }],
  });
  write(folder, { 'B.uproject': '{\n"Modules": [\n}' });
  expect(() => openUnrealProject(folder)).toThrow('holds 2 projects');
  expect(() => openUnrealProject(join(folder, 'B.uproject'))).toThrow('on line 3');
});
