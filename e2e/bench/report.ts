export interface Figure {
  work: string;
  unit: string;
  value: number;
  floor?: number;
  /** At most this many times the floor. */
  ratio?: number;
  /** At most this value. */
  limit?: number;
}

const shown = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(value < 1 ? 2 : 3));

export function printHeading(title: string): void {
  console.log(`\n| Work | ${title} | Floor | Ratio | Target | |\n|---|---|---|---|---|---|`);
}

/** Prints a Markdown row. A missed target fails the run. */
export function report({ work, unit, value, floor, ratio, limit }: Figure): void {
  const most = limit ?? (ratio && floor ? ratio * floor : undefined);
  const target = limit ? `${limit} ${unit}` : ratio ? `${ratio}× floor` : '';
  const verdict = most === undefined ? '' : value <= most ? 'met' : 'MISSED';
  if (verdict === 'MISSED') process.exitCode = 1;
  const against = floor ? [`${shown(floor)} ${unit}`, `${(value / floor).toFixed(2)}×`] : ['', ''];
  console.log(`| ${[work, `${shown(value)} ${unit}`, ...against, target, verdict].join(' | ')} |`);
}
