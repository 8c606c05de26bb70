import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../support/agent';
import { atOnce, inTurns, meanInSequence, median, type Session, timed } from './measure';
import { report } from './report';
import { type Host, tool, withRig } from './rig';

const HOSTS: [string, Host][] = [
  ['Blender window', { kind: 'blender', headless: false }],
  ['60 Hz', { kind: 'simulator', tick_hz: 60 }],
  ['3 Hz', { kind: 'simulator', tick_hz: 3 }],
];
const READS = 2000;

async function python(session: Session, code: string): Promise<any> {
  return JSON.parse(await session.call(tool('execute_python', { code }))).result;
}

async function idleCpuPercent(session: Session): Promise<number> {
  const clocks = 'import time; _result = [time.process_time(), time.perf_counter()]';
  // The first reading is taken from inside the editor, once the redraw that any script causes is over.
  await python(
    session,
    `import sys, threading, time
def note(): sys._bench = [time.process_time(), time.perf_counter()]
threading.Timer(3, note).start()`,
  );
  await sleep(9000);
  const [cpu, wall, cpuBefore, wallBefore] = await python(session, `import sys; ${clocks} + sys._bench`);
  return ((cpu - cpuBefore) / (wall - wallBefore)) * 100;
}

/** The 90th and 99th percentiles of the time that the listener took out of a frame. */
async function frameDuringBurst(session: Session, burst: () => Promise<unknown>): Promise<[number, number]> {
  await python(
    session,
    `import sys, time
listener = sys.modules["_backlot_listener"].listener
frames = sys._bench = []
unreal.register_slate_post_tick_callback(lambda _: frames.append(time.perf_counter() - listener.pace.started))`,
  );
  await burst();
  return python(
    session,
    'import sys; _result = [sorted(sys._bench)[len(sys._bench) * p // 100] * 1000 for p in (90, 99)]',
  );
}

export async function benchReads(): Promise<void> {
  for (const [where, host] of HOSTS) {
    await withRig(async (rig) => {
      // A nearly empty island, like the floor's, so that the editor's own work hides none of ours.
      const project = host.kind === 'simulator' ? join(rig.home.path, 'Island') : undefined;
      const [backlot, floor] = [await rig.backlot(host, project), await rig.floor(host)];
      const read =
        host.kind === 'blender' ? tool('bl_list_objects', { name: 'Cube' }) : tool('list_actors', { label: 'Ground' });
      const ours = () => backlot.call(read);
      const bare = () => floor.call({ name: 'echo', arguments: {} });
      const inSequence = await inTurns(7, {
        value: () => meanInSequence(READS, ours),
        floor: () => meanInSequence(READS, bare),
      });
      report({ work: `Reads in sequence, mean, ${where}`, unit: 'ms', ...inSequence, ratio: 2 });
      // Each burst follows a call, so that it does not begin with a random wait for the next frame.
      const burst = (work: () => Promise<unknown>) => () => work().then(() => atOnce(200, work));
      report({
        work: `200 reads at once, ${where}`,
        unit: 'ms',
        ...(await inTurns(9, { value: burst(ours), floor: burst(bare) })),
        ratio: 3,
      });
      report({ work: `Idle editor, ${where}`, unit: '% CPU', value: await idleCpuPercent(backlot), limit: 1.5 });
      if (host.kind === 'simulator' && host.tick_hz === 60) {
        const [value, tail] = await frameDuringBurst(backlot, () => meanInSequence(40, () => atOnce(200, ours)));
        report({ work: 'A frame during a burst, 90th percentile', unit: 'ms', value, limit: 8.5 });
        report({ work: 'The same, 99th percentile', unit: 'ms', value: tail });
      }
    });
  }
}

/** The same read through the other ways in. */
export async function benchInterfaces(): Promise<void> {
  await withRig(async (rig) => {
    const stdio = await rig.backlot({ kind: 'blender', headless: true });
    const server = await rig.home.serve();
    const args = { name: 'Cube' };
    const [old, modern] = [
      await connect(rig.home, { http: server }),
      await connect(rig.home, { http: server, revision: '2026' }),
    ];
    const modernStdio = await connect(rig.home, { revision: '2026' });
    const body = JSON.stringify({ name: 'bl_list_objects', args });
    const ways: Record<string, () => Promise<unknown>> = {
      'stdio, 2025': () => stdio.call(tool('bl_list_objects', args)),
      'stdio, 2026': () => modernStdio.ok('bl_list_objects', args),
      'HTTP, 2025': () => old.ok('bl_list_objects', args),
      'HTTP, 2026': () => modern.ok('bl_list_objects', args),
      "the panel's API": () =>
        fetch(`${server.url}api/call`, { method: 'POST', body }).then((response) => response.json()),
    };
    for (const [way, read] of Object.entries(ways)) {
      const { value } = await inTurns(3, { value: () => meanInSequence(400, read) });
      report({ work: `A read of \`blender -b\` through ${way}`, unit: 'ms', value });
    }
    const runs = [];
    for (let run = 0; run < 9; run++)
      runs.push(await timed(() => rig.home.cli(['call', 'bl_list_objects', JSON.stringify(args)])));
    report({ work: 'The same through `backlot call`, start to exit', unit: 'ms', value: median(runs) });
  });
}
