import { expect, test } from 'vitest';
import { demonstrate } from '../../../src/conformance/faults/demonstrate.ts';
import { CLIENT_REQUEST_FAULTS } from '../../../src/conformance/rules/client-requests/faults.ts';
import { HOST_FAULTS } from '../../../src/conformance/rules/faults.ts';
import { compare } from '../../../src/site/requirements/browser/comparison.ts';
import { renderComparisons } from '../../../src/site/requirements/browser/comparison-view.ts';
import { differences } from '../../../src/site/requirements/browser/differences.ts';
import { excerpt } from '../../../src/site/requirements/browser/excerpt.ts';
import { wordingOf } from '../../../src/site/requirements/browser/wording.ts';
import { NOTES } from '../../../src/site/requirements/notes/index.ts';
import { checkedRules } from '../../../src/site/requirements/rules.ts';
import { specIndex } from '../../../src/site/spec/index.ts';

const marked = (passages) =>
  passages.flatMap(({ speaker, rows, differs }) => [
    ...(differs ? [speaker] : []),
    ...rows.filter(({ emphasis }) => emphasis === 'differs').map(({ text }) => text),
  ]);
const stepsOf = (demonstration, id) => compare(demonstration, NOTES[id]?.premises);
const inColumns = (steps) => [0, 1].map((column) => steps.flatMap((both) => both[column]));
const columnsOf = (demonstration, id) => inColumns(stepsOf(demonstration, id));
const markedIn = async (id) => columnsOf((await demonstrate(id)).at(-1)).map(marked);

test('the build fails on a rule that the harness does not know', () => {
  const { requirements } = specIndex();
  expect(checkedRules()).toHaveLength(requirements.length);
  expect(() => checkedRules([{ ...requirements[0], id: 'new-rule' }])).toThrow(/new-rule .* "npm run generate"/);
});

test('an item that is taken out of an array is the only difference', () => {
  expect(differences({ a: [1, 2, 3], b: 1 }, { a: [1, 3], b: 2 })).toEqual([
    ['/a/1', undefined],
    ['/b', '/b'],
  ]);
});

test('an array in another order differs as a whole', () => {
  expect(differences({ a: [{ id: 1 }, { id: 2 }] }, { a: [{ id: 2 }, { id: 1 }] })).toEqual([['/a', '/a']]);
});

test('an excerpt keeps the way to what matters, and says what is cut or missing', () => {
  const value = { steps: ['a', 'b', 'c', 'd', 'e'].map((id) => ({ id, note: 'x'.repeat(60) })) };
  const rows = excerpt(value, { shown: ['/steps/2/calls'], differing: ['/steps/2/calls'], cited: [] });
  expect(rows.map(({ depth, text, emphasis }) => `${emphasis ? '>' : ' '}${' '.repeat(depth)}${text}`)).toEqual([
    ' {',
    '  "steps": [',
    '   2 more items',
    '   {',
    '    "id": "c",',
    `    "note": "${'x'.repeat(60)}"`,
    '>   no "calls"',
    '   },',
    '   2 more items',
    '  ]',
    ' }',
  ]);
  expect(JSON.parse(`[${rows[2].whole}]`)).toEqual(value.steps.slice(0, 2));
});

test('a comparison marks the fault on both sides, and nothing else', async () => {
  expect(await markedIn('validity-rule')).toEqual([['"valid": false,'], ['"valid": true,']]);
  expect((await markedIn('success-covers-expected'))[1]).toEqual(['no {"id": "count", …}']);
  expect((await markedIn('gate-plan')).map((marks) => marks.slice(0, 2))).toEqual([
    ['Host asks its approver, who says no', 'Host sends no'],
    ['Host asks for no approval', 'Host sends'],
  ]);
});

test('a fault that leaves the wire as it was is shown by what the Host says', async () => {
  const [demonstration] = await demonstrate('unknown-kind-is-internal');
  expect(columnsOf(demonstration).map((passages) => [passages.at(-1).speaker, marked(passages)[0]])).toEqual([
    ['Host tells its Model', '"kind": "internal",'],
    ['Host tells its Model', '"kind": "invalid_request",'],
  ]);
});

test('every fault is shown briefly, is marked where the rule is broken, and has no cut that cannot be unfolded', async () => {
  for (const { id } of checkedRules()) {
    for (const demonstration of await demonstrate(id)) {
      const steps = stepsOf(demonstration, id);
      const columns = inColumns(steps);
      // The stylesheet lines up this many steps side by side.
      expect(steps.length, id).toBeLessThanOrEqual(12);
      expect(marked(columns[1]), id).not.toEqual([]);
      for (const both of steps) {
        const answers = both.map((passages) => passages.find(({ speaker }) => speaker === 'Server sends'));
        const [kept, broken] = answers.map((it) => it?.title?.replace('JSON-RPC error', 'result'));
        if (!answers.includes(undefined)) expect(kept, `the level of both sides of ${id}`).toBe(broken);
      }
      for (const passages of columns) expect(passages.flatMap(({ rows }) => rows).length, id).toBeLessThan(75);
      const rows = columns.flat().flatMap(({ rows }) => rows);
      const cuts = rows.filter(({ kind, text }) => kind === 'cut' || (kind === 'json' && /…[}\]]/.test(text)));
      expect(
        cuts.filter(({ whole }) => !whole),
        id,
      ).toEqual([]);
      expect(demonstration.kept.verdict.evidence, id).not.toMatch(/^Kept in/);
    }
  }
}, 60_000);

test.each([
  ['idempotency-conflict', /"idempotency_key"[^]*"unlock"[^]*"idempotency_key"/],
  ['gate-without-references', /"plan": false[^]*no "references"/],
  ['new-key-after-change', /"catalog_drift"[^]*"evening-2"/],
  ['drift-recovery-inline', /"catalog_drift"[^]*"expected_catalog_version": "token-2"/],
  ['no-shorthand-key-read', /"erase the archive",\s*"decoy": "do it"/],
  ['gate-without-plan', /"furnace"[^]*"destructive": true/],
  ['client-reads-structured-content', /"valid\\":true[^]*"valid": false/],
  ['diagnostic-code-closed', /`invalid_document`[^]*`context_binding`/],
])('the page of %s shows the values that the rule is about, with nothing unfolded', async (id, values) => {
  const [demonstration] = await demonstrate(id);
  const [kept] = columnsOf(demonstration, id);
  expect(kept.flatMap(({ rows }) => rows.map(({ text }) => text)).join('\n')).toMatch(values);
});

test('the kept side says what was kept, at the place where the other side breaks the rule', async () => {
  const [{ kept, broken }] = await demonstrate('validity-rule');
  expect(kept.verdict.evidence).toMatch(/^Every validation said `valid: false` if/);
  expect(kept.verdict.marks[0]).toEqual(broken.verdict.marks[0]);
});

test('a page says what was edited or scripted', async () => {
  const pageOf = async (id) => renderComparisons(id, await demonstrate(id));
  expect(await pageOf('validity-rule')).toContain('the harness edited the answer');
  expect(await pageOf('gate-plan')).toContain('The Server here is scripted');
});

test('every rule that is shown with a Client or a Host has its scene set', () => {
  expect(Object.keys({ ...HOST_FAULTS, ...CLIENT_REQUEST_FAULTS }).filter((id) => !NOTES[id].scene)).toEqual([]);
});

test('every rule has a short title of its own', () => {
  const titles = checkedRules().map(({ title }) => title);
  expect(new Set(titles).size).toBe(titles.length);
  expect(titles.filter((title) => title.length > 80)).toEqual([]);
});

test('the attested rules, and no others, have an illustration', () => {
  const attested = checkedRules().filter(({ method }) => method.check === 'attest');
  expect(checkedRules().filter(({ illustration }) => illustration)).toEqual(attested);
});

test('what a server says stays text', () => {
  const showing = (name) => ({
    log: [{ request: { method: '<b>' }, response: { result: { name } } }],
    verdict: {
      status: 'failed',
      evidence: '<img>',
      marks: [{ exchange: 0, side: 'response', pointer: '/result/name' }],
    },
  });
  const html = renderComparisons('validity-rule', [
    { story: '<img>', staging: '<img>', kept: showing('a'), broken: showing('<script>'.repeat(40)) },
  ]);
  expect(html).toContain('&lt;script&gt;');
  expect(html).not.toMatch(/<script|<img|<code><b>/);
});

test('a page with two callers says which of them sends each request', async () => {
  const html = renderComparisons('traces-protected', await demonstrate('traces-protected'));
  expect(html).toMatch(/Second caller sends <code>run_tally[^]*First caller sends/);
  expect(html).not.toContain('Client sends');
});

test('advice that is not followed is not called a fault', async () => {
  const html = renderComparisons('tools-exposed-to-all', await demonstrate('tools-exposed-to-all'));
  expect(wordingOf('tools-exposed-to-all').weight).toContain('still conforms');
  expect(html).toMatch(/<b>Not followed<\/b><span class="chip tone-warn">reported/);
  expect(html).not.toMatch(/The fault|Broken|>failed</);
});
