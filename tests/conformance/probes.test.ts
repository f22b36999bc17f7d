import { describe, expect, test } from 'vitest';
import { demonstrateClient, demonstrateProbe } from '../../src/conformance/faults/demonstrate.ts';
import { HOST_FAULTS, PROBE_FAULTS } from '../../src/conformance/rules/faults.ts';
import { CLIENT_PROBES, PROBES } from '../../src/conformance/rules/probes.ts';

describe.each([
  ['a Server', PROBES, PROBE_FAULTS, demonstrateProbe],
  ['a Host', CLIENT_PROBES, HOST_FAULTS, demonstrateClient],
])('the probes of %s', (_, probes, faults, demonstrate) => {
  test('each have a fault', () => {
    expect(Object.keys(faults).sort()).toEqual(Object.keys(probes).sort());
  });

  test.each(Object.keys(probes))('%s is kept, and its fault is caught', async (id) => {
    const { kept, broken } = await demonstrate(id);
    expect(kept.verdict).toMatchObject({ status: 'passed' });
    expect(broken.verdict).toMatchObject({ status: 'failed' });
    for (const { log, verdict } of [kept, broken]) {
      expect(verdict.marks.map(({ exchange, side }) => typeof log[exchange]?.[side])).toContain('object');
      expect(verdict.marks.filter(({ exchange }) => !log[exchange])).toEqual([]);
    }
  });
});

test('a demonstration is the same each time', async () => {
  expect(await demonstrateProbe('idempotent-replay')).toEqual(await demonstrateProbe('idempotent-replay'));
});
