import { expect, test } from 'vitest';
import { findBreaches } from '../../../src/playground/drawer/breaches.ts';
import { summarize } from '../../../src/playground/drawer/WireSheet.tsx';
import { exportWire, foldTyping, WIRE_LIMITS, WireRecorder } from '../../../src/playground/session/wire-log.ts';
import { rig } from '../rig.ts';

/** A tool whose name ends in ! is called by hand. */
function logOf(tools, padding = '') {
  const log = new WireRecorder();
  log.typingTool = 'validate_flow';
  const tap = log.tap();
  tap.sent('{"id":0,"method":"initialize"}');
  tap.sent('{"method":"notifications/initialized"}');
  tools.forEach((given, index) => {
    const name = given.replace('!', '');
    if (name !== given) log.expectByHand(name);
    tap.sent(JSON.stringify({ id: index + 1, method: 'tools/call', params: { name } }));
    tap.received(JSON.stringify({ id: index + 1, result: { padding } }));
  });
  return log;
}

test('the log starts at initialize, and exports each message as it passed', async () => {
  const { wire } = await rig();
  const lines = exportWire(wire.exchanges.value).trimEnd().split('\n').map(JSON.parse);
  expect(lines.slice(0, 3)).toMatchObject([
    { jsonrpc: '2.0', method: 'initialize', id: 1 },
    { jsonrpc: '2.0', id: 1, result: { instructions: expect.stringContaining('Pilotage') } },
    { method: 'notifications/initialized' },
  ]);
  expect(lines.filter((line) => 'result' in line)).toHaveLength(
    lines.filter((line) => line.method && 'id' in line).length,
  );
});

test('a burst of validations folds into its last', () => {
  const log = logOf(['validate_flow', 'validate_flow', 'validate_flow', 'run_flow', 'validate_flow']);
  const rows = foldTyping(log.exchanges.value).slice(2);
  expect(rows.map(({ exchange, superseded }) => [exchange.number, superseded.length])).toEqual([
    [5, 2],
    [6, 0],
    [7, 0],
  ]);
});

test('typing never pushes anything else out', () => {
  const log = logOf(['run_flow', ...Array(2000).fill('validate_flow')]);
  expect(log.exchanges.value[2].tool).toBe('run_flow');
  expect(log.dropped.value).toBe(2000 - WIRE_LIMITS.superseded - 1);
});

test.each([
  ['number', Array(1100).fill('world_status'), '', WIRE_LIMITS.exchanges],
  ['size', Array(12).fill('world_status'), 'x'.repeat(WIRE_LIMITS.characters / 4), 5],
])('past its limit in %s the log drops the oldest, but not the handshake', (_, tools, padding, kept) => {
  const exchanges = logOf(tools, padding).exchanges.value;
  expect(exchanges).toHaveLength(kept);
  expect([exchanges[0].method, exchanges.at(-1).number]).toEqual(['initialize', tools.length + 2]);
});

test('a call by hand is neither folded among validations, nor pushed out by what follows it', () => {
  const typed = logOf(['validate_flow', 'validate_flow!', 'validate_flow']);
  expect(
    foldTyping(typed.exchanges.value)
      .slice(2)
      .map(({ superseded }) => superseded),
  ).toEqual([[], [], []]);
  const long = logOf(['world_advance!', ...Array(1100).fill('trace_run')]);
  const huge = logOf(['world_advance!', 'world_status'], 'x'.repeat(WIRE_LIMITS.characters));
  for (const log of [long, huge]) expect(log.exchanges.value[2].tool).toBe('world_advance');
});

test('the log of a whole loop breaks no rule, and one altered answer is marked with its rule', async () => {
  const pg = await rig();
  await pg.run();
  await pg.openExample('typo');
  expect(await findBreaches(pg.wire.exchanges.value)).toEqual(new Map());
  const altered = pg.wire.exchanges.value.map((it) => ({
    ...it,
    received: it.received?.replace(/valid(\\?)":false/g, 'valid$1":true'),
  }));
  const breaches = (await findBreaches(altered)).get(pg.sent('validate_flow').at(-1).number);
  expect(breaches.map(({ id }) => id)).toContain('validity-rule');
});

test('each line says by which channel its exchange ended', async () => {
  const pg = await rig();
  const endOf = async (name, args) => {
    await pg.runner.call(name, args);
    return summarize(pg.sent(name).at(-1)).text;
  };
  expect(await endOf('no_such_tool')).toBe('JSON-RPC -32602');
  expect(await endOf('trace_run', { run_id: 'none' })).toBe('not_found');
  expect(await endOf('validate_flow', { flow: {} })).toBe('invalid');
  expect(await endOf('run_flow', { flow: pg.validation.latest.value.program, mode: 'immediate' })).toBe('success');
});
