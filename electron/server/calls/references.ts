import { type Fields, isFields } from '../../../shared/reply';
import { ANY_VALUE } from '../tools/schema';
import { Failure } from './failure';

type Path = (string | number)[];

/** `{"$ref": "0.actor.id"}`, somewhere in a batched call's arguments. */
export interface Reference {
  from: string;
  to: Path;
}

/** The part of JSON Schema that tools use. */
export interface Schema {
  type?: string;
  title?: string;
  enum?: unknown[];
  minimum?: number;
  minItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** A copy of call number `index`'s arguments, with each reference replaced. */
export function replaceReferences(
  value: unknown,
  index: number,
  replace: (reference: Reference) => unknown,
  to: Path = [],
): unknown {
  if (Array.isArray(value)) return value.map((item, at) => replaceReferences(item, index, replace, [...to, at]));
  if (!isFields(value)) return value;
  if (!('$ref' in value)) {
    return Object.fromEntries(
      Object.entries(value).map(([key, item]) => [key, replaceReferences(item, index, replace, [...to, key])]),
    );
  }
  const from = String(value.$ref).replace(/\[(\d+)\]/g, '.$1');
  if (to.length === 0 || !(Number(/^\d+(?=\.|$)/.exec(from)?.[0]) < index)) {
    const fix =
      'Make an argument {"$ref": "0.actor.id"}: the number of an earlier call, from 0, then a path in its result.';
    throw new Failure('bad_reference', `"${from.slice(0, 80)}" does not refer to an earlier call.`, fix);
  }
  return replace({ from, to });
}

export function lookUp(results: Fields[], from: string): unknown {
  const value = from.split('.').reduce<unknown>((node, key) => (node as Fields | undefined)?.[key], results);
  if (value !== undefined) return value;
  throw new Failure('bad_reference', `The results have nothing at ${from}.`, 'Check that the earlier call succeeded.');
}

/** Where a path leads once the arguments are validated, which turns a vector's list into x, y and z. */
export function locate(root: Schema, to: Path): { to: Path; schema: Schema } {
  let schema = root;
  const path = to.map((step) => {
    const key = typeof step === 'number' && schema.properties?.x ? ('xyz'[step] as string) : step;
    schema = (typeof key === 'number' ? schema.items : schema.properties?.[key]) ?? {};
    return key;
  });
  return { to: path, schema: schema.title === ANY_VALUE ? {} : schema };
}

/** A value that passes, so that the rest of the arguments can be validated before the real one exists. */
export function standIn({
  type,
  enum: choices,
  minimum,
  minItems = 0,
  items = {},
  properties = {},
  required = [],
}: Schema): unknown {
  if (choices) return choices[0];
  if (type === 'array') return Array.from({ length: minItems }, () => standIn(items));
  if (type === 'object') return Object.fromEntries(required.map((key) => [key, standIn(properties[key] ?? {})]));
  if (type === 'number' || type === 'integer') return minimum ?? 1;
  return type === 'boolean' ? true : '$ref';
}
