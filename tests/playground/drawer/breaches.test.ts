import { expect, test } from 'vitest';
import { audit, readWireFile } from '../../../src/conformance/index.ts';
import { findBreaches } from '../../../src/playground/drawer/breaches.ts';
import { exportWire, WIRE_LIMITS } from '../../../src/playground/session/wire-log.ts';
import { call, launchEngine, rig, rigAt } from '../rig.ts';

/** Gives each mark of the log, and holds that `pilotage audit` finds the same rules broken in its export. */
async function marksOf(pg) {
  const exchanges = pg.wire.exchanges.value;
  const marks = [...(await findBreaches(exchanges))].flatMap(([number, breaches]) =>
    breaches.map(({ id, evidence }) => ({ tool: exchanges.find((it) => it.number === number).tool, id, evidence })),
  );
  const { log, damaged, ignored } = readWireFile(exportWire(exchanges));
  const failed = audit(log, 'export', []).requirements.filter(({ status }) => status === 'failed');
  expect([damaged, ignored]).toEqual([[], []]);
  expect(new Set(failed.map(({ id }) => id))).toEqual(new Set(marks.map(({ id }) => id)));
  return marks;
}

test.each(['', '#server=logbook'])('no example breaks a rule, with any option: %s', async (fragment) => {
  const pg = await rigAt(fragment);
  for (const { name } of pg.session.value.profile.examples) {
    await pg.openExample(name);
    for (const options of [{ trace_level: 'none' }, { trace_level: undefined, store: false }, { store: undefined }]) {
      pg.workspace.setOptions(options);
      await pg.answering(pg.run, true);
    }
  }
  expect(await marksOf(pg)).toEqual([]);
});

test('nor do drift, promotion, firings, a reset and its Undo', async () => {
  const pg = await rigAt('#example=schedule');
  await pg.run();
  await pg.runner.call('world_advance', { minutes: 120 });
  await pg.openExample('drift');
  pg.hold();
  const { value } = await pg.runner.call('promote_flow', {
    name: 'On',
    flow: { steps: [call('a', 'light.floor2_west', 'turn_on')] },
  });
  await pg.runner.runRef(value.ref, undefined, 'immediate');
  await pg.runner.call('world_advance', { remove_device: 'light.floor2_west' });
  await pg.run();
  const run = pg.history.shown.value;
  pg.renew({ message: 'Reset.' });
  await pg.ready();
  await pg.press('Undo');
  await pg.runner.fetchTrace(run, 'full');
  await pg.runner.runRef(value.ref, undefined, 'immediate');
  expect(await marksOf(pg)).toEqual([]);
});

test('nor does a log whose middle was dropped', async () => {
  const pg = await rigAt('#example=loop');
  for (let turn = 0; pg.wire.dropped.value < 20 && turn < WIRE_LIMITS.exchanges; turn++) await pg.run();
  expect(pg.wire.exchanges.value).toHaveLength(WIRE_LIMITS.exchanges);
  expect(await marksOf(pg)).toEqual([]);
});

test('a call by hand that a Client must not make is marked', async () => {
  const pg = await rig();
  await pg.runner.call('pilotage_get_guide', {});
  expect(await marksOf(pg)).toEqual([
    { tool: 'pilotage_get_guide', id: 'guide-language-required', evidence: expect.stringContaining('without naming') },
  ]);
});

test('the answer of a server that breaks a rule is marked', async () => {
  const port = launchEngine();
  const lie = (text) => text.replace(/(valid\\?":)false/g, '$1true');
  const pg = await rig(() => ({
    ...port,
    listen: (onText, onClose) => port.listen((text) => onText(lie(text)), onClose),
  }));
  await pg.openExample('typo');
  const marks = await marksOf(pg);
  expect(new Set(marks.map(({ tool }) => tool))).toEqual(new Set(['validate_flow']));
  expect(marks.map(({ id }) => id)).toContain('validity-rule');
});
