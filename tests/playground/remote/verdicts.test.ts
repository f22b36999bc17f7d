// What the stages say of a reader's own server, held against what that server has done and what the gate then does.
import { expect, onTestFinished, test, vi } from 'vitest';
import { openConnection } from '../../../src/mcp/client/client.ts';
import { serveInMemory } from '../../../src/mcp/index.ts';
import { HistorySheet } from '../../../src/playground/drawer/HistorySheet.tsx';
import { drawable } from '../../../src/playground/remote/drawable.ts';
import { ExecuteStage } from '../../../src/playground/stages/ExecuteStage.tsx';
import { TraceStage } from '../../../src/playground/stages/TraceStage.tsx';
import { ValidateStage } from '../../../src/playground/stages/ValidateStage.tsx';
import { awaitingVerdict } from '../../../src/playground/stages/verdicts.ts';
import { verdictOf } from '../../../src/playground/watch/call-facts.ts';
import { RISKY, SAFE, toyServer } from '../../support/toy.ts';
import { draw, rigOn } from '../rig.ts';

const LOOP = { validate: 'check', execute: 'run' };
const WRITES = { ...SAFE, readOnly: false };
const OK = { ok: true, status: 'success', error: null };
const LONG_RUN = { run_id: 'r', outcome: OK, trace: { steps: Array(2001).fill({ id: 'a', outcome: OK }) } };
const reply = (structuredContent) => ({ type: 'reply', isError: false, structuredContent });
const failure = (facts) => ({ type: 'carrier-error', message: 'It went wrong.', ...facts });

/** Connects to the toy server. `replies` replaces the answers of the tools that it names. */
async function connected({ capabilities, loop = LOOP, mayHearTwice = true, replies = {} } = {}) {
  const declared = { guides: true, catalog: true, validate: true, execute: true, ...capabilities };
  const plan = () => ({ steps: [] });
  const { definition, state } = toyServer({ declaration: { capabilities: declared, loop }, plan });
  state.entries.push({ id: 'add', kind: 'op', name: 'Add', risk: 'write', risk_hints: WRITES });
  const real = await openConnection(serveInMemory(definition));
  onTestFinished(() => real.close());
  const callTool = async (name, ...rest) => drawable(replies[name] ?? (await real.callTool(name, ...rest)));
  const connect = async () => ({ ...real, callTool });
  const pg = await rigOn({ id: 'theirs', title: 'Theirs', isRemote: true, mayHearTwice, connect });
  pg.renew();
  await pg.ready();
  return pg;
}

/** Types a program, and skips the pause before its validation. */
async function write(pg, program, rest) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  pg.workspace.edit({ text: JSON.stringify(program), ...rest });
  await vi.advanceTimersByTimeAsync(400);
  vi.useRealTimers();
  await pg.ready();
}

const understated = { steps: [{ id: 'a', risk: 'risky', risk_hints: RISKY }], max_risk: 'safe', max_risk_hints: SAFE };

test.each([
  ['writes with no key', true, {}],
  ['only reads', false, { program: ['read'] }],
  ['gets a key from the page', false, { capabilities: { execute: { idempotency: true } } }],
  ['goes through the relay', false, { mayHearTwice: false }],
  ['is a test run', false, { capabilities: { execute: { test_run: true } }, options: { test_run: true } }],
  ['the user has let run twice', false, { acceptsRepeats: true }],
  [
    'has a step that is riskier than its plan admits',
    true,
    { capabilities: { plan: true }, replies: { check: reply({ valid: true, diagnostics: [], plan: understated }) } },
  ],
])('Execute foresees the gate for a program that %s', async (_, asks, given) => {
  const { program = ['add'], options = {}, acceptsRepeats = false, ...server } = given;
  const pg = await connected(server);
  pg.runner.acceptsRepeats.value = acceptsRepeats;
  await write(pg, program, { options });
  expect(awaitingVerdict(pg.session.value).text).toBe(asks ? 'Will ask for your approval' : 'Ready to run');
  expect((await pg.answering(pg.run, true)).asked).toHaveLength(asks ? 1 : 0);
});

const FAILURES = [
  ['too long to draw', 'Unusable answer', reply(LONG_RUN)],
  ['of the wrong shape', 'Unusable answer', reply({})],
  ['too large to read', 'Unusable answer', failure({ reason: 'too-large' })],
  ['a JSON-RPC error', 'Unusable answer', failure({ code: -32603 })],
  ['late', 'No answer', failure({ reason: 'timeout' })],
  ['cut off', 'No answer', failure({ reason: 'connection' })],
  ['missed by the relay', 'No answer', failure({ status: 502 })],
];

test.each(FAILURES)('a Run whose answer is %s is shown as "%s"', async (_, words, run) => {
  const pg = await connected({ replies: { run } });
  await write(pg, ['read']);
  await pg.run();
  for (const Part of [ExecuteStage, HistorySheet]) expect(draw(pg, Part)).toContain(`${words}. It may have`);
  const screen = [ExecuteStage, TraceStage, HistorySheet].map((Part) => draw(pg, Part)).join();
  expect(/No answer|None came|may have run|whether it ran/.test(screen)).toBe(words === 'No answer');
});

test.each(FAILURES)('a validation whose answer is %s is shown as "%s"', async (_, words, check) => {
  const pg = await connected({ replies: { check } });
  await write(pg, ['read']);
  expect(draw(pg, ValidateStage)).toContain(`Validate ${words}`);
  await pg.run();
  expect(draw(pg, ValidateStage)).toContain(`Validate ${words}`);
  expect(draw(pg, ExecuteStage).includes('no answer')).toBe(words === 'No answer');
});

test.each(FAILURES)('a trace that is fetched by hand and is %s is reported as "%s"', async (_, words, failed) => {
  const replies = {};
  const pg = await connected({ capabilities: { trace_fetch: true }, loop: { ...LOOP, trace: 'trace' }, replies });
  await write(pg, ['read']);
  await pg.run();
  expect(await pg.runner.fetchTrace(pg.history.shown.value, 'full')).toBeUndefined();
  replies.trace = failed;
  expect(await pg.runner.fetchTrace(pg.history.shown.value, 'full')).toContain(words.toLowerCase());
});

test('a manifest that has become unusable is not taken for silence', async () => {
  const replies = {};
  const pg = await connected({ replies });
  await write(pg, ['read']);
  replies.pilotage_manifest = reply({});
  await pg.run();
  expect(draw(pg, ValidateStage)).toContain('Validate Unusable answer');
  expect(pg.runner.blocked.value).toBe('Not run: the server gave an unusable answer');
});

test.each([
  [LONG_RUN, 'Unusable answer. It may have had effects'],
  [undefined, 'No answer. It may have run'],
])('the same holds for the Run of an agent that is watched (%#)', (response, text) => {
  const call = { tool: 'run', arguments: {}, state: 'answered', attempts: [{ request: {}, response }] };
  expect(verdictOf(call, { server: 'theirs' }).text).toBe(text);
});
