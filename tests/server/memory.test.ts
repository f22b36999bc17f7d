import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { afterEach, expect, it } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { openSession, SUCCESS } from '../../src/server/index.ts';
import { gate, openToy, statusOf } from './toy-session.ts';

const MIB = 1024 * 1024;
setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

const opened = [];
afterEach(() => opened.splice(0).forEach((session) => session.close()));

/** A toy whose Runs give an output of as many bytes as their input says. */
function openSized(limits) {
  const run = (_ops, { input }, trace) => (trace.step({ id: 's' }), { outcome: SUCCESS, output: 'x'.repeat(input) });
  const toy = openToy({ run, bind: () => [] }, { limits });
  opened.push(toy.session);
  return { ...toy, make: (input, more) => toy.run({ ops: [], input, ...more }) };
}

const nested = Array.from({ length: 1500 }, () => JSON.parse('['.repeat(20) + ']'.repeat(20)));
const FLOWS = {
  'nested arrays in an unknown member': { junk: nested, steps: [{ id: 'v', do: 'set', value: 1 }] },
  'a long condition': { steps: [{ id: 'v', do: 'set', value: { and: Array(12_000).fill(true) } }] },
};

it.each(
  Object.keys(FLOWS).flatMap((name) => [
    [name, 'promoted'],
    [name, 'deployed'],
  ]),
)('a full Session keeps no more than its limit: %s, %s', async (name, how) => {
  const session = openSession(harborview, { limits: { installedBytes: 4 * MIB } });
  const keep = (index) => {
    const flow = JSON.stringify({ ...FLOWS[name], name: `${index}`, trigger: { schedule: '22:00' } });
    return how === 'promoted'
      ? session.callOwnTool('buildingflow/1', session.languages[0].tools[0], { flow, name: `f${index}` })
      : session.execute('buildingflow/1', { flow, mode: 'deploy', store: false });
  };
  const heap = () => (collect(), process.memoryUsage().heapUsed);
  opened.push(session);
  let kept = 0;
  await keep(kept++);
  const before = heap();
  for (let answer; !(answer = await keep(kept)).error; kept++) expect(answer.ref ?? answer.output.ref).toBeDefined();
  expect((await keep(kept)).error.message).toContain('4 MiB of promoted and deployed programs');
  expect(heap() - before).toBeLessThan(5 * MIB);
});

it('caps the sum of all Sessions, leaves each a reserve, and takes back what a closed one held', async () => {
  const [large, other, small] = Array.from({ length: 3 }, () => openSized({ processBytes: MIB }));
  await large.make(0.8 * MIB);
  await other.make(0.3 * MIB);
  expect((await other.make(1)).error).toEqual({
    kind: 'bounds_exceeded',
    message: expect.stringContaining('1 MiB for all callers'),
  });
  expect(statusOf(await other.own('save', { ops: [] }))).toBe('bounds_exceeded');
  expect([await small.make(1), await other.make(1, { store: false })].map(statusOf)).toEqual(['success', 'success']);
  large.session.close();
  expect(statusOf(await other.make(1))).toBe('success');
});

it('does not let large results shut out a small one', async () => {
  const { make, fetch } = openSized({ traceBytes: 1024, storedBytes: 32 * 1024 });
  const answers = [];
  for (let count = 0; count < 5; count++) answers.push(await make(8800));
  expect(answers.map(({ output }) => output.length)).toEqual(Array(5).fill(8800));
  const records = await Promise.all(answers.map(({ run_id }) => fetch(run_id)));
  expect(records.map(({ trace, output }) => [trace.level, output?.length])).toEqual([
    ...Array(3).fill(['full', 8800]),
    ...Array(2).fill(['summary', undefined]),
  ]);
  expect(statusOf(await make(1))).toBe('success');
  const promised = await make(8800, { store: true });
  expect(await fetch(promised.run_id)).toEqual(promised);
});

it('fails a Run whose output is past resultBytes, and keeps its trace', async () => {
  const { outcome, trace } = await openSized({ resultBytes: 1024 }).make(2000);
  expect([outcome.status, outcome.error, trace.steps.length]).toEqual(['partial', expect.stringContaining('1 KiB'), 1]);
});

it('refuses a huge program unread, and takes the costliest that fits', async () => {
  const { check } = openToy({ check: (program) => ({ diagnostics: [], program }) });
  const nested = (count) => Array(count).fill(JSON.parse('['.repeat(60) + ']'.repeat(60)));
  const unread = Object.defineProperty({}, 'toJSON', { value: () => expect.unreachable() });
  expect((await check([unread, ...nested(8000)])).error.kind).toBe('bounds_exceeded');
  expect([(await check(nested(541))).valid, (await check(nested(542))).error.kind]).toEqual([true, 'bounds_exceeded']);
});

it('bounds the requests that wait', async () => {
  const { passed, open } = gate();
  const run = () => passed.then(() => ({ outcome: SUCCESS }));
  const toy = openToy({ run, bind: () => [] }, { limits: { waitingBytes: 50_000 } });
  const send = () => Promise.all(Array.from({ length: 4 }, () => toy.run({ ops: [], input: 'x'.repeat(10_000) })));
  const answers = send();
  open();
  const expected = ['success', 'success', 'success', 'bounds_exceeded'];
  expect([(await answers).map(statusOf), (await send()).map(statusOf)]).toEqual([expected, expected]);
});

it('ends a page of the catalog early when its entries are large', async () => {
  const { list, state } = openToy();
  for (const entry of state.entries) entry.description = 'x'.repeat(300_000);
  const { items, next_cursor } = await list();
  expect([items.length, typeof next_cursor]).toEqual([1, 'string']);
});
