import { expect, test } from 'vitest';
import { ROOT } from '../../../build/paths';
import { Operations } from '../bridge/modules';
import { ALL_TOOLS } from '.';
import { toJsonSchema } from './schema';

function expectPlain(node: any): void {
  expect(node.type).toMatch(/^(object|array|string|number|integer|boolean)$/);
  for (const keyword of ['$ref', 'anyOf', 'oneOf', 'allOf', 'prefixItems']) expect(node).not.toHaveProperty(keyword);
  if (node.type === 'array') expectPlain(node.items);
  Object.values(node.properties ?? {}).forEach(expectPlain);
}

test('names are unique', () => expect(new Set(ALL_TOOLS.map(({ name }) => name)).size).toBe(ALL_TOOLS.length));

test.each(ALL_TOOLS)('$name suits every client, and its operations exist', (tool) => {
  expect(tool.name).toMatch(/^[a-z0-9_]{1,40}$/);
  expect(tool.description.length).toBeLessThan(2000);
  expectPlain(toJsonSchema(tool.schema()));
  for (const path of Object.values('operation' in tool ? tool.operation : {})) {
    expect(new Operations(ROOT).get(path).module.source).toContain(`\ndef ${path.split('.').at(-1)}(`);
  }
});
