import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { newHome } from '../../../e2e/support/fixtures';
import { installRuntime } from './runtime';
import { openUserFile, saveUserFile } from './user-file';

// Only Windows refuses to rename over a file that is open.
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, renameSync: vi.fn(fs.renameSync) };
});
const rename = vi.mocked(renameSync);
const realRename = rename.getMockImplementation();
afterEach(() => void rename.mockImplementation(realRename));

function refuseOnce(target: string, code: string, meanwhile = () => {}): void {
  rename.mockImplementation((from, to) => {
    if (to !== target) return realRename(from, to);
    rename.mockImplementation(realRename);
    meanwhile();
    throw Object.assign(new Error(code), { code });
  });
}

test('a locked file is waited for, but what its holder saved meanwhile is not written over', () => {
  const home = newHome();
  const path = home.put('a.json', 'old');
  refuseOnce(path, 'EPERM');
  saveUserFile(openUserFile(path), 'ours', home.state);
  expect(home.read('a.json')).toBe('ours');
  refuseOnce(path, 'EPERM', () => home.put('a.json', 'theirs'));
  expect(() => saveUserFile(openUserFile(path), 'ours again', home.state)).toThrow('just changed');
  expect(home.read('a.json')).toBe('theirs');
});

test("an upgrade that fails leaves the Node that clients' entries name", () => {
  const home = newHome();
  const install = (build: string) => {
    home.put('app/node.exe', build);
    home.put('app/runtime.json', JSON.stringify({ version: 1, build, node: 'node.exe', nodeHash: build }));
    return installRuntime({ assets: join(home.path, 'app'), stateFolder: home.state });
  };
  refuseOnce(install('old').node, 'EIO');
  expect(() => install('new')).toThrow('Cannot copy');
  expect(home.read('.backlot/runtime/node.exe')).toBe('old');
});
