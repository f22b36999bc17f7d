import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { changedOutcomes } from '../../src/site/recordings/replay.ts';

const log = readFileSync('content/recordings/work-order.jsonl', 'utf8');

test('Harborview still answers the recorded model as it did', async () => {
  expect(await changedOutcomes(log)).toEqual([]);
});

test.each([
  ['"code":"type_error"', '"code":"unknown_id"'],
  ['"status":"success"', '"status":"partial"'],
  ['"power_kw":48.9', '"power_kw":48.2'],
])('a recording that has %s as %s is found out', async (was, now) => {
  expect(await changedOutcomes(log.replaceAll(was, now))).not.toEqual([]);
});
