import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Node, Parser } from 'web-tree-sitter';

type Span = [from: number, to: number];

/** A parsed C# text. Nodes have the offsets of the text as written. */
export interface CSharp {
  root: Node;
  /** What lies between an `#if` and its `#endif`. */
  conditional: Span[];
}

const DIRECTIVE =
  /\/\*[\s\S]*?\*\/|\/\/.*|@"(?:""|[^"])*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|^[ \t]*#[ \t]*(\w+).*/gm;

let loaded: Promise<Parser> | undefined;

async function loadParser(assets: string): Promise<Parser> {
  const library = join(assets, 'unreal', 'web-tree-sitter.cjs');
  const { Parser, Language }: typeof import('web-tree-sitter') = createRequire(library)(library);
  await Parser.init();
  return new Parser().setLanguage(await Language.load(join(assets, 'unreal', 'tree-sitter-c-sharp.wasm')));
}

/** Directives may cut through any syntax, so only each first branch is parsed, as a compiler parses only one. */
function firstBranches(text: string): { code: string; conditional: Span[] } {
  const open: { from: number; otherwise?: number }[] = [];
  const conditional: Span[] = [];
  const characters = text.split('');
  const blank = (from: number, to: number): void => {
    for (let at = from; at < to; at++) if (text[at] !== '\n') characters[at] = ' ';
  };
  for (const { 0: line, 1: name, index } of text.matchAll(DIRECTIVE)) {
    if (!name) continue;
    const latest = open.at(-1);
    blank(index, index + line.length);
    if (name === 'if') open.push({ from: index });
    else if (latest && (name === 'else' || name === 'elif')) latest.otherwise ??= index;
    else if (latest && name === 'endif') {
      open.pop();
      blank(latest.otherwise ?? index, index);
      conditional.push([latest.from, index + line.length]);
    }
  }
  return { code: characters.join(''), conditional };
}

/** Wait for it before reading a file, so that no other call can write between that and saving the edit. */
export function csharpParser(assets: string): Promise<Parser> {
  return (loaded ??= loadParser(assets));
}

/** The tree lives only as long as `read` runs. */
export function withCSharp<T>(text: string, parser: Parser, read: (parsed: CSharp) => T): T {
  const { code, conditional } = firstBranches(text);
  const tree = parser.parse(code);
  if (!tree) throw new Error('The C# parser gave no tree.');
  try {
    return read({ root: tree.rootNode, conditional });
  } finally {
    tree.delete();
  }
}
