import { expect, test } from 'vitest';
import { announceCheck, announceRun } from '../../../src/playground/stages/verdicts.ts';
import { stateCase } from '../../../src/playground/stages/gate-case.ts';
import { call, rig } from '../rig.ts';

async function caseOf(pg, action = pg.run) {
  return stateCase((await pg.answering(action, false)).questions[0], pg.session.value);
}

test('the dialog lists only the steps that need approval', async () => {
  const pg = await rig();
  await pg.openExample('gate');
  expect(await caseOf(pg)).toEqual({
    question: 'Approve this Run?',
    reason: 'The plan says that this flow may do something that cannot be undone, and reach the outside world.',
    risks: [
      {
        id: 'door',
        detail: 'lock.server_room unlock',
        targets: [],
        risk: 'destructive',
        hints: expect.objectContaining({ destructive: true }),
      },
      {
        id: 'tell',
        detail: 'notify.facilities send',
        targets: [],
        risk: 'external_side_effect',
        hints: expect.objectContaining({ openWorld: true }),
      },
    ],
    others: ['hvac.zone1'],
  });
});

test.each([
  ['test-run', 'Approve this test run?', 'This is a test run'],
  ['deploy', 'Approve this deployment?', 'without asking again'],
])('it says what kind of request %s is', async (name, question, remark) => {
  const pg = await rig();
  await pg.openExample(name);
  expect(await caseOf(pg)).toMatchObject({ question, remark: expect.stringContaining(remark) });
});

test('for a ref it quotes the catalog', async () => {
  const pg = await rig();
  await pg.openExample('gate');
  await pg.runner.call('promote_flow', { flow: pg.validation.latest.value.program, name: 'In' });
  expect(await caseOf(pg, () => pg.runner.runRef('auto_in', undefined, 'immediate'))).toMatchObject({
    reason: expect.stringContaining('The catalog says that auto_in may'),
    risks: [{ id: 'auto_in', risk: 'destructive' }, { detail: 'lock.server_room unlock' }, { id: 'tell' }],
    others: ['hvac.zone1'],
  });
});

test('it names every door that a loop can reach, and says why it asks again after drift', async () => {
  const pg = await rig();
  await pg.type({
    steps: [{ id: 'all', do: 'for_each', in: { devices: 'access' }, steps: [call('open', '$.item', 'unlock')] }],
  });
  pg.hold();
  await pg.runner.call('world_advance', { remove_device: 'meter.power' });
  const { questions } = await pg.answering(pg.run, true, false);
  const [first, second] = questions.map((question) => stateCase(question, pg.session.value));
  expect(first.risks).toMatchObject([{ id: 'open', targets: ['lock.dock_door', 'lock.server_room'] }]);
  expect([first.again, second.again]).toEqual([undefined, expect.stringContaining('the catalog had changed')]);
});

test('verdicts are worded for the ear', async () => {
  const pg = await rig();
  expect(announceCheck(pg.session.value)).toBe('Valid. Plan: 5 steps; highest risk write.');
  expect(announceRun((await pg.answering(pg.run)).run)).toBe('Run 1: success. Trace: 4 steps, 1 decision.');
  await pg.openExample('typo');
  expect(announceCheck(pg.session.value)).toBe('1 error. No device "light.loby". Did you mean "light.lobby"?');
});
