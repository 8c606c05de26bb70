import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BACKLOT, Home } from '../support/home';
import { ARENA, writeProject } from '../support/verse-project';
import { median, Session, timed } from './measure';
import { report } from './report';

const FILES = 1000;
const ROUNDS = 3;

/** About 7 KB with ten editable fields, which is the mean of public projects. */
function sourceOf(index: number): string {
  const field = (at: number): string => `    @editable # Door ${at}\n    Door${at}:trigger_device = trigger_device{}\n`;
  const method = (at: number): string => `
    # Opens a door for the player, and says so.
    Open${at}(Agent:agent, Doors:[]trigger_device)<suspends>:void =
        if (Door := Doors[${at}], Player := player[Agent]):
            Door.Trigger(Agent)
            Print("Door {${at} + Rounds} is open")
`;
  const many = (count: number, part: (at: number) => string): string =>
    Array.from({ length: count }, (_, at) => part(at)).join('');
  const text = ARENA.replace(/arena_device|pace|RoundsTip/g, `$&${index}`) + many(7, field) + many(24, method);
  return text.replaceAll('\n', '\r\n');
}

export async function benchVerse(): Promise<void> {
  const home = new Home();
  try {
    const paths = Array.from({ length: FILES }, (_, index) => `Content/Part${index % 20}/arena${index}.verse`);
    const project = writeProject(home.path, 'Big', Object.fromEntries(paths.map((path, at) => [path, sourceOf(at)])));
    const cold: number[] = [];
    const warm: number[] = [];
    for (let round = 0; round < ROUNDS; round++) {
      const session = await Session.open({ command: process.execPath, args: [BACKLOT, 'mcp'], env: home.env });
      home.onClose(() => session.client.close());
      const list = async (filter: object) =>
        JSON.parse(
          await session.call({
            name: 'query_tool',
            arguments: { name: 'verse_list_editables', args: { project, ...filter } },
          }),
        );
      let found = 0;
      cold.push(await timed(async () => (found = (await list({})).page.length)));
      if (found !== FILES) throw new Error(`The index has ${found} classes, not ${FILES}.`);
      for (let again = 0; again < 5; again++) warm.push(await timed(() => list({ class: 'arena_device999' })));
    }
    const floor = await timed(() => paths.map((path) => readFileSync(join(project, path), 'utf8')));
    report({ work: '1,000 Verse files indexed by a new server', unit: 'ms', value: median(cold), floor, limit: 1000 });
    report({ work: 'One class of those, with nothing changed', unit: 'ms', value: median(warm) });
  } finally {
    await home.close();
  }
}
