// Inputs and wording that the Blender packs share.
import * as z from 'zod';
import type { Fields } from '../../../../shared/reply';
import { anyObject, name } from '../schema';
import { counted } from '../tool';

export function objectNames(description = "The objects' names."): z.ZodArray<z.ZodString> {
  return z.array(name("An object's name.")).min(1).max(20_000).describe(description);
}

/** What `apply_settings` takes. */
export function settings(of: string): z.ZodType<Fields> {
  return anyObject(`${of}, by Blender's property names. Angles are degrees, and data-blocks are given by name.`);
}

/** Linear [r, g, b] or [r, g, b, a], which may be sent as an sRGB "#rrggbb". */
export function color(description: string): z.ZodType<number[]> {
  const fromHex = (value: unknown): unknown => {
    if (typeof value !== 'string' || !/^#([\da-f]{2}){3,4}$/i.test(value)) return value;
    const linear = (part: number): number => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
    return [...Buffer.from(value.slice(1), 'hex')].map((byte, index) => (index < 3 ? linear(byte / 255) : byte / 255));
  };
  const parts = z.array(z.number().min(0).max(1e6)).min(3).max(4);
  return z.preprocess(fromHex, parts).describe(`${description} Linear [r, g, b], or sRGB "#rrggbb".`);
}

export function overwrite(): z.ZodOptional<z.ZodBoolean> {
  return z.boolean().optional().describe('Replace a file that is already there.');
}

/** For a summary: a few names, or how many there are. */
export function listed(names: string[], noun = 'object'): string {
  return names.length > 3 ? counted(names.length, noun) : names.join(', ');
}
