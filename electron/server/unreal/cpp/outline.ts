export interface Member {
  name: string;
  /** A property's type, or what a function returns. */
  type: string;
  parameters?: string;
  specifiers?: string;
  line: number;
}

export interface ReflectedType {
  kind: 'UCLASS' | 'USTRUCT' | 'UINTERFACE' | 'UENUM';
  name: string;
  parents?: string[];
  specifiers?: string;
  line: number;
  properties?: Member[];
  functions?: Member[];
  values?: string[];
}

/** Comments and directives, which are blanked, and then literals, which are kept. */
const NOT_CODE =
  /(\/\/(?:\\\r?\n|[^\n])*|\/\*[\s\S]*?(?:\*\/|$(?![\s\S]))|^[ \t]*#(?:\\\r?\n|\/\*[\s\S]*?\*\/|[^\n])*)|\bR"(\w*)\([\s\S]*?\)\2"|"(?:\\[\s\S]|[^"\\\n])*"|(?<![\dA-Fa-f])'(?:\\.|[^'\\\n])+'/gm;
const DISABLED = /^[ \t]*#[ \t]*(?:(if[ \t]+0\b)|(if)|(el)|endif).*/gm;
const MACRO = /\b(UCLASS|USTRUCT|UINTERFACE|UENUM|UPROPERTY|UFUNCTION)\s*\(/g;
const DECORATION = /\b(?:\w*DEPRECATED\w*|UPARAM|alignas|(?:MS|GCC)_ALIGN)\s*\([^()]*\)|\[\[.*?\]\]/g;
const NOT_A_TYPE = /\b(?:\w+_API|UE_API|FORCEINLINE\w*|FORCENOINLINE|inline|virtual|mutable)\b/g;
const MAX_DECLARATION = 20_000;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');
const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Blanks what `#if 0` switches off. */
function withoutDisabled(text: string): string {
  let [kept, from, depth] = ['', 0, 0];
  for (const { 1: isOff, 2: opens, 3: isElse, index } of text.matchAll(DISABLED)) {
    if (depth === 0 && !isOff) continue;
    const before = depth;
    depth += isOff || opens ? 1 : isElse && depth > 1 ? 0 : -1;
    if (before && depth) continue;
    kept += before ? blank(text.slice(from, index)) : text.slice(from, index);
    from = index;
  }
  return kept + text.slice(from);
}

/** `code` has no comments. `shape` has no literals either, so every mark in it is syntax. Offsets agree. */
export function scanCpp(source: string): { code: string; shape: string } {
  const text = withoutDisabled(source.replace(/\r\n?/g, '\n'));
  const code = text.replace(NOT_CODE, (token, isBlank) => (isBlank ? blank(token) : token));
  return { code, shape: text.replace(NOT_CODE, blank).replace(DECORATION, blank) };
}

/** The first of `marks` from an offset that is not inside brackets. */
function nextMark(shape: string, from: number, marks: string): number {
  const end = Math.min(shape.length, from + MAX_DECLARATION);
  for (let at = from, depth = 0; at < end; at++) {
    const character = shape[at] as string;
    if (depth === 0 && marks.includes(character)) return at;
    if (character === '(') depth++;
    else if (character === ')') depth--;
  }
  return end;
}

function typeAndName(declaration: string): { name: string; type: string } {
  const text = tidy(declaration.replace(NOT_A_TYPE, ''));
  const name = /\w*$/.exec(text)?.[0] ?? '';
  return { name, type: text.slice(0, text.length - name.length).trim() };
}

function enumValues(shape: string, from: number): string[] {
  const values: string[] = [];
  for (let at = shape.indexOf('{', shape.indexOf('enum', from)); at >= 0 && /[{,]/.test(shape[at] ?? ''); ) {
    const end = nextMark(shape, at + 1, ',}');
    values.push(...(/\w+/.exec(shape.slice(at + 1, end)) ?? []));
    at = end;
  }
  return values;
}

function typeHead(shape: string, from: number): { name: string; parents?: string[] } {
  const head = tidy(
    shape.slice(from, nextMark(shape, from, '{;')).replace(/\b(final|public|protected|private)\b/g, ''),
  );
  const [own = '', bases] = head.split(/(?<!:):(?!:)/);
  const parents = bases?.match(/(?:[^,<]|<.*?>+)+/g)?.map((base) => base.trim());
  return { name: typeAndName(own).name, parents };
}

/** What a header gives to Unreal's reflection. Reflected types cannot nest, so a member is of the latest one. */
export function outlineOf(source: string): ReflectedType[] {
  const { code, shape } = scanCpp(source);
  const types: ReflectedType[] = [];
  let [line, counted] = [1, 0];
  for (const { 0: opening, 1: macro, index } of shape.matchAll(MACRO)) {
    for (; counted < index; counted++) if (shape[counted] === '\n') line++;
    const close = nextMark(shape, index + opening.length, ')');
    const common = { specifiers: tidy(code.slice(index + opening.length, close)) || undefined, line };
    // A semicolon after the macro is allowed.
    const from = close + 1 + (/^\s*;/.exec(shape.slice(close + 1, close + 100))?.[0].length ?? 0);
    const owner = types.findLast(({ kind }) => kind !== 'UENUM');
    if (macro === 'UPROPERTY') {
      const declared = shape.slice(from, nextMark(shape, from, ';={['));
      owner?.properties?.push({ ...typeAndName(declared.replace(/(?<!:):\s*\d+\s*$/, '')), ...common });
    } else if (macro === 'UFUNCTION') {
      const open = nextMark(shape, from, '(');
      const parameters = tidy(code.slice(open + 1, nextMark(shape, open + 1, ')')));
      owner?.functions?.push({ ...typeAndName(shape.slice(from, open)), parameters, ...common });
    } else if (macro === 'UENUM') {
      types.push({ kind: macro, name: typeHead(shape, from).name, ...common, values: enumValues(shape, from) });
    } else {
      const kind = macro as ReflectedType['kind'];
      types.push({ kind, ...typeHead(shape, from), ...common, properties: [], functions: [] });
    }
  }
  return types;
}
