import { byteSize, PAGE_BYTES } from '../../calls/paging';
import type { ReflectedType } from './outline';

/** The outline is on every page of the text, and must leave room for that. */
const ROOM_BYTES = PAGE_BYTES * 0.6;

/** The members on some lines, under their types. Where they are too many, it says on which line the rest begin. */
export function outlinePart(
  types: ReflectedType[],
  { fromLine = 1, toLine = Infinity }: { fromLine?: number; toLine?: number },
  room = ROOM_BYTES,
): { outline: ReflectedType[]; outlineNextLine?: number } {
  const upTo = (last: number): ReflectedType[] => {
    const isWanted = ({ line }: { line: number }): boolean => line >= fromLine && line <= last;
    const open = types.findLast(({ line }) => line <= fromLine);
    return types.flatMap((type) => {
      const [properties, functions] = [type.properties?.filter(isWanted), type.functions?.filter(isWanted)];
      const isShown = type === open || isWanted(type) || properties?.length || functions?.length;
      return isShown ? { ...type, properties, functions } : [];
    });
  };
  const whole = upTo(toLine);
  if (byteSize(whole) <= room) return { outline: whole };
  const outlineNextLine = whole
    .flatMap((type) => [type, ...(type.properties ?? []), ...(type.functions ?? [])].map(({ line }) => line))
    .sort((a, b) => a - b)
    .find((line) => line > fromLine && byteSize(upTo(line)) > room);
  return { outline: outlineNextLine ? upTo(outlineNextLine - 1) : whole, outlineNextLine };
}
