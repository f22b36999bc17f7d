import { expect, test } from 'vitest';
import { demonstrateLogCheck } from '../../../src/conformance/faults/demonstrate.ts';
import { playScene } from '../../../src/conformance/faults/play-scene.ts';
import { SCENES } from '../../../src/conformance/faults/scenes.ts';
import { auditLog } from '../../../src/conformance/rules/audit.ts';
import { breachesIn } from '../../../src/conformance/rules/breaches.ts';
import { LOG_CHECKS } from '../../../src/conformance/rules/checks.ts';
import { LOG_FAULTS } from '../../../src/conformance/rules/faults.ts';
import { KEPT } from '../../../src/conformance/rules/kept.ts';
import { REQUIREMENTS } from '../../../src/conformance/rules/requirements.ts';

const CLIENT_RULES = REQUIREMENTS.filter(({ party }) => party === 'Client').map(({ id }) => id);

test('every check has a fault, and every scene is used', () => {
  expect(Object.keys(LOG_FAULTS).sort()).toEqual(Object.keys(LOG_CHECKS).sort());
  expect(new Set(Object.values(LOG_FAULTS).map(({ scene }) => scene))).toEqual(new Set(Object.keys(SCENES)));
});

test('every check has a sentence of its own that says what was kept', () => {
  expect(Object.keys(KEPT).sort()).toEqual(Object.keys(LOG_CHECKS).sort());
  const sentences = Object.values(KEPT);
  expect(sentences.filter((it, index) => !/^[A-Z].*\.$/.test(it) || sentences.indexOf(it) < index)).toEqual([]);
});

test.each(Object.keys(LOG_FAULTS))('%s is seen kept, and its fault is caught and named', async (id) => {
  const { kept, broken } = await demonstrateLogCheck(id);
  expect(kept.verdict.status, kept.verdict.evidence).toBe('passed');
  expect(kept.verdict.evidence).toBe(KEPT[id]);
  expect(broken.verdict.status, broken.verdict.evidence).toBe('failed');
  expect(broken.verdict.evidence).toMatch(/^\S.*\.$/s);
  expect(broken.verdict.evidence).not.toMatch(/undefined|\[object/);
  const named = breachesIn(broken.log).get(broken.verdict.marks[0].exchange);
  expect(named.map((breach) => breach.id)).toContain(id);
});

test.each(Object.keys(SCENES).filter((name) => !SCENES[name].altered))(
  'in the scene %s, our server breaks no rule',
  async (name) => {
    const { log } = await playScene(name);
    const failed = [...auditLog(log)].filter(([id, { status }]) => status === 'failed' && !CLIENT_RULES.includes(id));
    expect(failed).toEqual([]);
  },
);
