import fc from 'fast-check';
import { expect, test } from 'vitest';
import { byteSize, cutOpen, PAGE_BYTES, slicePage } from './paging';
import { selectFields } from './select';

const longText = fc
  .tuple(fc.constantFrom('a', '"', '家', '🎬', '\u0001'), fc.nat(30_000))
  .map(([unit, count]) => unit.repeat(count));
const manyRows = fc
  .tuple(fc.jsonValue({ maxDepth: 2 }), fc.nat(1500))
  .map(([row, count]) => Array.from({ length: count }, (_, n) => ({ n, row })));
const field = fc.oneof(longText, manyRows, fc.array(longText, { maxLength: 2 }), fc.jsonValue());

test('every page fits, and the pages join into the whole reply', () => {
  fc.assert(
    fc.property(field, field, fc.constantFrom(40, Infinity), (first, second, rows) => {
      const text = JSON.stringify({ ok: true, first, nested: { second } });
      const paged = cutOpen(JSON.parse(text), text, PAGE_BYTES);
      const slices = [];
      let last: any;
      do {
        last = slicePage(paged, last?.page.to ?? 0, PAGE_BYTES, rows, (offset) => `myeb10dvgau-12345:${offset}`);
        expect(byteSize(last)).toBeLessThanOrEqual(PAGE_BYTES);
        slices.push(paged.path.reduce((node, key) => node[key], last));
      } while (last.nextCursor);
      const joined = typeof slices[0] === 'string' ? slices.join('') : slices.flat();
      const whole = paged.path[0] === 'json' ? text : paged.path.reduce((node, key) => node[key], JSON.parse(text));
      expect(JSON.stringify(joined)).toBe(JSON.stringify(whole));
    }),
    { numRuns: 80 },
  );
});

const reply = {
  ok: true as const,
  total: 2,
  actors: [
    { label: 'a', at: { x: 1, y: 2 } },
    { label: 'b', at: null },
  ],
};

test('_select and _omit go through lists row by row', () => {
  expect(selectFields(reply, ['actors.at.x', 'total'])).toEqual({
    ok: true,
    total: 2,
    actors: [{ at: { x: 1 } }, { at: null }],
  });
  expect(selectFields(reply, ['actors'], ['actors.at', 'ok'])).toEqual({
    ok: true,
    actors: [{ label: 'a' }, { label: 'b' }],
  });
});

test('a path that matches nothing is named, and an error always stays', () => {
  expect(selectFields(reply, ['actors.lable', 'total.x'], ['nope']).unmatched_paths).toEqual([
    'actors.lable',
    'total.x',
    'nope',
  ]);
  const error = { code: 'c', message: 'm', fix: 'f', outcome: 'not_run' as const };
  expect(selectFields({ ok: false, error }, ['x'], ['error.fix'])).toEqual({ ok: false, error });
});
