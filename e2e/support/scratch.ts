import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'backlot (ü) [1] ')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
