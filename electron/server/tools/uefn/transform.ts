import * as z from 'zod';
import { type Fields, isFields } from '../../../../shared/reply';
import { decoded } from '../../calls/arguments';
import { Failure } from '../../calls/failure';
import { fields, name, vector } from '../schema';

const LUF = ['left', 'up', 'forward'];
const XYZ = ['x', 'y', 'z'];
const SLOTS: Record<string, string[]> = { location: XYZ, scale: XYZ, offset: XYZ, rotation: ['roll', 'pitch', 'yaw'] };

export const actorInput = () => name("The actor's label or id.");

export const spaceInput = () => ({
  space: z
    .enum(['xyz', 'luf'])
    .optional()
    .describe(
      "luf is Left, Up, Forward, as UEFN's interface shows. Each triple is then in that order, or {left, up, forward}.",
    ),
});

export const transformInput = () => ({
  location: vector('In centimetres.').optional(),
  rotation: fields({ roll: z.number().optional(), pitch: z.number().optional(), yaw: z.number().optional() })
    .optional()
    .describe('In degrees. An angle that is left out is 0.'),
  scale: vector('1 is the original size.').optional(),
});

function intoSlots(holder: Fields, isLuf: boolean): Fields {
  const result = { ...holder };
  for (const [key, slots] of Object.entries(SLOTS)) {
    const given = decoded(holder[key]);
    const isNamed = isFields(given) && LUF.some((axis) => axis in given);
    if (isNamed && !isLuf)
      throw new Failure('invalid_arguments', `${key} is in Left, Up, Forward.`, 'Add space: "luf".');
    if (isLuf && key === 'rotation' && isFields(given) && slots.some((slot) => slot in given)) {
      throw new Failure(
        'invalid_arguments',
        'Roll, pitch and yaw are not Left, Up, Forward angles.',
        'Give {left, up, forward}.',
      );
    }
    if (!isLuf || typeof given !== 'object' || given === null) continue;
    const slotOf = (axis: string): string =>
      slots[Math.max(LUF.indexOf(axis), XYZ.indexOf(axis))] ?? slots[Number(axis)] ?? axis;
    result[key] = Object.fromEntries(Object.entries(given).map(([axis, part]) => [slotOf(axis), part]));
  }
  return result;
}

/** Puts Left, Up, Forward values into the schema's three slots. The editor's side converts them. */
export function adaptSpace(args: Fields): Fields {
  const isLuf = typeof args.space === 'string' && args.space.toLowerCase() === 'luf';
  const actors = decoded(args.actors);
  const adapted = intoSlots(
    typeof args.space === 'string' ? { ...args, space: args.space.toLowerCase() } : args,
    isLuf,
  );
  return Array.isArray(actors)
    ? { ...adapted, actors: actors.map((item) => (isFields(item) ? intoSlots(item, isLuf) : item)) }
    : adapted;
}
