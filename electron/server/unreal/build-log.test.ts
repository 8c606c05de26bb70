import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BuildLog } from './build-log';

function logOf(...lines: string[]): BuildLog {
  const log = new BuildLog();
  for (const line of lines) log.read(line);
  return log;
}

const FILE = 'C:\\Program Files (x86)\\Game (2)\\Door.cpp';

test.each([
  [`12>${FILE}(40,29): error C2027: no`, { file: FILE, line: 40, column: 29, code: 'C2027' }],
  [`${FILE}(8): fatal error C1083: no`, { file: FILE, line: 8, code: 'C1083' }],
  [`${FILE}(8)\uFFFD: erreur irr\uFFFDcup\uFFFDrable C1083\u00A0: no`, { file: FILE, line: 8, code: 'C1083' }],
  [`${FILE}(8): 错误 C2065：no`, { file: FILE, line: 8, code: 'C2065' }],
  [`${FILE}(124): Error: no`, { file: FILE, line: 124 }],
  [`${FILE}:2:10: error: no`, { file: FILE, line: 2, column: 10 }],
  ['Door.cpp.obj : error LNK2019: no', { object: 'Door.cpp.obj', code: 'LNK2019' }],
  ['LINK : Schwerwiegender Fehler LNK1104: no', { code: 'LNK1104' }],
  ['ERROR: no', {}],
])('%s', (line, expected) => {
  expect(logOf(line).errors).toEqual([{ ...expected, message: 'no' }]);
});

test('notes, repeats, quoted source and wrappers add no errors', () => {
  const log = logOf(
    'A.h(1): error C2027: undefined',
    '\tUE_LOG(LogA, Log, TEXT("x")); // error: not one',
    'B.h(2): note: see here',
    'A.h(1): error C2027: undefined',
    'B.h(2): note: see here',
    '   12 | puts("A.h:1:1: error: quoted");',
    'C.cpp(3): avertissement C4996: old',
    '[2/3] Compile [x64] ErrorHandler.cpp',
    'ld.lld: error: undefined symbol: Open()',
    '>>> referenced by Door.cpp:12 (/game/Door.cpp:12)',
    'clang++: error: linker command failed with exit code 1',
    '1 error generated.',
  );
  expect(log.errors).toMatchObject([{ notes: [{ file: 'B.h', line: 2 }] }, { file: '/game/Door.cpp', line: 12 }]);
  expect(log.counts).toEqual({ error: 2, warning: 1 });
});

test.each([
  [['Result: Succeeded'], 0, 'succeeded'],
  [['Target is up to date'], 2, 'succeeded'],
  [['Total execution time: 1 seconds'], 0, 'succeeded'],
  [['Result: Succeeded'], 1, 'failed'],
  [['Result: Failed (RulesError)', 'Total execution time: 1 seconds'], 0, 'failed'],
  [['Total execution time: 1 seconds', 'Unable to build while Live Coding is active.'], 0, 'failed'],
  [['[1/9] Compile A.cpp'], 0, 'unknown'],
  [['[1/9] Compile A.cpp'], null, 'failed'],
])('%j with exit code %s: %s', (lines, exitCode, verdict) => {
  expect(logOf(...lines).verdict(exitCode)).toBe(verdict);
});

test('any path and message come back whole', () => {
  const part = fc.constantFrom('a', ' b', '(x86)', '(2)', '[1]', '\\', '/', 'é', 'error', '.');
  const message = fc.constantFrom("'A': no", 'see B.h(3): error C1: x', 'C:\\x.h:1:2: note: y');
  fc.assert(
    fc.property(
      fc.array(part),
      fc.integer({ min: 1, max: 9999 }),
      message,
      fc.boolean(),
      (parts, line, message, isClang) => {
        const file = `D:\\${parts.join('')}.cpp`;
        const written = isClang
          ? `${file}:${line}:3: error: ${message}`
          : `${file}(${line},3): error C2065: ${message}`;
        expect(logOf(written).errors).toMatchObject([{ file, line, column: 3, message }]);
      },
    ),
  );
});
