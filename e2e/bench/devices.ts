import { inTurns, timed } from './measure';
import { report } from './report';
import { tool, withRig } from './rig';

const COUNT = 1000;

/** What a careful person would write: find each actor by label, one undo step, and modify() where it is needed. */
const rawScript = (writes: object[], set: string): string => `import json
actors = {actor.get_actor_label(): actor for actor in unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors()}
with unreal.ScopedEditorTransaction("Raw"):
    for write in json.loads(${JSON.stringify(JSON.stringify(writes))}):
        actor = actors[write["label"]]
        ${set}`;

export async function benchDevices(): Promise<void> {
  await withRig(async (rig) => {
    const backlot = await rig.backlot({ kind: 'simulator', tick_hz: 60 });
    const time = (name: string, args = {}) => timed(() => backlot.call(tool(name, args)));
    const { classes } = JSON.parse(await backlot.call(tool('verse_list_editables')));
    const { mangled } = classes.flatMap(({ fields }) => fields).find(({ name }) => name === 'RoundSeconds');
    const kinds = [
      ['Button', 'Delay', 'actor.set_editor_property("Delay", write["value"])'],
      [
        'game_manager',
        'RoundSeconds',
        `actor.modify(); script = actor.get_editor_property("Script"); script.modify(); script.set_editor_property("${mangled}", write["value"])`,
      ],
    ];
    let value = 0;
    for (const [device, property, set] of kinds) {
      const labels = Array.from({ length: COUNT }, (_, n) => `${device} ${n}`);
      await backlot.call(
        tool('batch', { calls: labels.map((label) => ({ name: 'place_device', args: { device, label } })) }),
      );
      const writes = () => labels.map((label) => ({ label, property, value: ++value % 599 }));
      report({
        work: `1,000 option writes in one call, ${device === 'Button' ? "Epic's devices" : 'Verse devices'}`,
        unit: 'ms',
        ...(await inTurns(15, {
          value: () => time('set_device_properties_bulk', { writes: writes() }),
          floor: () => time('execute_python', { code: rawScript(writes(), set) }),
        })),
        ratio: 2,
      });
    }
    for (const name of ['device_scan', 'device_audit', 'scene_snapshot'])
      report({ work: `\`${name}\` on 2,030 devices`, unit: 'ms', ...(await inTurns(3, { value: () => time(name) })) });
  });
}
