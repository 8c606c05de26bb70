const PREFIX = '__verse_0x';
const LEFT_ALONE = /^(RetVal|_RetVal|_Self|\$TEMP|__verse_0x)/;
const ESCAPES: Record<string, string> = { '(': '_L', ')': '_R', ':': '_N', _: '__', '/': '_2f', '.': '_2e' };

/** The property name under which the editor holds a Verse field. */
export function mangle(name: string): string {
  if (LEFT_ALONE.test(name)) return name;
  const isQualified = name.startsWith('(');
  const escaped = isQualified ? name.replace(/[():_/.]/g, (mark) => ESCAPES[mark] as string) : name;
  const characters = [...escaped];
  const utf32 = Buffer.alloc(characters.length * 4);
  for (const [index, character] of characters.entries()) {
    utf32.writeUInt32LE(character.codePointAt(0) as number, index * 4);
  }
  const hash = Buffer.alloc(4);
  // Not imported, since start-up would then load zlib.
  hash.writeUInt32LE(process.getBuiltinModule('node:zlib').crc32(utf32));
  return `${PREFIX}${hash.toString('hex').toUpperCase()}_${escaped}`;
}

/** The hash is not checked, because newer engines may hash another string. A qualified name stays escaped. */
export function unmangle(name: string): string {
  return name.replace(/^__verse_0x[0-9A-Fa-f]{8}_/, '');
}
