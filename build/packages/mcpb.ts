import { copyFileSync, cpSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packExtension } from '@anthropic-ai/mcpb/cli';
import { buildSync } from 'esbuild';
import { description, license, name, version } from '../../package.json';
import { DIST } from '../paths';
import { FOR_NODE } from '../server';
import { filesOf, NODE_NAME } from './stage';

const placeholder = (name: string): string => `\${${name}}`;

const MANIFEST = {
  manifest_version: '0.3',
  name,
  display_name: 'Backlot',
  version,
  description,
  license,
  author: { name: 'Backlot' },
  icon: 'icon.png',
  server: {
    type: 'node',
    entry_point: 'start.cjs',
    mcp_config: {
      command: 'node',
      args: [`${placeholder('__dirname')}/start.cjs`],
      env: { BACKLOT_CLIENT: 'claude-desktop' },
    },
  },
  tools_generated: true,
  prompts_generated: true,
  compatibility: { platforms: [process.platform] },
};

/** A bundle for Claude Desktop on this platform, laid out in `folder`. The packer validates its manifest. */
export async function packBundle(server: string, folder: string, outputPath: string): Promise<void> {
  cpSync(server, join(folder, 'server'), { recursive: true });
  copyFileSync(join(DIST, 'icon.png'), join(folder, 'icon.png'));
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify(MANIFEST, null, 2));
  const programs = filesOf(server).filter((file) => statSync(join(server, file)).mode & 0o100);
  buildSync({
    ...FOR_NODE,
    minify: false,
    entryPoints: ['electron/supervisor/bundle-start.ts'],
    outfile: join(folder, 'start.cjs'),
    define: { NODE_NAME: JSON.stringify(NODE_NAME), PROGRAMS: JSON.stringify(programs) },
  });
  if (!(await packExtension({ extensionPath: folder, outputPath, silent: true })))
    throw new Error('The .mcpb bundle could not be packed.');
}
