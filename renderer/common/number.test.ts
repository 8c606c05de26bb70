import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseNumber } from './number';

test.each([
  [' 2,5 ', 2.5],
  ['−0,125', -0.125],
  ['1.500', 1.5],
  ['1.234,5', 1234.5],
  ['1,234.5', 1234.5],
  ['1,234,567', 1234567],
  ['1\u00a0234,5', 1234.5],
  ['１２', 12],
  ['1e3', 1000],
])('%j is %d', (text, value) => expect(parseNumber(text, false)).toBe(value));

test.each(['', 'abc', '1,2,3', '0x10', 'Infinity', '1e999', '1 2', '1,500'])('%j is refused', (text) =>
  expect(() => parseNumber(text, false)).toThrow(),
);

test('any number reads back, with either mark', () =>
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      expect(parseNumber(String(value), false) + 0).toBe(value + 0);
      expect(parseNumber(String(value).replace('.', ','), true) + 0).toBe(value + 0);
    }),
  ));
