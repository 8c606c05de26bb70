import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface PythonModule {
  name: string;
  /** Covers the source and, through their hashes, all that it imports. */
  hash: string;
  source: string;
  imports: PythonModule[];
}

export interface Operation {
  module: PythonModule;
  /** How the listener names it. */
  reference: string;
  /** It runs as a step that can be put back, so it can join an atomic batch. */
  undoable: boolean;
}

/** The Python under listener/, read on first use. */
export class Operations {
  private readonly modules = new Map<string, PythonModule>();
  private readonly operations = new Map<string, Operation>();

  constructor(private readonly root: string) {}

  /** Takes `module.function`, as tools declare it. */
  get(path: string): Operation {
    let operation = this.operations.get(path);
    if (!operation) {
      const dot = path.lastIndexOf('.');
      const module = this.module(`listener.${path.slice(0, dot)}`);
      const name = path.slice(dot + 1);
      operation = {
        module,
        reference: `${module.hash}:${name}`,
        undoable: module.source.includes(`@write\ndef ${name}(`),
      };
      this.operations.set(path, operation);
    }
    return operation;
  }

  private module(name: string): PythonModule {
    let module = this.modules.get(name);
    if (!module) {
      const source = readFileSync(`${join(this.root, ...name.split('.'))}.py`, 'utf8').replaceAll('\r\n', '\n');
      const imports = importedModules(source).map((imported) => this.module(imported));
      const hash = createHash('sha256').update([source, ...imports.map((other) => other.hash)].join('\0'));
      module = { name, hash: hash.digest('hex').slice(0, 16), source, imports };
      this.modules.set(name, module);
    }
    return module;
  }
}

export function importedModules(source: string): string[] {
  return [...source.matchAll(/^from (listener\.[\w.]+) import /gm)].map((match) => match[1] as string);
}

/** Adds to `parcel` whichever of a module and its imports have not been sent. */
export function packModule(module: PythonModule, sent: Set<string>, parcel: Record<string, unknown>): void {
  if (sent.has(module.hash)) return;
  sent.add(module.hash);
  const imports = Object.fromEntries(module.imports.map((other) => [other.name, other.hash]));
  parcel[module.hash] = { name: module.name, source: module.source, imports };
  for (const other of module.imports) packModule(other, sent, parcel);
}
