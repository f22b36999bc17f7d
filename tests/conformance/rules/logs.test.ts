import { build } from 'esbuild';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { builtInServers } from '../../../src/conformance/bindings/built-in.ts';
import { playScene } from '../../../src/conformance/faults/play-scene.ts';
import { auditLog } from '../../../src/conformance/rules/audit.ts';
import { breachesIn } from '../../../src/conformance/rules/breaches.ts';
import { groupBy } from '../../../src/conformance/reading/messages.ts';
import { tour } from '../../../src/conformance/judging/server-tour.ts';
import { LOG_FAULTS } from '../../../src/conformance/rules/faults.ts';
import { isMandatory } from '../../../src/conformance/rules/requirements.ts';
import { Tester } from '../../../src/conformance/tester.ts';
import { seededHex } from '../../../src/protocol/random.ts';
import { kitchen } from './kitchen.ts';

const tours = {};
beforeAll(async () => {
  const randomHex = seededHex('logs');
  const { harborview, logbook } = builtInServers({ randomHex });
  for (const [name, target] of Object.entries({ harborview, logbook, kitchen: kitchen() })) {
    const tester = await Tester.of(target, { randomHex, now: () => 0 });
    await tour(tester);
    tours[name] = tester.log;
  }
});

const broken = (log) =>
  [...breachesIn(log).values()]
    .flat()
    .filter(isMandatory)
    .map(({ id, evidence }) => `${id}: ${evidence}`);
const statusOf = (log, id) => auditLog(log, [id]).get(id).status;
const unlabelled = (log) => log.map(({ session, ...exchange }) => exchange);

test('the search for breaches loads no probe, fault, engine, MCP SDK or sentence of a passed check', async () => {
  const { metafile } = await build({
    entryPoints: ['src/conformance/rules/breaches.ts'],
    bundle: true,
    write: false,
    metafile: true,
  });
  const isPure =
    /^src\/(protocol\/|conformance\/(reading\/|judging\/(check|pattern|foreign-schema|comparison)|rules\/(.*checks|breaches|log|requirements|rows)\.ts))|^schemas\/|@cfworker/;
  expect(Object.keys(metafile.inputs).filter((file) => !isPure.test(file))).toEqual([]);
});

test('an empty log is evidence of nothing', () => {
  expect(new Set([...auditLog([]).values()].map(({ status }) => status))).toEqual(new Set(['not-tested']));
});

test('a plain MCP server is held to no rule of Pilotage', () => {
  const exchange = (id, method, result, params) => ({
    request: { jsonrpc: '2.0', id, method, params },
    response: { jsonrpc: '2.0', id, result },
  });
  const log = [
    exchange(1, 'initialize', { capabilities: {}, serverInfo: { name: 'plain' } }, { capabilities: {} }),
    exchange(2, 'tools/list', { tools: [{ name: 'validate_flow', inputSchema: {} }] }),
    exchange(3, 'tools/call', { content: [] }, { name: 'validate_flow' }),
  ];
  expect([...auditLog(log)].filter(([, { status }]) => status !== 'not-tested')).toEqual([]);
});

test.each(['harborview', 'logbook', 'kitchen'])(
  'an honest log of %s breaks nothing, wherever it starts and whatever it has lost',
  (name) => {
    const log = tours[name];
    const cut = fc.record({
      start: fc.nat(log.length),
      lost: fc.uniqueArray(fc.nat(log.length), { maxLength: 40, size: 'max' }),
      unanswered: fc.uniqueArray(fc.nat(log.length)),
    });
    fc.assert(
      fc.property(cut, fc.boolean(), ({ start, lost, unanswered }, isFromTop) => {
        const rest = log.flatMap((exchange, index) => {
          if ((!isFromTop && index < start) || lost.includes(index)) return [];
          return unanswered.includes(index) ? { ...exchange, response: undefined } : exchange;
        });
        expect(broken(rest)).toEqual([]);
      }),
      { seed: 14, numRuns: 12, endOnFailure: true },
    );
  },
);

test('a Client is not blamed for what followed an answer that the log has lost', async () => {
  for (const scene of ['toolOnly', 'pages', 'summary']) {
    const { log } = await playScene(scene);
    for (const lost of log) {
      expect(broken(log.map((it) => (it === lost ? { ...it, response: undefined } : it))), scene).toEqual([]);
    }
  }
});

test('Sessions that go on at the same time break nothing', () => {
  const sessions = [
    ...groupBy(
      tours.harborview.concat(tours.logbook.map((it) => ({ ...it, session: `l${it.session}` }))),
      ({ session }) => session,
    ).values(),
  ];
  const longest = Math.max(...sessions.map(({ length }) => length));
  const shuffled = Array.from({ length: longest }, (_, turn) => sessions.flatMap((log) => log[turn] ?? [])).flat();
  expect(broken(shuffled)).toEqual([]);
});

test('several servers and Sessions in one unlabelled log are told apart', () => {
  expect(broken(unlabelled([...tours.harborview, ...tours.kitchen, ...tours.logbook]))).toEqual([]);
});

test('a breach is found in a log that has lost its opening', async () => {
  for (const id of ['validity-rule', 'outcome-fields', 'untaken-arms-absent', 'store-false-not-fetchable']) {
    const { log } = await playScene(LOG_FAULTS[id].scene, LOG_FAULTS[id]);
    expect(statusOf(log.slice(3), id), id).toBe('failed');
  }
});

test('what a tester sends is blamed on no Client', async () => {
  const { log } = await playScene('twoRunnables');
  expect(statusOf(log, 'exactly-one-runnable')).toBe('failed');
  expect(
    statusOf(
      log.map((exchange) => ({ ...exchange, byTester: true })),
      'exactly-one-runnable',
    ),
  ).toBe('not-tested');
});

test('a rule without evidence says what would reach it, or why it does not apply', async () => {
  const verdicts = auditLog((await playScene('opening')).log);
  expect(verdicts.get('untaken-arms-absent')).toMatchObject({ status: 'not-tested', hook: 'programs.branching' });
  expect(verdicts.get('unknown-baseline-error')).toMatchObject({
    status: 'not-applicable',
    evidence: 'No Language declares catalog.changed_since.',
  });
});

test('junk in any place of a message never makes a check throw', () => {
  let deep = [];
  for (let depth = 0; depth < 20_000; depth++) deep = [deep];
  const JUNK = [null, 7, '', '#/', '__proto__', 'x'.repeat(70_000), true, [], [null], {}, { toString: 1 }, deep];
  const spoil = (value, dice) => {
    if (dice() % 25 === 0) return JUNK[dice() % JUNK.length];
    if (typeof value !== 'object' || value === null) return value;
    return Array.isArray(value)
      ? value.map((item) => spoil(item, dice))
      : Object.fromEntries(Object.entries(value).map(([key, member]) => [key, spoil(member, dice)]));
  };
  let state = 14;
  const dice = () => (state = (state * 48271) % 2147483647);
  for (let round = 0; round < 6; round++) {
    for (const log of Object.values(tours)) {
      const spoilt = log.map((exchange) => ({
        ...exchange,
        request: spoil(exchange.request, dice),
        response: spoil(exchange.response, dice),
      }));
      expect(breachesIn([{}, { request: 'junk' }, ...spoilt]).size).toBeGreaterThan(0);
    }
  }
});

const KEY = 'io.github.jafarsa0/pilotage';
const hollow = (holder, name) => holder?.[name] !== undefined && (holder[name] = null);

test.each([
  ['manifest-consistency', ({ body }) => hollow(body.languages?.[0].loop, 'execute')],
  ['language-entry-fields', ({ body }) => delete body.languages?.[0].loop.execute],
  ['manifest-retrievable-first', ({ body }) => delete body.languages],
  ['initialize-meta-not-empty', ({ result }) => result.serverInfo && (result._meta = { [KEY]: { manifest: null } })],
  ['output-schema-declared', ({ result }) => hollow(result.tools?.[0], 'outputSchema')],
  ['core-guide-exists', ({ body }) => body.guides?.forEach((guide) => (guide.language = 'other/1'))],
  ['execute-trace-presence', ({ body }) => hollow(body, 'trace')],
  [
    'plan-when-valid',
    ({ body }) => body.plan && body.diagnostics.length > 0 && Object.assign(body, { valid: false, plan: undefined }),
  ],
  [
    'findings-are-not-errors',
    ({ result, body }) =>
      body.valid === false && Object.assign(result, { isError: true, structuredContent: { ...body, error: {} } }),
  ],
  [
    'program-faults-are-diagnostics',
    ({ result, body }) =>
      body.valid === false && Object.assign(result, { isError: true, structuredContent: undefined }),
  ],
])('%s is broken by an answer that only looks as if it kept the rule', (id, edit) => {
  const log = structuredClone(tours.harborview);
  for (const { response: { result } = {} } of log) if (result) edit({ result, body: result.structuredContent ?? {} });
  expect(statusOf(log, id)).toBe('failed');
});
