import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ResponseReader } from './responses';

const bytes = (text: string): number => Buffer.byteLength(text);
const part = fc.string({ minLength: 1, unit: fc.constantFrom('a', 'é', '🎬', '\r\n', '0') });
const response = fc.record({
  status: fc.constantFrom(200, 401),
  chunked: fc.boolean(),
  parts: fc.array(part, { maxLength: 3 }),
});

function read(data: Buffer, size: number): unknown[] {
  const events: unknown[] = [];
  const reader = new ResponseReader({
    part: (_, text) => events.push(String(text)),
    end: ({ status }) => events.push(status),
  });
  for (let at = 0; at < data.length; at += size) reader.push(data.subarray(at, at + size));
  return events;
}

test('any responses, split anywhere, come out as they went in', () => {
  fc.assert(
    fc.property(fc.array(response), fc.integer({ min: 1, max: 300 }), (responses, size) => {
      const wire = responses.map(({ status, chunked, parts }) =>
        chunked
          ? `HTTP/1.1 ${status} X\r\nTransfer-Encoding: chunked\r\n\r\n${[...parts, ''].map((text) => `${bytes(text).toString(16)}\r\n${text}\r\n`).join('')}`
          : `HTTP/1.1 ${status} X\r\nContent-Length: ${bytes(parts.join(''))}\r\n\r\n${parts.join('')}`,
      );
      const expected = responses.flatMap(({ status, chunked, parts }) => [
        ...(chunked ? parts : [parts.join('')].filter(Boolean)),
        status,
      ]);
      expect(read(Buffer.from(wire.join('')), size)).toEqual(expected);
    }),
  );
});

test.each([
  'SSH-2.0\r\n',
  `HTTP/1.1 200 OK\r\n${'x'.repeat(20_000)}`,
  'HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\nx',
  'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n-5\r\n',
])('a stranger cannot make it wait or buffer without end (%#)', (text) => {
  expect(() => read(Buffer.from(text), 1000)).toThrow();
});
