import { REDACTED } from '../../../shared/activity';
import type { Fields } from '../../../shared/reply';

const SECRET_WORD =
  '(?:password|passwd|passphrase|secret|token|(?:api|access|private|secret|encryption|signing|aes)[_-]?key|privateexponent|authorization)';
const SECRET_KEY = new RegExp(`${SECRET_WORD}$`, 'i');
/** In `{key, value}` and its like, one member names what the others hold. */
const NAMING = ['key', 'option', 'property', 'name'];
const NAMED = /^(value|before|after|default)$/;

/** Each keeps its first group, if it has one, and blanks the rest of the match. */
const SECRET_TEXT = [
  new RegExp(`(${SECRET_WORD}["']?\\]?[ \\t]{0,3}[:=][ \\t]{0,3}["'])[^"'\\n]{4,}`, 'gi'),
  new RegExp(`(${SECRET_WORD}(?:=|: ))[\\w.~+/%-]{8,}(?![\\w(])`, 'gi'),
  new RegExp(`^(Set .{0,100}?${SECRET_WORD} (?:on .{1,200}?(?:: | to )|to ))(?!true\\b|false\\b).+`, 'i'),
  /(\bBearer )[\w.~+/=-]{12,}/g,
  /(:\/\/[^\s:/@]{1,100}:)[^\s/@]{1,200}(?=@)/g,
  /()\b(?:sk-|[sr]k_live_|[sr]k_test_|gh[pousr]_|github_pat_|xox[abprs]-|hf_|AKIA|AIza)[\w-]{16,}/g,
  /()(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g,
  /(-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----)[^-]*/g,
];

// Nearly every line has none of these, and is spared the walk.
const SUSPECT = new RegExp(
  `${SECRET_WORD}|Bearer |://|sk-|[sr]k_live_|[sr]k_test_|gh[pousr]_|github_pat_|xox|hf_|AKIA|AIza|eyJ|-----BEGIN`,
  'i',
);

function isSecret(holder: Fields, key: string): boolean {
  const names = [key, ...(NAMED.test(key) ? NAMING.map((member) => holder[member]) : [])];
  return names.some((name) => typeof name === 'string' && SECRET_KEY.test(name));
}

function blanked(value: unknown): unknown {
  return Array.isArray(value) ? value.map(blanked) : typeof value === 'string' ? REDACTED : value;
}

/** Blanks secret-looking values in a JSON text, which stays valid. */
export function redactJson(json: string): string {
  if (!SUSPECT.test(json)) return json;
  return JSON.stringify(JSON.parse(json), function (this: Fields, key, value) {
    if (isSecret(this, key)) return blanked(value);
    if (typeof value !== 'string') return value;
    return SECRET_TEXT.reduce((text, pattern) => text.replace(pattern, `$1${REDACTED}`), value);
  });
}
