import { expect, test } from 'vitest';
import { vectorById, VECTORS } from '../../../src/conformance/index.ts';
import { describeAction, GROUPS, searchableText, sectionRefs } from '../../../src/site/vectors/catalog.ts';
import { renderTrials } from '../../../src/site/vectors/browser/exchange-view.ts';
import { matches } from '../../../src/site/vectors/browser/filter.ts';
import { linkToVector } from '../../../src/site/vectors/link.ts';
import { recordVector } from '../../../src/site/vectors/record.ts';

test('each vector is in exactly one group', () => {
  const grouped = GROUPS.flatMap(({ vectors }) => vectors.map(({ id }) => id));
  expect(grouped.toSorted()).toEqual(VECTORS.map(({ id }) => id).sort());
});

test('sections and actions are put into words', () => {
  expect(sectionRefs(vectorById('VALIDATE-UNKNOWN-NAME-B'))).toEqual(['II 6.4', 'II 5.5', 'III 6']);
  expect(['CATALOG-VERSION-STABLE-G', 'LOOKUP-PAGINATION-G'].map(vectorById).map(describeAction)).toEqual([
    'Call `pilotage_catalog` twice.',
    'Call `pilotage_catalog`, until no cursor is returned.',
  ]);
});

test.each([
  ['target=client&polarity=bad', ['PIL-CLIENT-GATE-DESTRUCTIVE-B']],
  ['capability=execute&q=CONFLICT+key', ['PIL-EXECUTE-IDEMPOTENT-CONFLICT-B']],
  ['capability=catalog.changed_since', ['PIL-LOOKUP-UNKNOWN-BASELINE-B']],
  ['capability=none&q=-32700', ['PIL-CARRIER-MALFORMED-B']],
  ['q=hints-visible-only', ['PIL-AUTHZ-INVISIBLE-ENTRY-B']],
])('the filter %s', (query, ids) => {
  const shown = VECTORS.filter((it) => matches({ ...it, text: searchableText(it) }, new URLSearchParams(query)));
  expect(shown.map(({ id }) => id)).toEqual(ids);
});

test('a recording is the same in every build, and links to its flow', async () => {
  const record = () => recordVector(vectorById('EXECUTE-IDEMPOTENT-REPLAY-G'));
  const [first, second] = [await record(), await record()];
  expect(renderTrials(first.trials)).toBe(renderTrials(second.trials));
  expect((await linkToVector(first.trials)).href).toMatch(/^\/playground\/#idempotency_key=.+&flow=.+&input=/);
});

test('a vector that does not pass stops the build', async () => {
  const vector = vectorById('LEARN-UNKNOWN-ID-B');
  const changed = { ...vector, expected: { ...vector.expected, isError: false } };
  await expect(recordVector(changed)).rejects.toThrow('FAIL PIL-LEARN-UNKNOWN-ID-B');
});

test('what passed on the wire is shown as text', () => {
  const request = { method: 'tools/call', params: { name: '<img>', arguments: { a: '<img>' } } };
  const response = { result: { structuredContent: { error: { kind: '<img>' } } } };
  const exchanges = [request, '<img>'].map((sent) => ({ role: 'action', request: sent, response, read: [] }));
  expect(renderTrials([{ subject: '<img>', verdict: 'FAIL', assertions: [], exchanges }])).not.toContain('<img');
});
