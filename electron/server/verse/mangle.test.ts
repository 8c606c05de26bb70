import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mangle, unmangle } from './mangle';

// The hashes come from Python's zlib.
test.each([
  ['Rounds', '__verse_0xB173A139_Rounds'],
  ['rounds', '__verse_0xCB8D77C7_rounds'],
  ['Max_Score', '__verse_0x67271B1F_Max_Score'],
  ['Größe', '__verse_0x0723DAFB_Größe'],
  ['(/a.b/c_d:)E', '__verse_0xD399E425__L_2fa_2eb_2fc__d_N_RE'],
])('%s', (name, mangled) => expect(mangle(name)).toBe(mangled));

test.each(['RetVal', '_RetVal2', '_Self', '$TEMP1', '__verse_0x00000000_A'])('%s is left alone', (name) => {
  expect(mangle(name)).toBe(name);
});

test('unmangle undoes mangle, and leaves other names alone', () => {
  fc.assert(fc.property(fc.stringMatching(/^[a-z]\w*$/), (name) => unmangle(mangle(name)) === name));
  expect(unmangle('A name of more than nineteen characters')).toBe('A name of more than nineteen characters');
});
