import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importedModules } from '../electron/server/bridge/modules';
import { version } from '../package.json';
import { ROOT } from './paths';

const HEADER = `# Backlot listener ${version} (MIT licence), built from listener/kernel. Run it inside the editor:
#   UEFN or Unreal Engine: Tools > Execute Python Script.   Blender: Scripting > Open > Run Script.
# It listens on this computer only, and running it again replaces the earlier copy.`;

/** A module and all that it imports, each once, imports first. */
function collect(name: string, sources = new Map<string, string>()): Map<string, string> {
  const source = readFileSync(`${join(ROOT, ...name.split('.'))}.py`, 'utf8');
  for (const imported of importedModules(source)) if (!sources.has(imported)) collect(imported, sources);
  return sources.set(name, source);
}

/**
 * The kernel as one file. It is the body of one function, so that it shares no names with a console it is pasted
 * into, and has no blank lines, which would end that function there.
 */
export function bundleListener(): string {
  const imports = new Set<string>();
  const defined = new Set<string>();
  const body: string[] = [];
  for (const [name, source] of collect('listener.kernel.main')) {
    body.push(`# ---- ${name}`);
    for (const line of source.split(/\r?\n/)) {
      if (/^from (listener\.|__future__)/.test(line) || !line.trim()) continue;
      const definition = /^(?:def |class )?(\w+)(?=\(|:| = )/.exec(line)?.[1];
      if (definition && defined.has(definition)) throw new Error(`Two kernel modules define ${definition}.`);
      if (definition) defined.add(definition);
      if (/^(import|from) /.test(line)) imports.add(line);
      else body.push(line);
    }
  }
  const lines = [...[...imports].sort(), ...body, 'start_listener()'].map((line) => `    ${line}`);
  return `${HEADER}\nfrom __future__ import annotations\ndef _backlot():\n${lines.join('\n')}\n\n_backlot()\n`;
}
