import { expect, test } from 'vitest';
import { restorePlacement } from './placement';

const laptop = { x: 0, y: 0, width: 1920, height: 1040 };
const leftMonitor = { x: -2560, y: 0, width: 2560, height: 1400 };
const onTheLeft = { x: -2000, y: 100, width: 1000, height: 700 };

test('the window returns to its place while that screen is there', () => {
  expect(restorePlacement(onTheLeft, [laptop, leftMonitor])).toEqual(onTheLeft);
});

test.each([onTheLeft, undefined, { x: 0, y: 0, width: 3, height: 3 }, { ...laptop, x: 'left' as any }])(
  'it opens at the default size, centred, given %j',
  (saved) => expect(restorePlacement(saved, [laptop])).toEqual({ width: 1280, height: 800 }),
);
