import { describe, expect, test } from 'vitest';
import { CLIENT_CHECKS } from '../../src/conformance/vectors/client.ts';
import { LANGUAGE_CHECKS, SERVER_CHECKS } from '../../src/conformance/vectors/trial.ts';
import { vectorById, VECTORS } from '../../src/conformance/index.ts';
import { isShapeName, schemaFaults } from '../../src/protocol/schema.ts';
import file from '../../vectors/vectors.json';
import schema from '../../vectors/vectors.schema.json';

const ids = (target) => VECTORS.filter((vector) => vector.target === target).map(({ id }) => id);

test('the file has 54 distinct vectors, 52 of them for a Server', () => {
  expect(new Set(VECTORS.map(({ id }) => id)).size).toBe(54);
  expect([file.count, VECTORS.length, ids('server').length]).toEqual([54, 54, 52]);
});

test('each vector has exactly one check, and each check a vector', () => {
  expect([...Object.keys(SERVER_CHECKS), ...Object.keys(LANGUAGE_CHECKS)].sort()).toEqual(ids('server').sort());
  expect(Object.keys(CLIENT_CHECKS)).toEqual(ids('client'));
});

test('each assertion has an id, and stays a string for those who read the file before it had one', () => {
  for (const { id, expected } of file.vectors) {
    expect(
      expected.assertions.map((text) => typeof text),
      id,
    ).toEqual(expected.assertion_ids.map(() => 'string'));
  }
  const withoutIds = file.vectors.map(({ expected: { assertion_ids, ...expected }, ...rest }) => ({
    ...rest,
    expected,
  }));
  expect(schemaFaults(schema, { ...file, vectors: withoutIds })).toEqual([]);
});

test('every shape that a vector names is in the schema file', () => {
  const shapes = VECTORS.flatMap(({ expected }) => expected.structuredContent_validates ?? []);
  expect(shapes.filter((name) => !isShapeName(name))).toEqual([]);
});

test.each([
  ['a polarity that contradicts the id', { polarity: 'bad' }],
  ['an unknown capability', { requires: ['catalogue'] }],
  ['a Server vector without an operation', { action: { scenario: 'Something.' } }],
  ['a vector that expects nothing', { expected: { assertions: [] } }],
  ['a vector that tests no requirement', { requirement_ids: [] }],
])('the schema refuses %s', (_, change) => {
  expect(schemaFaults(schema, { ...file, vectors: [{ ...file.vectors[0], ...change }] })).not.toEqual([]);
});

describe('vectorById', () => {
  test('does not mind case or the prefix', () => {
    expect(vectorById('execute-drift-b').id).toBe('PIL-EXECUTE-DRIFT-B');
  });

  test.each([
    ['PIL-EXECUTE-DRFT-B', 'No vector "PIL-EXECUTE-DRFT-B". Did you mean "PIL-EXECUTE-DRIFT-B"?'],
    ['pagination', 'No vector "pagination". Did you mean "PIL-LOOKUP-PAGINATION-G"?'],
    ['zzz', 'No vector "zzz". An id looks like "PIL-DISCOVER-MANIFEST-G".'],
  ])('repairs %s', (id, message) => {
    expect(() => vectorById(id)).toThrow(message);
  });
});
