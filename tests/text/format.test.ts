import { expect, test } from 'vitest';
import { formatEdits, formatValue, inline } from '../../src/text/format.ts';
import { applyEdits } from '../../src/text/text.ts';

const format = (text) => applyEdits(text, formatEdits(text));

test('keeps short values on one line, and gives each step its own', () => {
  const flow = {
    steps: [{ id: 'b', do: 'branch', when: { gt: ['$.world.time', '21:00'] }, then: [{ id: 'a' }], else: [] }],
  };
  expect(formatValue(flow)).toBe(`{
  "steps": [
    {
      "id": "b",
      "do": "branch",
      "when": { "gt": ["$.world.time", "21:00"] },
      "then": [
        { "id": "a" }
      ],
      "else": []
    }
  ]
}`);
});

test('is compact for reading, and on one line for a message', () => {
  const value = { steps: [{ id: 'a' }], codes: ['first', 'second'] };
  expect(inline(value)).toBe('{"steps": [{"id": "a"}], "codes": ["first", "second"]}');
  expect(formatValue(value, { width: 26, listWidth: 40, compact: true })).toBe(
    '{\n  "steps": [{"id": "a"}],\n  "codes": ["first", "second"]\n}',
  );
});

test('drops no comment, spelling, repeated key, trailing comma or blank line', () => {
  expect(format('// top\n{"a":1.50,// why\n\n\n/* b */"a":1E3,"c":["\\u0041",12345678901234567890123,],\n// last\n}'))
    .toBe(`// top
{
  "a": 1.50, // why

  /* b */ "a": 1E3,
  "c": ["\\u0041", 12345678901234567890123,],
  // last
}
`);
});

test('keeps a fence, its prose and CRLF', () => {
  expect(format('See:\r\n```json\r\n  {"a":1}```\r\nBye')).toBe('See:\r\n```json\r\n{ "a": 1 }\r\n```\r\nBye');
});

test.each(['{"a": [1}', '{"a": "b}', '{} /*', '}'])('declines %s', (text) => expect(formatEdits(text)).toBeUndefined());
