import type { ErrorBody } from '../../shared/reply';

const USES_COMMA = (1.5).toLocaleString().includes(',');

export function badInput(message: string, fix: string): ErrorBody {
  return { code: 'invalid_value', message, fix, outcome: 'not_run' };
}

/** A number as a person types it, with a decimal point or comma. Throws an `ErrorBody`. */
export function parseNumber(typed: string, usesComma = USES_COMMA): number {
  const text = typed.normalize('NFKC').replace('−', '-').trim();
  if (!usesComma && /^[+-]?[1-9]\d{0,2},\d{3}$/.test(text)) {
    const [whole, decimal] = [text.replace(',', ''), text.replace(',', '.')];
    throw badInput(`${text} could be ${whole} or ${decimal}.`, 'Type one of those.');
  }
  // A mark that groups thousands is known by coming twice, or before the other mark.
  const [, group] = /^[+-]?\d{1,3}([., ])\d{3}(?:\1\d{3})*(?!\1)(?:[.,]\d*)?$/.exec(text) ?? [];
  const isGrouped = group === ' ' || (group && text.split(/[.,]/).length > 2);
  const plain = (isGrouped ? text.replaceAll(group, '') : text).replace(',', '.');
  if (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) && Number.isFinite(Number(plain))) return Number(plain);
  throw badInput(text ? `“${text.slice(0, 40)}” is not a number.` : 'It is empty.', 'Type one such as 2.5 or 2,5.');
}
