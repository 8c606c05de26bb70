import { expect, test } from 'vitest';
import { findBlender, type Machine, pythonCandidates } from './locate';
import { startTime } from './process';

function windowsWith(files: string[], env = {}): Machine {
  const under = (folder: string) =>
    files.filter((file) => file.startsWith(`${folder}\\`)).map((file) => file.slice(folder.length + 1).split('\\')[0]);
  const exists = (path: string) => files.includes(path);
  return {
    platform: 'win32',
    env,
    exists,
    list: (folder) => [...new Set(under(folder))],
    onPath: (name) => (exists(name) ? name : null),
  };
}

const installed = (version: string, file = 'blender.exe') =>
  `C:\\Program Files\\Blender Foundation\\Blender ${version}\\${file}`;

test('on Windows the newest Blender is found, with no environment at all', () => {
  expect(findBlender(windowsWith(['3.6', '4.10', '4.2'].map((version) => installed(version))))).toBe(installed('4.10'));
});

test('BACKLOT_BLENDER wins, quoted or not, and is not passed over when it is wrong', () => {
  const files = [installed('4.2'), 'D:\\ブレンダー\\blender.exe'];
  expect(findBlender(windowsWith(files, { BACKLOT_BLENDER: `"${files[1]}"` }))).toBe(files[1]);
  expect(() => findBlender(windowsWith(files, { BACKLOT_BLENDER: 'D:\\gone.exe' }))).toThrow('D:\\gone.exe');
});

test("Blender's own Python serves a machine that has no other", () => {
  const python = installed('4.2', '4.2\\python\\bin\\python.exe');
  expect(pythonCandidates(windowsWith([installed('4.2'), python]))).toEqual([python]);
});

test("a process's start time is read on each platform", async () => {
  const expected = Date.UTC(2027, 0, 2, 3, 4, 5);
  expect(await startTime(1, 'win32', async () => '2027-01-02T03:04:05.0000000Z\r\n')).toBe(expected);
  expect(await startTime(1, 'darwin', async () => 'Sat Jan  2 03:04:05 2027    \n')).toBe(expected);
  expect(
    Math.abs((await startTime(process.pid, process.platform)) - (Date.now() - process.uptime() * 1000)),
  ).toBeLessThan(2000);
});
