/** The place is null for a fault of the whole project. */
export interface Diagnostic {
  file: string | null;
  line: number | null;
  column: number | null;
  code: number | null;
  message: string;
}

export type Severity = 'error' | 'warning';

export interface Finding {
  severity: Severity;
  diagnostic: Diagnostic;
}

const PLACE = /^(.+?\.(?:verse|vpackage|vproject))\((\d+), ?(\d+)(?:, ?\d+, ?\d+)?\)\s*[:：]\s*/i;
/** "Script error 3512:", in any language. */
const CODE = /^([^\d:：]{1,40}?)(\d{4})[^\d:：]{0,20}[:：]\s*/;

/** `severity` is what the log or the server said of the line, for when its own words are not English. */
export function parseDiagnostic(text: string, severity?: Severity): Finding | undefined {
  const [place = '', file, line, column] = PLACE.exec(text) ?? [];
  const [label = '', words = '', code] = CODE.exec(text.slice(place.length)) ?? [];
  if (!file && !code) return undefined;
  const said = /\b(error|warning)\b/i.exec(words)?.[1]?.toLowerCase() as Severity | undefined;
  const known = said ?? severity;
  if (!known) return undefined;
  const diagnostic = {
    file: file?.replaceAll('\\', '/') ?? null,
    line: line ? Number(line) : null,
    column: column ? Number(column) : null,
    code: code ? Number(code) : null,
    message: text.slice(place.length + label.length).trim(),
  };
  return { severity: known, diagnostic };
}

/** Each once, in the order given. UEFN prints every one twice. */
export function sortOut(findings: Finding[]): { errors: Diagnostic[]; warnings: Diagnostic[] } {
  const distinct = (wanted: Severity): Diagnostic[] => {
    const all = findings.filter(({ severity }) => severity === wanted).map(({ diagnostic }) => diagnostic);
    return [...new Map(all.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic])).values()];
  };
  return { errors: distinct('error'), warnings: distinct('warning') };
}
