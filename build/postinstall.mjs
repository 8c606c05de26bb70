// The tarball suits every platform, so it holds no ripgrep. This puts the one that npm chose where the server looks.
import { copyFileSync, existsSync } from 'node:fs';
import { basename, join } from 'node:path';

const folder = 'dist/unreal';

if (existsSync(folder)) {
  try {
    const { rgPath } = await import('@vscode/ripgrep');
    copyFileSync(rgPath, join(folder, basename(rgPath)));
  } catch (error) {
    console.error(`Backlot works, but cannot search C++ source without ripgrep: ${error}`);
  }
}
