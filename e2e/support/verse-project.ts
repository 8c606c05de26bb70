import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const MOUNT = '0a1b2c3d-0000-4000-8000-00000000abcd';

export const ARENA = `using { /Fortnite.com/Devices }

RoundsTip<localizes>:message = "Rounds to play"
pace := enum{Slow, Fast}

arena_device := class(creative_device):
    @editable Start:button_device = button_device{}
    @editable_slider(int){ToolTip := RoundsTip, MinValue := option{1}, MaxValue := option{9}}
    Rounds:int = 3
    @editable
    Pace:pace = pace.Slow

    OnBegin<override>()<suspends>:void =
        Print("Round {Rounds} # go")
`;

export function writeFiles(folder: string, files: Record<string, string | Buffer>): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Returns the project's root. The files' paths start from there. */
export function writeProject(parent: string, name: string, files: Record<string, string | Buffer> = {}): string {
  const descriptor = {
    bindings: { projectId: 'id-1', projectVersePath: `/me@fortnite.com/${name}` },
    plugins: [{ name: MOUNT, bIsRoot: true }],
  };
  writeFiles(join(parent, name), { [`${name}.uefnproject`]: JSON.stringify(descriptor), ...files });
  return join(parent, name);
}

export function logText(...lines: string[]): string {
  return lines.map((line) => `[2026.01.02-03.04.05:678][ 42]${line}\r\n`).join('');
}

export const STARTED = 'LogSolLoadCompiler: Verse compile starting (instigator=User)';

export function finished(verdict: string): string {
  return `LogSolLoadCompiler: Display: Global Verse compile (incremental, 1 packages compiled in 9.0 ms) finished: ${verdict}.`;
}

/** Both of the lines that UEFN prints for one error. */
export function errorLines(line: number, message = 'Unknown identifier `Foo`.'): string[] {
  return [':', ' :'].map(
    (colon) =>
      `VerseBuild: Error: C:/Zoë (2)/Content/a.verse(${line},5, ${line},8)${colon} Script error 3506: ${message}`,
  );
}
