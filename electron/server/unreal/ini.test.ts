import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseIni } from './ini';

const read = (...lines: string[]) =>
  parseIni(['[S]', ...lines].join('\r\n')).map(({ operator, key, value, line }) => [operator + key, value, line]);

test('comments, quotes and continued lines follow the engine', () => {
  expect(
    read(
      '; A=1',
      '#B=2',
      ' C = 3 ; kept ',
      'Url=https://example.com',
      'Quoted="https://example.com/{a} \\"x\\"\\n" dropped',
      '!NoEquals',
      '~+Long=a\\',
      'b',
      'Struct={(X=1, // why',
      'Y="}")}',
      'Path=C:\\new\\',
    ),
  ).toEqual([
    ['#B', '2', 3],
    ['C', '3 ; kept', 4],
    ['Url', 'https:', 5],
    ['Quoted', 'https://example.com/{a} "x"\n', 6],
    ['+Long', 'a b', 8],
    ['Struct', '(X=1,  Y="}")', 10],
    ['Path', 'C:\\new', 12],
  ]);
});

test('any text survives being quoted', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a "\\/{}\n;=é') });
  fc.assert(
    fc.property(text, (value) => {
      expect(read(`K=${JSON.stringify(value)}`, 'Next=1')).toEqual([
        ['K', value, 2],
        ['Next', '1', 3],
      ]);
    }),
  );
});
