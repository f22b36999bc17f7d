import { expect, test } from 'vitest';
import { announceCheck, announceRun } from '../../../src/playground/stages/announcements.ts';
import { stateCase } from '../../../src/playground/stages/gate-case.ts';
import { rig } from '../rig.ts';

async function caseOf(pg, action = pg.run) {
  return stateCase((await pg.answering(action, false)).asked[0]);
}

test('the dialog lists only the steps that need approval', async () => {
  const pg = await rig();
  await pg.example('gate');
  expect(await caseOf(pg)).toEqual({
    question: 'Approve this Run?',
    reason: 'The plan says that this flow may do something that cannot be undone, and reach the outside world.',
    risks: [
      { id: 'door', detail: 'lock.server_room unlock', risk: 'destructive' },
      { id: 'tell', detail: 'notify.facilities send', risk: 'external_side_effect' },
    ],
  });
});

test.each([
  ['test-run', 'Approve this test run?', 'This is a test run'],
  ['deploy', 'Approve this deployment?', 'without asking again'],
])('it says what kind of request %s is', async (name, question, remark) => {
  const pg = await rig();
  await pg.example(name);
  expect(await caseOf(pg)).toMatchObject({ question, remark: expect.stringContaining(remark) });
});

test('for a ref it quotes the catalog, and for an unreadable request it fails closed', async () => {
  const pg = await rig();
  await pg.example('gate');
  await pg.runner.call('promote_flow', { flow: pg.validation.latest.value.program, name: 'In' });
  expect(await caseOf(pg, () => pg.runner.runRef('auto_in', undefined, 'immediate'))).toMatchObject({
    reason: expect.stringContaining('The catalog says that auto_in may'),
    risks: [{ id: 'auto_in', risk: 'destructive' }],
  });
  expect((await caseOf(pg, () => pg.runner.call('run_flow', {}))).reason).toContain('counts as risky');
});

test('verdicts are worded for the ear', async () => {
  const pg = await rig();
  expect(announceCheck(pg.validation.latest.value)).toBe('Valid. Plan: 5 steps; highest risk write.');
  expect(announceRun((await pg.answering(pg.run)).run)).toBe('Run 1: success. Trace: 4 steps, 1 decision.');
  await pg.example('typo');
  expect(announceCheck(pg.validation.latest.value)).toBe(
    '1 error. No device "light.loby". Did you mean "light.lobby"?',
  );
});
