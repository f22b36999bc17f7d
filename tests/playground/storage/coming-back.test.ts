// What a user did in a tab is still there, whatever happens between leaving the page and finding it ready again.
import { expect, onTestFinished, test } from 'vitest';
import { harborview } from '../../../src/engines/harborview/index.ts';
import { portPair, tapPort } from '../../../src/mcp/port.ts';
import { Missions } from '../../../src/playground/profiles/harborview/missions/missions.ts';
import { MISSIONS } from '../../../src/playground/profiles/harborview/missions/tasks/index.ts';
import { completeAddress } from '../../../src/playground/remote/address.ts';
import { flowFragment } from '../../../src/text/share-link.ts';
import { memoryStore } from '../harborview/memory-store.ts';
import { launchEngine, rig, settle } from '../rig.ts';
import { work } from './browser.ts';
import { comeBack, LIGHT, withLightOn } from './leaving.ts';

const ADVANCE = { tool: 'world_advance', arguments: { minutes: 30 } };
const LINK = flowFragment({ flow: '{}', calls: [ADVANCE], call: ADVANCE });
const isLit = (pg) => pg.stateOf('light.lobby').on;
const textOf = (pg) => pg.workspace.current.value.work.text;

function missionsOf(pg) {
  const missions = new Missions(pg, memoryStore());
  onTestFinished(missions.watch());
  pg.view.panel('missions').value = true;
  return missions;
}

test('an engine that could not be downloaded restores the Session once it is restarted', async () => {
  let isOffline = true;
  const launch = (onCrash, seed) => {
    if (!isOffline) return launchEngine(harborview, seed);
    queueMicrotask(onCrash);
    return portPair()[0];
  };
  const back = await comeBack(await withLightOn(), { fragment: '', launch });
  isOffline = false;
  await back.press('Restart the engine');
  expect([isLit(back), back.history.runs.value.length, back.messages()]).toEqual([true, 1, []]);
});

test('a Session whose calls crash the engine is given up, with a notice', async () => {
  const launch = (onCrash, seed) =>
    tapPort(
      launchEngine(harborview, seed),
      (_, text) => text.includes('"turn_on"') && text.includes('"name":"run_flow"') && queueMicrotask(onCrash),
    );
  const back = await comeBack(await withLightOn(), { fragment: '', launch });
  await back.press('Restart the engine');
  expect([back.status.value, back.messages()]).toEqual(['ready', [expect.stringContaining('could not be restored')]]);
});

test('a reset can be undone although the Session was still being restored', async () => {
  const pg = await withLightOn();
  pg.workspace.pickServer('logbook');
  await pg.ready();
  await pg.run();
  pg.workspace.pickServer('harborview');
  const back = await comeBack(pg, { fragment: '' });
  const stop = back.session.subscribe(({ server }) => {
    if (server.id === 'logbook') queueMicrotask(() => (stop(), back.renew({ message: 'Reset.' })));
  });
  back.workspace.pickServer('logbook');
  await back.ready();
  await back.press('Undo');
  expect(back.history.runs.value).toHaveLength(1);
});

test('trying a link and reading on does not cost the user their own Session', async () => {
  for (const goesOn of [false, true]) {
    const linked = await comeBack(await withLightOn(), { fragment: LINK });
    await linked.answering(linked.run, true, true);
    expect(isLit(linked)).toBe(false);
    if (goesOn) await linked.runner.call('promote_flow', { name: 'Light', flow: LIGHT });
    linked.workspace.pickServer('logbook');
    await linked.ready();
    const back = await comeBack(linked, { fragment: '#example=first-run' });
    expect([isLit(back), back.history.byRef.size]).toEqual(goesOn ? [false, 1] : [true, 0]);
  }
});

test('the Undo of an old reset does not return with a later fresh Session', async () => {
  const pg = await withLightOn();
  pg.renew({ message: 'Reset.' });
  await pg.run();
  pg.session.value.abandon();
  await pg.ready();
  expect(pg.messages()).toEqual([expect.stringContaining('has been restarted')]);
});

test('a mission under way does not take the screen from an agent that is watched', async () => {
  const pg = await rig();
  missionsOf(pg).begin(MISSIONS[0]);
  const back = await comeBack(pg, { fragment: '#watch=work-order' });
  missionsOf(back);
  expect(back.workspace.watched.value).toMatchObject({ kind: 'recording' });
});

test('nor from a link whose server is still being downloaded', async () => {
  const pg = await rig();
  missionsOf(pg).begin(MISSIONS[0]);
  const back = await comeBack(pg, { fragment: '' });
  back.tab.follow('#server=logbook&example=typo');
  missionsOf(back);
  await back.ready();
  expect(back.session.value.server.id).toBe('logbook');
});

test.each(MISSIONS)('$id, started over, does not go on with the flow of the earlier try', async (mission) => {
  const pg = await rig();
  const missions = missionsOf(pg);
  missions.begin(mission);
  const start = textOf(pg);
  await pg.type(LIGHT);
  missions.begin(mission);
  await pg.openExample('loop');
  missions.resume();
  expect(textOf(pg)).toBe(start);
  const back = await comeBack(pg, { fragment: '' });
  missionsOf(back);
  expect(textOf(back)).toBe(start);
});

test('a mission goes on with the new flow that was being written for it', async () => {
  const pg = await rig();
  missionsOf(pg).begin(MISSIONS.at(-1));
  pg.workspace.open({ work: work(''), origin: { kind: 'new' } });
  await pg.type(LIGHT);
  const back = await comeBack(pg, { fragment: '' });
  missionsOf(back);
  await settle();
  expect(textOf(back)).toBe(JSON.stringify(LIGHT));
});

test('a token that is pasted as the address is not made into one, to be looked up, stored and shared', () => {
  const tokens = ['eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl', `ya29.${'a0Af'.repeat(30)}`];
  expect(tokens.map(completeAddress)).toEqual(tokens);
});

test('Undo after a reset and the start of a mission takes back both', async () => {
  const pg = await withLightOn();
  const missions = missionsOf(pg);
  pg.renew({ message: 'Reset.' });
  await pg.ready();
  missions.begin(MISSIONS[1]);
  await pg.ready();
  await pg.press('Undo');
  expect([isLit(pg), missions.current.value, JSON.parse(textOf(pg))]).toEqual([true, undefined, LIGHT]);
});
