import { statSync } from 'node:fs';
import { basename, isAbsolute } from 'node:path';
import { Failure } from '../../calls/failure';
import { readText } from '../../state/files';

const MAX_IES_BYTES = 4 * 1024 * 1024;
/** Cycles turns candela into watts by this factor. */
const WATTS_PER_CANDELA = (4 * Math.PI) / 177.83;
const XYZ_TO_RGB = [
  [3.2406, -1.5372, -0.4986],
  [-0.9689, 1.8758, 0.0415],
  [0.0557, -0.204, 1.057],
] as const;

/** The linear colour of a black body, with its brightest part at 1. It follows Krystek's fit of the Planckian locus. */
export function colorOfKelvin(t: number): number[] {
  const u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
  const v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
  const [x, z] = [(3 * u) / (2 * v), (4 - u - 10 * v) / (2 * v)];
  const parts = XYZ_TO_RGB.map(([a, b, c]) => Math.max(0, a * x + b + c * z));
  return parts.map((part) => part / Math.max(...parts));
}

/**
 * Checks an IES LM-63 file, since Cycles takes a broken one without a word. The strength makes its brightest
 * direction as bright as the light would be without it.
 */
export function parseIes(given: string, file: string): { text: string; strength: number } {
  const refuse = (cause: string): Failure =>
    new Failure(
      'bad_ies',
      `${file} is not an IES profile: ${cause}.`,
      "Use the maker's .ies file, saved as plain text.",
    );
  const tilt = /^[ \t]*TILT[ \t]*=(.*)$/im.exec(given);
  if (!tilt) throw refuse(given.includes('\0') ? 'it is binary or UTF-16' : 'it has no TILT= line');
  const body = given.slice(tilt.index + tilt[0].length).replaceAll('\x1a', '');
  const all = (body.match(/[^\s,]+/g) ?? []).map(Number);
  const numbers = /include/i.test(tilt[1] as string) ? all.slice(2 + 2 * (all[1] ?? 0)) : all;
  const [, , multiplier = 0, vertical = 0, horizontal = 0, , , , , , ballast = 0, lampFactor = 0] = numbers;
  const start = 13 + vertical + horizontal;
  const end = start + vertical * horizontal;
  const data = numbers.slice(0, end);
  if (![vertical, horizontal].every((count) => Number.isInteger(count) && count > 0) || !data.every(Number.isFinite))
    throw refuse('something after TILT= is not a number that fits there');
  if (data.length < end) throw refuse(`it ends after ${data.length} of ${end} numbers`);
  if (numbers.slice(end).some(Number.isFinite)) throw refuse('it has more numbers than its angles call for');
  const peak = data.slice(start).reduce((a, b) => Math.max(a, b)) * multiplier * ballast * lampFactor;
  if (!(peak > 0)) throw refuse('it gives no light');
  return { text: `IESNA:LM-63-2002\nTILT=NONE\n${data.join('\n')}\n`, strength: 1 / (peak * WATTS_PER_CANDELA) };
}

export function readIes(path: string): { name: string; text: string; strength: number } {
  const stats = isAbsolute(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
  if (!stats?.isFile()) throw new Failure('not_found', `There is no file at ${path}.`, 'Give its whole path.');
  if (stats.size > MAX_IES_BYTES)
    throw new Failure('too_large', `${path} is over 4 MB.`, 'Check that it is an .ies file.');
  return { name: basename(path), ...parseIes(readText(path) ?? '', path) };
}
