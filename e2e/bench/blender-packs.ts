import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { BlenderCase } from './blender-case';
import { CORE_CASES } from './blender-core';
import { GEOMETRY_CASES } from './blender-geometry';
import { LOOK_CASES } from './blender-look';
import { MOVEMENT_CASES } from './blender-movement';
import { inTurns, timed } from './measure';
import { rawCubes } from './objects';
import { report } from './report';
import { tool, withRig } from './rig';

const BLENDER = { kind: 'blender', headless: true } as const;
const GROUPS = { core: CORE_CASES, geometry: GEOMETRY_CASES, look: LOOK_CASES, movement: MOVEMENT_CASES };
const ROUNDS = 5;

const ALL_BLOCKS = `blocks = lambda: [(kind, block) for kind in dir(bpy.data) if kind != "all_ids" and isinstance(getattr(bpy.data, kind), bpy.types.bpy_prop_collection) for block in getattr(bpy.data, kind)]`;
const REMEMBER = `${ALL_BLOCKS}
bpy.app.driver_namespace["kept"] = {(kind, block.name) for kind, block in blocks()}`;
const TIDY = `${ALL_BLOCKS}
kept = bpy.app.driver_namespace["kept"]
bpy.data.batch_remove([block for kind, block in blocks() if (kind, block.name) not in kept])`;

/** BENCH_CASES is a pattern for the groups or tools to run, and BENCH_OBJECTS lists the sizes of scene. */
export async function benchBlenderPacks(): Promise<void> {
  const wanted = new RegExp(process.env.BENCH_CASES ?? '');
  const cases = Object.entries(GROUPS).flatMap(([group, all]) =>
    all.filter((one) => wanted.test(`${group} ${one.tool}`)),
  );
  for (const count of (process.env.BENCH_OBJECTS ?? '0,10000').split(',').map(Number)) await benchScene(cases, count);
}

function benchScene(cases: BlenderCase[], count: number): Promise<void> {
  return withRig(async (rig) => {
    const [backlot, floor] = [await rig.backlot(BLENDER), await rig.floor(BLENDER)];
    const raw = (code: string) => floor.call({ name: 'echo', arguments: { code: `_result = 0\n${code}` } });
    const ours = (code: string) => backlot.call(tool('execute_python', { code, timeout: 600 }));
    // A batch makes Backlot push the undo step that it would otherwise leave for an idle moment.
    const pushUndo = () => backlot.call(tool('batch', { calls: [{ name: 'ping' }] }));
    const newFolder = (): string => mkdtempSync(join(rig.home.path, 'run-'));
    const fill = `${rawCubes(0, count)}\n${REMEMBER}`;
    await Promise.all([ours(fill), raw(fill)]);

    for (const { tool: name, args, raw: script, setup = '', read, label } of cases) {
      const prepare = `${TIDY}\n${setup}\nbpy.context.view_layer.update()`;
      const times = await inTurns(ROUNDS, {
        async value() {
          await ours(prepare).then(pushUndo);
          const request = tool(name, typeof args === 'function' ? args(newFolder()) : args);
          return timed(() => (read ? backlot.call(request) : backlot.call(request).then(pushUndo)));
        },
        async floor() {
          await raw(`${prepare}\nbpy.ops.ed.undo_push()\nfolder = ${JSON.stringify(newFolder())}`);
          return timed(() => raw(read ? script : `${script}\nbpy.ops.ed.undo_push()`));
        },
      });
      const trips = await inTurns(ROUNDS, {
        trip: () => timed(() => (read ? backlot.call(tool('ping')) : backlot.call(tool('ping')).then(pushUndo))),
      });
      const work = `${name}${label ? `, ${label}` : ''}, ${count ? `${count.toLocaleString('en')} objects` : 'empty scene'}`;
      report({ work, unit: 'ms', value: times.value, floor: times.floor + trips.trip, ratio: 1.5 });
    }
  });
}
