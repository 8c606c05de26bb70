import { expect, test } from 'vitest';
import { scrub } from './report';

test.each([
  ['Cannot open C:\\Users\\Ann Lee\\My Island\\a.umap', 'Cannot open <path>'],
  ['in \\\\nas\\share\\a b\nnext', 'in <path>\nnext'],
  ['at ../../Users/ann/x', 'at <path>'],
  ['No /home/a b/c here', 'No <path>'],
  ['/Engine/BasicShapes/Cube and/or 1/2', '/Engine/BasicShapes/Cube and/or 1/2'],
  ['mount 5f1c9a70-3be2-4d86-9a41-7c0e2b6d8f13', 'mount <guid>'],
  ['by a.b@example.com', 'by <address>'],
  ['ZOË (1+1) is not Zoëtrope', '<name> is not Zoëtrope'],
])('%s is scrubbed', (text, scrubbed) => {
  expect(scrub(text, ['Zoë', 'Zoë (1+1)', ''])).toBe(scrubbed);
});
