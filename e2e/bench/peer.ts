import { readFileSync } from 'node:fs';
import { until } from '../support/home';
import { screenFor } from '../support/programs';
import { atOnce, inTurns, meanInSequence, type ServerEntry, type ToolCall, timed } from './measure';
import { CLEAR, RAW_LIST, rawCubes } from './objects';
import { printHeading, report } from './report';
import { accepts, withRig } from './rig';
import { benchStartup } from './startup';

/** The file that --peer names. docs/performance.md describes it. */
interface Peer extends ServerEntry {
  name: string;
  editor?: { command: string; args: string[]; port: number };
  read?: ToolCall;
  /** A call that runs Python in Blender, given as its argument `code`. */
  python?: ToolCall;
}

export async function benchPeer(file: string): Promise<void> {
  const peer: Peer = JSON.parse(new TextDecoder().decode(readFileSync(file)));
  const { editor, read, python } = peer;
  printHeading(peer.name);
  await withRig(async (rig) => {
    const entry = { command: peer.command, args: peer.args ?? [], env: { ...rig.home.env, ...peer.env } };
    if (editor) {
      const child = rig.home.spawn(editor.command, editor.args, { ...entry.env, ...(await screenFor(rig.home)) });
      child.stdout.resume();
      child.stderr.resume();
      await until(() => accepts(editor.port), 60_000);
    }
    await benchStartup(entry, false);
    const session = await rig.open(entry);
    const measure = async (work: string, value: () => Promise<number>) =>
      report({ work, unit: 'ms', ...(await inTurns(3, { value })) });
    if (read) {
      await measure('Reads in sequence, mean', () => meanInSequence(200, () => session.call(read)));
      await measure('200 reads at once', () => atOnce(200, () => session.call(read)));
    }
    if (!python) return;
    const run = (code: string) => session.call({ name: python.name, arguments: { ...python.arguments, code } });
    await measure('1,000 objects in one raw script', () =>
      run(CLEAR)
        .then(() => run(''))
        .then(() => timed(() => run(rawCubes(0, 1000)))),
    );
    await run(rawCubes(1000, 10_000));
    await measure('10,000 objects listed by a raw script', () => timed(() => run(`${RAW_LIST}\nprint(_result)`)));
  });
}
