import fc from 'fast-check';
import { expect, test } from 'vitest';
import { colorOfKelvin, parseIes } from './photometry';

const NUMBERS = '1 1000 2 3 1 1 2 0 0 0 1 1 20 0 45 90 0 900 450 0'.split(' ');

test('an IES file reads the same however it is spaced, with or without tilt data', () => {
  const clean = parseIes(`TILT=NONE\n${NUMBERS.join(' ')}`, 'a');
  expect(clean.strength).toBeCloseTo(1 / (1800 * 0.070665), 5);
  const gaps = fc.array(fc.constantFrom(' ', '\t', ', ', '\r\n', '\r', '  \n\n'), { minLength: 20, maxLength: 20 });
  fc.assert(
    fc.property(gaps, fc.constantFrom('TILT=NONE', 'tilt = none', 'TILT=INCLUDE\n1\n2\n0 90\n1 1'), (gaps, tilt) => {
      const body = NUMBERS.map((number, index) => number + gaps[index]).join('');
      expect(parseIes(`IESNA91\r\n[MANUFAC] Zoë\r\n${tilt}\r\n${body}\x1a`, 'a')).toEqual(clean);
    }),
  );
});

test('one that is cut short, or has decimal commas, is refused', () => {
  for (let length = 0; length < NUMBERS.length; length++)
    expect(() => parseIes(`TILT=NONE\n${NUMBERS.slice(0, length).join(' ')}`, 'a')).toThrow('not an IES profile');
  expect(() => parseIes(`TILT=NONE\n${NUMBERS.join(' ').replace('900', '900,5')}`, 'a')).toThrow('more numbers');
});

test('6500 K is nearly white, and a candle is orange', () => {
  expect(Math.min(...colorOfKelvin(6500))).toBeGreaterThan(0.93);
  expect(colorOfKelvin(1900)).toEqual([1, expect.closeTo(0.23, 1), expect.closeTo(0, 1)]);
});
