import { expect, test } from 'vitest';
import { differences } from './unreal';

const mesh = ([x, y, z, ...max]: number[], triangles = [12, 6], collision = 1) => ({
  triangles,
  collision,
  bounds: { min: { x, y, z }, max: { x: max[0], y: max[1], z: max[2] } } as any,
});
const SENT = mesh([0, 0, 0, 4, 1, 3]);
const RIGHT = [0, -100, 0, 400, 0, 300];

test('a mesh in centimetres with Y mirrored matches', () => expect(differences(SENT, mesh(RIGHT))).toEqual([]));

test.each([
  ['units', mesh([0, -1, 0, 4, 0, 3]), 'bounds'],
  ['handedness', mesh([0, 0, 0, 400, 100, 300]), 'bounds'],
  ['up axis', mesh([0, -300, 0, 400, 0, 100]), 'bounds'],
  ['LODs', mesh(RIGHT, [18]), '12, 6 triangles'],
  ['collision', mesh(RIGHT, [12, 6], 0), '1 collision'],
])('wrong %s are reported', (_, held, words) => {
  expect(differences(SENT, held)).toEqual([expect.stringContaining(words)]);
});
