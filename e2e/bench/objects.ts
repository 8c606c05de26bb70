import { inTurns, median, type Session, timed } from './measure';
import { report } from './report';
import { tool, withRig } from './rig';

const BLENDER = { kind: 'blender', headless: true } as const;

export const CLEAR = 'bpy.data.batch_remove([*bpy.data.objects, *bpy.data.meshes]); _result = 0';
export const RAW_LIST = '_result = [(o.name, o.type, tuple(o.location)) for o in bpy.context.scene.objects]';

export function rawCubes(from: number, to: number): string {
  return `corners = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
faces = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
for i in range(${from}, ${to}):
    mesh = bpy.data.meshes.new(f"Cube {i}")
    mesh.from_pydata(corners, [], faces)
    cube = bpy.data.objects.new(f"Cube {i}", mesh)
    cube.location = (i * 0.37, i * 0.11, 0)
    bpy.context.scene.collection.objects.link(cube)
_result = 0`;
}

function cubes(from: number, to: number) {
  const objects = Array.from({ length: to - from }, (_, offset) => from + offset).map((index) => ({
    type: 'cube',
    name: `Cube ${index}`,
    location: [index * 0.37, index * 0.11, 0],
  }));
  return tool('bl_create_objects', { objects });
}

async function oneByOne(create: (index: number) => Promise<unknown>): Promise<{ total: number; growth: number }> {
  const times: number[] = [];
  for (let index = 0; index < 1000; index++) times.push(await timed(() => create(index)));
  const sum = (values: number[]): number => values.reduce((a, b) => a + b);
  return { total: sum(times), growth: median(times.slice(-100)) - median(times.slice(0, 100)) };
}

export async function benchObjects(): Promise<void> {
  await withRig(async (rig) => {
    const [backlot, floor] = [await rig.backlot(BLENDER), await rig.floor(BLENDER)];
    const raw = (code: string) => floor.call({ name: 'echo', arguments: { code } });
    const ours = (session: Session, code: string) => session.call(tool('execute_python', { code }));
    // A batch makes Backlot push the undo step that it would otherwise leave for an idle moment.
    const pushUndo = () =>
      backlot.call(tool('batch', { calls: [{ name: 'bl_list_objects', args: { name: 'none' } }] }));
    const clear = async (): Promise<void> => {
      await Promise.all([ours(backlot, CLEAR), raw(`${CLEAR}; bpy.ops.ed.undo_push()`)]);
      await pushUndo();
    };

    const runs = [];
    for (let run = 0; run < 3; run++) {
      await clear();
      runs.push([
        await oneByOne((index) => backlot.call(cubes(index, index + 1))),
        await oneByOne((index) => raw(rawCubes(index, index + 1))),
      ]);
    }
    const [total, floorTotal] = [0, 1].map((side) => median(runs.map((pair) => pair[side].total)));
    const [growth, floorGrowth] = [0, 1].map((side) => median(runs.map((pair) => pair[side].growth)));
    report({
      work: '1,000 objects, a call each, `blender -b`',
      unit: 'ms',
      value: total,
      floor: floorTotal,
      limit: 1000,
    });
    report({
      work: "Last hundred against the first, per call, less the floor's growth",
      unit: 'ms',
      value: growth - floorGrowth,
      limit: 0.05,
    });

    const inOneCall = await inTurns(7, {
      value: () => clear().then(() => timed(() => backlot.call(cubes(0, 1000)).then(pushUndo))),
      floor: () => clear().then(() => timed(() => raw(`${rawCubes(0, 1000)}\nbpy.ops.ed.undo_push()`))),
    });
    report({ work: '1,000 objects in one call, with the undo step', unit: 'ms', ...inOneCall, ratio: 1.5 });

    await clear();
    await Promise.all([backlot.call(cubes(0, 10_000)), raw(rawCubes(0, 10_000))]);
    const firstPage = await inTurns(9, {
      value: () => timed(() => backlot.call(tool('bl_list_objects'))),
      floor: () => timed(() => raw(RAW_LIST)),
    });
    report({ work: 'First page of 10,000 objects', unit: 'ms', ...firstPage, ratio: 2 });
  });
}
