import { describe, expect, test } from 'vitest';
import { decodeText } from '../../src/text/decode.ts';
import { readJson } from '../../src/text/reader.ts';
import { applyEdits, positionAt } from '../../src/text/text.ts';
import { covered } from '../engines/harborview/editing/support.ts';

test.each([
  ['a byte order mark', '\uFEFF{"a": [1, "b"]}'],
  ['CRLF', '{\r\n"a": [1,\r\n"b"]\r\n}\r\n'],
  ['comments', '// it’s “one”\n{"a": /* " */ [1, "b"]} // end'],
  ['trailing commas', '{"a": [1, "b",],}'],
  ['a fence', '```json\n{"a": [1, "b"]}\n```\n'],
  ['a fence on one line', '```json {"a": [1, "b"]} ```'],
  ['a fence left open', '~~~\n{"a": [1, "b"]}'],
  ['a fence amid prose', 'Here’s the {flow}:\n\n```jsonc\n{"a": [1, "b"]}\n```\nEnjoy!'],
  ['no-break and zero-width spaces', '{\u00A0"a":\u200B [1,\u2003"b"]}'],
  ['all at once', '\uFEFF```json\r\n{"a": [1, "b",], // c\r\n}\r\n```\r\n'],
])('reads through %s', (_, text) => {
  expect(readJson(text)).toEqual({ ok: true, value: { a: [1, 'b'] } });
});

test.each(['say “hi”: 5', 'a\u00A0b\u200B\u2028', '// no comment', '```', "it's"])(
  'leaves the string %j alone',
  (a) => {
    expect(readJson(`\`\`\`\n${JSON.stringify({ a })}\n\`\`\``)).toEqual({ ok: true, value: { a } });
  },
);

test('keeps __proto__ as a plain key', () => {
  const { value } = readJson('{"__proto__": {"steps": 1}}');
  expect(Object.keys(value)).toEqual(['__proto__']);
  expect(value.steps).toBeUndefined();
});

describe('names the cause, at its place', () => {
  test.each([
    ['', 'empty_text', '', /empty/],
    ['// soon', 'empty_text', '', /only comments/],
    ['{“a”: 1}', 'wrong_quotes', '“a”', /curly/],
    ["{'a': 1}", 'wrong_quotes', "'a'", /single/],
    ['{"a": "b”, "c": 1}', 'wrong_quotes', '”', /curly quote cannot end/],
    ['{"a": 1,\n"a": 2}', 'repeated_key', '"a"', /"a" is repeated: line 1/],
    ['{"a": 1, "\\u0061": 2}', 'repeated_key', '"\\u0061"', /repeated/],
    ['{"a": 1\n"b": 2}', 'json_syntax', '1', /comma is missing/],
    ['{"a": 1,, "b": 2}', 'json_syntax', ',', /one too many/],
    ['{"a": }', 'json_syntax', ':', /value is missing/],
    ['{"a" 1}', 'json_syntax', '"a"', /colon/],
    ['{a: 1}', 'json_syntax', 'a', /not in quotes/],
    ['{"a": True}', 'json_syntax', 'True', /True is not a JSON value/],
    ['{"a": 007}', 'json_syntax', '007', /not a JSON number/],
    ['{"a": NaN}', 'json_syntax', 'NaN', /not a JSON number/],
    ['{"a": 1e999}', 'inexact_number', '1e999', /too large/],
    ['{"a": "b\n}', 'json_syntax', '"b', /never closed/],
    ['{"a": "C:\\x"}', 'json_syntax', '"C:\\x"', /backslash/],
    ['{"a": [1}', 'json_syntax', '}', /"\[" of line 1 is still open/],
    ['{"a": [{"b": 1, {"c": 2}]}', 'json_syntax', '{', /key in quotes/],
    ['{"a": {"b": 1}', 'json_syntax', '{', /never closed/],
    ['{"a": 1}}', 'json_syntax', '}', /has ended/],
    ['{} /* so', 'json_syntax', '/*', /comment is never closed/],
    ['```\n{}\n```\n```\n{}\n```', 'json_syntax', '```', /more than one code block/],
  ])('%j', (text, code, place, message) => {
    const { problems } = readJson(text);
    expect(problems).toMatchObject([{ code, message: expect.stringMatching(message), hint: expect.any(String) }]);
    expect(covered(text, problems[0].range)).toBe(place);
  });

  test.each(['[', '{"a":', '[}', '[{]'])('100,000 of %s', (unit) => {
    expect(readJson(unit.repeat(100_000)).problems).toMatchObject([{ code: 'too_deep' }]);
  });
});

test.each([
  ['{“a”: “it’s”, "b": "“c”"}', '{"a": "it’s", "b": "“c”"}'],
  ['{„a“: ”b”}', '{"a": "b"}'],
  [`{'a': 'say "hi"', 'b': 'it\\'s'}`, `{"a": "say \\"hi\\"", "b": "it's"}`],
  ['{"a": "b”}', '{"a": "b"}'],
  ['[1 2]', '[1, 2]'],
  ['{a: 1}', '{"a": 1}'],
  ['[None]', '[null]'],
  ['{"a"： 1}', '{"a": 1}'],
  ['[1，2]', '[1,2]'],
])('repairs %s', (text, repaired) => {
  expect(applyEdits(text, readJson(text).problems[0].fix.edits)).toBe(repaired);
});

test('counts columns in characters, and no byte order mark', () => {
  expect(positionAt('\uFEFFa😀b', 4)).toEqual({ line: 1, column: 3 });
  expect(positionAt('a\r\nb\rc', 5)).toEqual({ line: 3, column: 1 });
});

describe('decodeText', () => {
  const text = '{"a": "é😀"}';
  test.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${text}`)],
    ['UTF-16LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
  ])('reads %s', (_, bytes) => expect(decodeText(bytes)).toEqual({ ok: true, text }));

  test.each([text, '{"a": 1}'])('UTF-16 without a mark is not guessed at, and %s is told to use UTF-8', (json) => {
    for (const bytes of [Buffer.from(json, 'utf16le'), Buffer.from(json, 'utf16le').swap16()]) {
      const decoded = decodeText(bytes);
      expect(decoded.message ?? readJson(decoded.text).problems[0].hint).toMatch(/Save .* as UTF-8/);
    }
  });

  test('refuses Latin-1 and oversized files', () => {
    expect(decodeText(Buffer.from('"é"', 'latin1')).message).toMatch(/Save it as UTF-8/);
    expect(decodeText(Buffer.alloc(2 ** 20 + 1, ' ')).message).toMatch(/1 MiB/);
  });
});
