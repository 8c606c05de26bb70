import type { Fields } from './reply';

export const CHECK_AREAS = ['Backlot', 'Clients', 'Connection', 'Editors'] as const;

export interface Check {
  area: (typeof CHECK_AREAS)[number];
  /** Names the kind of finding, such as lost_entry. */
  code: string;
  state: 'ok' | 'warning' | 'fault';
  message: string;
  fix?: string;
  /** The call that carries out the fix. */
  repair?: { tool: string; args: Fields };
}

export interface Diagnosis {
  healthy: boolean;
  checks: Check[];
}

const MARKS = { ok: 'ok     ', warning: 'WARNING', fault: 'FAULT  ' };

export function tally(checks: Check[]): string {
  const count = (wanted: string): string => {
    const { length } = checks.filter(({ state }) => state === wanted);
    return `${length} ${wanted}${length === 1 ? '' : 's'}`;
  };
  return `${count('fault')}, ${count('warning')}`;
}

/** As plain text, for a terminal or a bug report. */
export function describeDiagnosis({ checks }: Diagnosis): string {
  const sections = CHECK_AREAS.map((area) => {
    const lines = checks
      .filter((check) => check.area === area)
      .map(({ state, message, fix }) => `  ${MARKS[state]}  ${message}\n${fix ? `           Fix: ${fix}\n` : ''}`);
    return `${area}\n${lines.join('')}`;
  });
  return `${sections.join('\n')}\n${tally(checks)}.\n`;
}
