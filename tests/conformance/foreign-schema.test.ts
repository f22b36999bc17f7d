import fc from 'fast-check';
import { expect, test } from 'vitest';
import { foreignSchemaFaults } from '../../src/conformance/judging/foreign-schema.ts';
import { compilePattern } from '../../src/conformance/judging/pattern.ts';

const WORDS = '^(\\w+\\s?)*$';
const SENTENCE = 'A sentence of quite ordinary words that goes on for a while and ends in a full stop.';

test('a pattern matches just what JavaScript’s matcher does', () => {
  const { pattern } = fc.letrec((tie) => ({
    atom: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', 'b', '.', '\\w', '\\s', '[ab]', '[^a)]', '\\p{L}', '\\u{1F600}', '\\.', '/'),
      fc.tuple(fc.constantFrom('(', '(?:'), tie('pattern')).map(([opener, inner]) => `${opener}${inner})`),
    ),
    term: fc.oneof(
      { maxDepth: 3 },
      fc
        .tuple(tie('atom'), fc.constantFrom('', '', '*', '+', '?', '{2}', '{1,2}', '{2,}', '*?'))
        .map((it) => it.join('')),
      fc.constantFrom('^', '$', '\\b', '|'),
      fc.tuple(fc.constantFrom('(?=', '(?!', '(?<=', '(?<!'), tie('atom')).map((it) => `${it.join('')})`),
    ),
    pattern: fc.array(tie('term'), { maxLength: 4 }).map((terms) => terms.join('')),
  }));
  const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '.', '/', 'é'), maxLength: 6 });
  const agrees = (source, it) => compilePattern(source)(it) === new RegExp(source, 'u').test(it);
  fc.assert(fc.property(pattern, text, agrees), { seed: 1, numRuns: 2000 });
});

test('a pattern that backtracks without end gets its right verdict, in a value and in a name', () => {
  const schema = { properties: { pattern: { pattern: WORDS } } };
  expect(foreignSchemaFaults(schema, { pattern: SENTENCE })).toEqual([
    { path: '/pattern', message: 'String does not match pattern.' },
  ]);
  expect(foreignSchemaFaults(schema, { pattern: SENTENCE.slice(0, -1) })).toEqual([]);
  const named = { patternProperties: { [WORDS]: { type: 'number' } }, additionalProperties: false };
  expect(foreignSchemaFaults(named, { 'two words': 1 })).toEqual([]);
  expect(foreignSchemaFaults(named, { [SENTENCE]: 1 })).not.toEqual([]);
});

test('a format asserts nothing, and data that looks like a schema stays as it is', () => {
  expect(foreignSchemaFaults({ format: 'url' }, `http://${'a'.repeat(200)} `)).toEqual([]);
  expect(foreignSchemaFaults({ const: { pattern: 'a' } }, { pattern: 'a' })).toEqual([]);
});

test.each(['(a+)+\\1', '((a?){9999}){9999}'])('%s is given up', (pattern) => {
  expect(() => foreignSchemaFaults({ pattern }, 'aaaa')).toThrow();
});
