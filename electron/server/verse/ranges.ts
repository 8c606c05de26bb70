export interface Range {
  min?: number;
  max?: number;
  /** The bound itself is not allowed. Only floats have these: an int's bound is moved by one. */
  min_exclusive?: true;
  max_exclusive?: true;
}

export function numberValue(literal: string): number | undefined {
  const text = literal.replace(/^([+-])\s+/, '$1');
  return /^([+-]?\d+(\.\d+)?(e[+-]?\d+)?|0x[\da-f]+)$/i.test(text) ? Number(text) : undefined;
}

/** Keeps whichever bound allows less. */
export function tighten(range: Range, side: 'min' | 'max', bound: number | undefined, exclusive = false): void {
  const held = range[side];
  if (bound === undefined || (held === bound && !exclusive)) return;
  if (held !== undefined && (side === 'min' ? bound < held : bound > held)) return;
  range[side] = bound;
  if (exclusive) range[`${side}_exclusive`] = true;
  else delete range[`${side}_exclusive`];
}

/** Reads `type{_X:int where 1 <= _X, _X < 10}`. */
export function constrainedNumber(type: string): { base: string; range: Range } | undefined {
  const [, variable, base, conditions] = /^type\s*\{\s*(\w+)\s*:\s*(int|float)\s+where\b(.*)\}$/.exec(type) ?? [];
  if (!base || !conditions) return undefined;
  const range: Range = {};
  for (const condition of conditions.split(/[,;]|\band\b/)) {
    const terms = condition.split(/([<>]=?)/).map((term) => term.trim());
    for (let index = 1; index < terms.length; index += 2) {
      const [left, operator, right] = terms.slice(index - 1, index + 2) as [string, string, string];
      if (left !== variable && right !== variable) continue;
      const bound = numberValue(left === variable ? right : left);
      if (bound === undefined) continue;
      const side = (left === variable) === operator.startsWith('<') ? 'max' : 'min';
      const strict = operator.length === 1;
      if (strict && base === 'int') tighten(range, side, side === 'min' ? bound + 1 : bound - 1);
      else tighten(range, side, bound, strict);
    }
  }
  return { base, range };
}
