import { appendFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { Home } from '../../../e2e/support/home';
import { errorLines, finished, logText, STARTED } from '../../../e2e/support/verse-project';
import { latestBuild } from './build-log';
import { encodeFrame, FrameReader } from './frames';
import { openedProject } from './log';
import { readBackwards } from './tail';

const home = new Home();
const log = join(home.path, 'editor.log');
afterAll(() => home.close());

function statusOf(...lines: string[]) {
  writeFileSync(log, `\uFEFF${logText(...lines)}`);
  return latestBuild(log);
}

test('only the latest build counts, on whichever side of the verdict its errors are', async () => {
  const builds = fc.array(fc.uniqueArray(fc.integer({ min: 1, max: 9 }), { maxLength: 3 }), { minLength: 1 });
  const idle = 'LogSolLoadCompiler: Global Verse compile finished: No packages found requiring compilation.';
  await fc.assert(
    fc.asyncProperty(builds, fc.boolean(), fc.boolean(), fc.boolean(), async (all, starts, errorsFirst, endsIdle) => {
      const start = starts ? [STARTED] : [];
      const lines = all.flatMap((places) => {
        const errors = places.flatMap((line) => errorLines(line));
        const verdict = finished(errors.length ? 'FAILED' : 'SUCCESS');
        return [...start, ...(errorsFirst ? [...errors, verdict] : [verdict, ...errors])];
      });
      const printed = 'LogVerse: Global Verse compile finished: SUCCESS';
      const { verdict, errors } = await statusOf(...lines, ...(endsIdle ? [...start, idle] : []), printed);
      expect(errors.map(({ line }) => line)).toEqual(all.at(-1));
      expect(verdict).toBe(errors.length ? 'failed' : 'success');
    }),
  );
});

test('a build that has not finished has no verdict', async () => {
  expect(await statusOf(finished('SUCCESS'), STARTED)).toMatchObject({
    verdict: 'unknown',
    note: expect.stringContaining('started'),
  });
  expect(await statusOf()).toMatchObject({ verdict: 'unknown', errors: [] });
});

test.each(['Erreur de script 3506\u00a0: ', 'スクリプト エラー 3506：', 'Skriptfehler 3506: '])('%s', async (label) => {
  const at = 'C:\\P\\a.verse(3,5, 3,8): ';
  const status = await statusOf(
    `VerseBuild: Error: ${at}${label}é: x`,
    `VerseBuild: Warning: ${at}Avis 2000: y`,
    finished('FAILED'),
  );
  expect(status.errors).toEqual([{ file: 'C:/P/a.verse', line: 3, column: 5, code: 3506, message: 'é: x' }]);
  expect(status.warnings).toMatchObject([{ code: 2000, message: 'y' }]);
});

// Elsewhere the file would not be sparse.
test.skipIf(process.platform === 'win32')('of a 1 GB log only the tail is read', async () => {
  await statusOf(
    "LogValkyrie: Display: Successfully opened project 'C:/Zoë's/I.uefnproject' and 0",
    finished('SUCCESS'),
  );
  truncateSync(log, 2 ** 30);
  expect(await latestBuild(log)).toMatchObject({ verdict: 'unknown', note: expect.stringContaining('32 MB') });
  appendFileSync(log, `\n${logText(STARTED, ...errorLines(7), finished('FAILED'))}`);
  expect(await latestBuild(log)).toMatchObject({ verdict: 'failed', errors: [{ line: 7 }] });
  truncateSync(log, 2 ** 26);
  expect(await openedProject(log)).toBe("C:/Zoë's/I.uefnproject");
});

test('lines come back whole across chunks', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 120_000 })), async (lengths) => {
      const lines = lengths.map((length, index) => index + '家'.repeat(length));
      writeFileSync(log, lines.join('\r\n'));
      const read: string[] = [];
      await readBackwards(log, (line) => read.unshift(line) < 0);
      return read.join() === lines.join();
    }),
    { numRuns: 20 },
  );
});

test('frames survive being cut anywhere', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'grapheme' })), fc.integer({ min: 1, max: 50 }), (texts, size) => {
      const bytes = Buffer.from(texts.map((text) => encodeFrame({ text })).join(''));
      const reader = new FrameReader();
      const read = [];
      for (let at = 0; at < bytes.length; at += size) read.push(...reader.push(bytes.subarray(at, at + size)));
      expect(read.map(({ text }) => text)).toEqual(texts);
    }),
  );
  expect(() => new FrameReader().push(Buffer.from('HTTP/1.1 400 Bad\r\n\r\n'))).toThrow(/Content-Length/);
});
