import { REDACTED } from '../../../shared/activity';

const SECRET_WORD = '(?:password|passwd|passphrase|secret|token|(?:api|access|private|secret)[_-]?key|authorization)';
const SECRET_KEY = new RegExp(`${SECRET_WORD}$`, 'i');

/** Each keeps its first group, if it has one, and blanks the rest of the match. */
const SECRET_TEXT = [
  new RegExp(`(${SECRET_WORD}["']?\\]?[ \\t]{0,3}[:=][ \\t]{0,3}["'])[^"'\\n]{4,}`, 'gi'),
  new RegExp(`(${SECRET_WORD}(?:=|: ))[\\w.~+/%-]{8,}(?![\\w(])`, 'gi'),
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

/** Blanks secret-looking values in a JSON text, which stays valid. */
export function redactJson(json: string): string {
  if (!SUSPECT.test(json)) return json;
  return JSON.stringify(JSON.parse(json), (key, value) => {
    if (typeof value !== 'string') return value;
    if (SECRET_KEY.test(key)) return REDACTED;
    return SECRET_TEXT.reduce((text, pattern) => text.replace(pattern, `$1${REDACTED}`), value);
  });
}
