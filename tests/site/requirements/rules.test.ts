import { expect, test } from 'vitest';
import { demonstrate } from '../../../src/conformance/faults/demonstrate.ts';
import { compare } from '../../../src/site/requirements/browser/comparison.ts';
import { renderComparison } from '../../../src/site/requirements/browser/comparison-view.ts';
import { differences } from '../../../src/site/requirements/browser/differences.ts';
import { excerpt } from '../../../src/site/requirements/browser/excerpt.ts';
import { checkedRules } from '../../../src/site/requirements/rules.ts';
import { specIndex } from '../../../src/site/spec/index.ts';

const marked = (passages) =>
  passages.flatMap(({ rows }) => rows.filter(({ isMarked }) => isMarked).map(({ text }) => text));

test('the build fails on a rule that the checks do not know, or know otherwise', () => {
  const { requirements } = specIndex();
  const [first, ...rest] = requirements;
  expect(checkedRules()).toHaveLength(requirements.length);
  expect(() => checkedRules([...requirements, { ...first, id: 'new-rule' }])).toThrow(
    /lacks \['new-rule'.*a check or an attestation/,
  );
  expect(() => checkedRules([{ ...first, level: 'SHOULD' }, ...rest])).toThrow('Correct its row');
  expect(() => checkedRules(rest)).toThrow(`${first.id}, which is in no Part`);
});

test('an item that is taken out of an array is the only difference', () => {
  expect(differences({ a: [1, 2, 3], b: 1 }, { a: [1, 3], b: 2 })).toEqual([
    ['/a/1', undefined],
    ['/b', '/b'],
  ]);
});

test('an excerpt keeps the way to what matters, and says what is cut or missing', () => {
  const value = { steps: ['a', 'b', 'c', 'd', 'e'].map((id) => ({ id, note: 'x'.repeat(60) })) };
  const rows = excerpt(value, { marked: ['/steps/2/calls'], shown: [] });
  expect(rows.map(({ depth, text, isMarked }) => `${isMarked ? '>' : ' '}${' '.repeat(depth)}${text}`)).toEqual([
    ' {',
    '  "steps": [',
    '   …',
    '   {',
    '    "id": "c",',
    `    "note": "${'x'.repeat(36)}…"`,
    '>   no "calls"',
    '   },',
    '   …',
    '  ]',
    ' }',
  ]);
});

test('a comparison marks the fault on both sides, and nothing else', async () => {
  const { kept, broken } = compare(await demonstrate('validity-rule'));
  expect([marked(kept), marked(broken)]).toEqual([['"valid": false,'], ['"valid": true,']]);
  expect(broken.map(({ title }) => title)).toEqual(['validate_flow', 'structuredContent']);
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
  const html = renderComparison({ kept: showing('a'), broken: showing('<script>') });
  expect(html).toContain('&lt;script&gt;');
  expect(html).not.toMatch(/<script|<img|<code><b>/);
});
