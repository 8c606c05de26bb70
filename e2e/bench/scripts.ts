import { inTurns, timed } from './measure';
import { report } from './report';
import { tool, withRig } from './rig';

const PLACE = `import json
def place(i):
    xform = {"location": {"x": i * 150, "y": 0, "z": 0}, "rotation": {"pitch": 0, "yaw": 0, "roll": 0}, "scale": {"x": 1, "y": 1, "z": 1}}
    args = {"assetPath": "/Engine/BasicShapes/Cube", "name": f"Cube {i}", "xform": xform}
    return execute_tool("EditorToolset.LevelToolset.AddToSceneFromAsset", json.dumps(args))
async def run():
`;
const IN_SEQUENCE = `${PLACE}    return {"placed": len([await place(i) for i in range(1000)])}`;
const GATHERED = `${PLACE}    return {"placed": len(await gather(place(i) for i in range(1000)))}`;
const RAW = `actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
with unreal.ScopedEditorTransaction("Raw"):
    for i in range(1000):
        actors.spawn_actor_from_object(unreal.load_asset("/Engine/BasicShapes/Cube"), unreal.Vector(i * 150, 0, 0)).set_actor_label(f"Cube {i}")`;

export async function benchScripts(): Promise<void> {
  for (const tick_hz of [60, 3]) {
    await withRig(async (rig) => {
      const backlot = await rig.backlot({ kind: 'simulator', tick_hz });
      const run = (script: string) => timed(() => backlot.call(tool('run_script', { script })));
      const measure = async (work: string, value: () => Promise<number>, limit?: number) =>
        report({ work, unit: 'ms', ...(await inTurns(5, { value })), limit });
      const cold = await run('async def run(): pass');
      await measure(
        `A warm script places 1,000 cubes, ${tick_hz} Hz`,
        () => run(IN_SEQUENCE),
        tick_hz === 60 ? 1500 : 4000,
      );
      if (tick_hz !== 60) return;
      await measure('The same with `gather`', () => run(GATHERED), 300);
      const calls = Array.from({ length: 1000 }, (_, x) => ({
        name: 'spawn_static_mesh',
        args: { mesh_path: '/Engine/BasicShapes/Cube', location: [x, 0, 0] },
      }));
      await measure('The same as one batch', () => timed(() => backlot.call(tool('batch', { calls }))));
      await measure('The same as raw `execute_python`', () =>
        timed(() => backlot.call(tool('execute_python', { code: RAW }))),
      );
      report({ work: "A server's first script", unit: 'ms', value: cold });
    });
  }
}
