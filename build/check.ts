// The linters and type checkers, and the generated reference held against the code.
import { runAll } from './run';

runAll([
  'biome check --error-on-warnings',
  'tsx build/ruff.ts',
  'tsc -p .',
  'tsc -p electron/shell',
  'tsc -p renderer',
  'pyright',
  'tsx build/tool-reference.ts --check',
]);
