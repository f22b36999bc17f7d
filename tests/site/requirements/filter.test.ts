import { expect, test } from 'vitest';
import { checklist, matches } from '../../../src/site/requirements/browser/filter.ts';

const row = (id, section, text, vectors = []) => {
  const permalink = `https://example.org/r/${id}/`;
  return { id, section, text, markdown: text, vectors, level: 'MUST', party: 'Server', ways: ['log'], permalink };
};
const ROWS = [
  row('idempotency-conflict', 'II 6.5.2 Execute', 'A Server MUST refuse.', ['PIL-EXECUTE-CONFLICT-B']),
  row('gate-plan', 'II 7.3 Host risk gate', 'The behavior of a test run.'),
  row('errors', 'III 7.3 Errors', 'It sets isError, as in II 7.3.'),
];
const found = (q) => ROWS.filter((it) => matches(it, new URLSearchParams({ q }))).map(({ id }) => id);

test.each([
  ...['test-run', 'testRun', 'test_run', 'dry run', 'behaviour'].map((query) => [query, ['gate-plan']]),
  ...['r-gate-plan', '#r-gate-plan', 'https://example.org/r/gate-plan/'].map((query) => [query, ['gate-plan']]),
  ...['II 7.3', 'Part II section 7.3', 'part 2, §7', 'section 7.3 of Part II'].map((query) => [query, ['gate-plan']]),
  ['§7.3', ['gate-plan', 'errors']],
  ['Part III', ['errors']],
  ['iserror', ['errors']],
  ['II 6.5', ['idempotency-conflict']],
  ['II 6.52', []],
  ['pil-execute-conflict-b', ['idempotency-conflict']],
])('the filter reads %s', (query, ids) => expect(found(query)).toEqual(ids));

test('a checklist names the edition, and marks each keyword that is its own', () => {
  const text = checklist(ROWS, 'https://example.org/');
  expect(text).toContain('an independent edition');
  expect(text).toContain('/idempotency-conflict/) (MUST, Server; the keyword is this edition’s): A Server');
  expect(text).toContain('/gate-plan/) (MUST, Server): The');
});
