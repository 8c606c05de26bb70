import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redactJson } from './redact';

const redact = (value: unknown) => JSON.parse(redactJson(JSON.stringify(value)));
const filler = 'A1b2'.repeat(6);

test.each([
  [{ Api_Key: 'x' }, { Api_Key: '[redacted]' }],
  ['password = "hunter2"; go()', 'password = "[redacted]"; go()'],
  [`env["MY_TOKEN"] = '${filler}'`, `env["MY_TOKEN"] = '[redacted]'`],
  [`get("http://h/?token=${filler}&a=1")`, 'get("http://h/?token=[redacted]&a=1")'],
  ['SECRET_KEY = "abcd"', 'SECRET_KEY = "[redacted]"'],
  [`password: ${filler}, sk_live_${filler}`, 'password: [redacted], [redacted]'],
  [`Bearer ${filler}`, 'Bearer [redacted]'],
  [
    { key: 'SecurityToken', value: ['x'] },
    { key: 'SecurityToken', value: ['[redacted]'] },
  ],
  [
    { value: 'x', option: 'Door.Password' },
    { value: '[redacted]', option: 'Door.Password' },
  ],
  [
    { property: 'api_key', before: null, after: 'x' },
    { property: 'api_key', before: null, after: '[redacted]' },
  ],
  [{ SigningPrivateExponent: 'x' }, { SigningPrivateExponent: '[redacted]' }],
  ['(ClientId="me",EncryptionKey="abcd")', '(ClientId="me",EncryptionKey="[redacted]")'],
  ['Set Password on Door: "a" → "b"', 'Set Password on Door: [redacted]'],
  ['Set Password on Door to sesame', 'Set Password on Door to [redacted]'],
  ['ftp://me:pw@host', 'ftp://me:[redacted]@host'],
  [`key: sk-${filler}.`, 'key: [redacted].'],
])('blanks %j', (value, expected) => expect(redact(value)).toEqual(expected));

test.each([
  'token = next(tokens)',
  'Secret Door',
  'Set DropToken on Door: false → true',
  { key: 'TokenName', value: 'Coin' },
  { option: 'DropToken', value: true },
  'task-management-board-overview',
  { tokens: 5, label: 'Token Spawner' },
])('keeps %j', (value) => expect(redact(value)).toEqual(value));

test('the result is JSON of the same shape', () => {
  const text = fc.string({ unit: fc.constantFrom('token', '=', '"', "'", '\\', '\n', 'sk-', filler, ' ') });
  fc.assert(fc.property(fc.array(text), (texts) => redact(texts).length === texts.length));
});
