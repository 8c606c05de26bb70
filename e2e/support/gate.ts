import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Home, until } from './home';

/** Python that holds the editor until the test lets go, so that no test depends on timing. */
export function gate(home: Home, name = 'gate') {
  const [entered, released] = [join(home.path, `${name}.in`), join(home.path, `${name}.out`)];
  return {
    code: `import os, select, socket
open(${JSON.stringify(entered)}, "w").close()
with socket.socket(type=socket.SOCK_DGRAM) as idle:
    while not os.path.exists(${JSON.stringify(released)}): select.select([idle], [], [], 0.01)
`,
    entered: () => until(() => existsSync(entered)),
    release: () => writeFileSync(released, ''),
  };
}

/** Python that counts its runs in the editor. */
export const COUNT = 'import sys\nsys.runs = getattr(sys, "runs", 0) + 1\n_result = sys.runs\n';
export const RUNS = 'import sys\n_result = getattr(sys, "runs", 0)';
