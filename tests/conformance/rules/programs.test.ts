import { expect, test } from 'vitest';
import { builtInServers } from '../../../src/conformance/bindings/built-in.ts';
import { withFault } from '../../../src/conformance/faults/apply.ts';
import { answers, carrierError, hears, refusal, remove, set } from '../../../src/conformance/faults/edits.ts';
import { playScene } from '../../../src/conformance/faults/play-scene.ts';
import { runVectors } from '../../../src/conformance/harness.ts';
import { auditLog } from '../../../src/conformance/rules/audit.ts';

// The bugs that people write in validators, planners and tracers, each with the rule that names it.

const STEPS = '/trace/steps';
const PATH = '/diagnostics/0/path';
const SUCCESS = { ok: true, status: 'success', error: null };
const range = (...ends) => ({ start: { line: ends[0], column: ends[1] }, end: { line: ends[2], column: ends[3] } });
const statusIn = (log, id) => auditLog(log, [id]).get(id).status;
const statusOf = async (id, scene, ...changes) => statusIn((await playScene(scene, { changes })).log, id);
const finding = (path) => set('/diagnostics', [{ severity: 'warning', code: 'constraint', message: 'No.', path }]);

test.each([
  ['diagnostic-fields', 'an index that counts from 1', 'invalid', answers('validate', set(PATH, '/steps/1/device'))],
  ['diagnostic-fields', 'a step named by its id', 'invalid', answers('validate', set(PATH, '/steps/on/device'))],
  ['diagnostic-fields', 'a line beyond the text', 'queryTwice', answers('validate', finding(range(3, 1, 3, 2)))],
  ['diagnostic-fields', 'a column beyond the line', 'queryTwice', answers('validate', finding(range(1, 1, 1, 40)))],
  ['diagnostic-fields', 'a range that runs backwards', 'queryTwice', answers('validate', finding(range(1, 5, 1, 2)))],
  ['diagnostic-fields', 'a pointer into a text', 'queryTwice', answers('validate', finding(''))],
  ['execute-revalidates', 'other errors than validate gave', 'invalidRun', answers('execute', set(PATH, ''))],
  [
    'execute-revalidates',
    'a refusal with no error',
    'run',
    answers('execute', set('/outcome/status', 'validation_error')),
  ],
  [
    'plan-fields',
    'the level of the first step',
    'valid',
    answers('validate', { copy: '/plan/steps/0/risk', to: '/plan/max_risk' }),
  ],
  ['plan-fields', 'a step with no id', 'valid', answers('validate', remove('/plan/steps/0/id'))],
  ['plan-step-fields', 'a missing hint', 'valid', answers('validate', remove('/plan/steps/0/risk_hints/openWorld'))],
  [
    'plan-control-flow-steps',
    'a branch that calls',
    'branch',
    answers('validate', remove('/plan/steps/*/arm'), set('/plan/steps/0/calls', 'if')),
  ],
  ['trace-flat-order', 'a lost iteration', 'loop', answers('execute', remove(`${STEPS}/2`))],
  ['trace-flat-order', 'a summary that lacks a step', 'fetchedSummary', answers('trace', remove(`${STEPS}/0`))],
  [
    'decision-shape',
    'a loop in words of its own',
    'loop',
    answers('execute', set(`${STEPS}/0/decisions/0/took`, 'next')),
  ],
  [
    'trace-step-identity',
    'a prefix that is no step',
    'run',
    answers('execute', set(`${STEPS}/-`, { id: 'flow.x/on', outcome: SUCCESS })),
  ],
  ['text-content', 'an empty text', 'valid', answers('validate', set('^/result/content/0/text', ''))],
  ['text-content', 'another verdict', 'valid', answers('validate', set('^/result/content/0/text', '{"valid":false}'))],
])('%s is broken by %s', async (id, _, scene, change) => {
  expect(await statusOf(id, scene)).not.toBe('failed');
  expect(await statusOf(id, scene, change)).toBe('failed');
});

test.each(['/steps/0/with', '/steps/0/with/percent', ''])('the path "%s" may name what is missing', async (path) => {
  expect(await statusOf('diagnostic-fields', 'invalid', answers('validate', set(PATH, path)))).toBe('passed');
});

test('silence after a text that is not JSON is a fault, if the Server is still there', async () => {
  const { log } = await playScene('junk');
  const silent = log.map((it) =>
    typeof it.request === 'string' ? { ...it, response: undefined, byTester: true } : it,
  );
  expect(statusIn(silent, 'carrier-error-mapping')).toBe('failed');
  expect(statusIn(silent.slice(0, -1), 'carrier-error-mapping')).not.toBe('failed');
});

test('the error for a Run that cannot be returned must not repeat its id', async () => {
  const echo = (id) => ({ ...answers('trace', set('/error/message', `No Run ${id}.`)), when: { '/run_id': id } });
  const { log } = await playScene('discarded');
  const ids = log.slice(-2).map(({ request }) => request.params.arguments.run_id);
  expect(await statusOf('fetch-indistinguishable', 'discarded', ...ids.map(echo))).toBe('failed');
});

test('a Server with every sub-feature has nothing to reject', async () => {
  const all = {
    guides: { topic_fetch: true },
    catalog: { search: true, changed_since: true },
    execute: { test_run: true, idempotency: true },
    trace_fetch: { narrate: true },
  };
  const changes = [answers('initialize', remove('/_meta')), answers('discover', set('/languages/0/capabilities', all))];
  expect(await statusOf('undeclared-feature-rejected', 'opening', ...changes)).toBe('not-applicable');
});

/** A bug that shows only for the requests whose arguments `isHit` picks. */
const when = (isHit, change) => (wire) => ({
  ...wire,
  exchange(text) {
    const args = text.endsWith('}') ? JSON.parse(text).params?.arguments : undefined;
    return (args && isHit(args) ? withFault({ changes: [change] })(wire) : wire).exchange(text);
  },
});
const always = (change) => withFault({ changes: [change] });
const rewritesPaths = (from, to) =>
  always(answers('validate', (body) => body.diagnostics?.forEach((it) => (it.path = it.path.replace(from, to)))));
const hasNullStep = ({ flow }) => Array.isArray(flow?.steps) && JSON.stringify(flow.steps).includes('null');
const dropsEmpty = (body) => body.trace?.steps.forEach((step) => step.output === 0 && delete step.output);

test.each([
  ['diagnostic-fields', 'does not escape a slash', 'harborview', rewritesPaths('~1', '/')],
  ['diagnostic-fields', 'escapes in the wrong order', 'harborview', rewritesPaths('~1', '~01')],
  [
    'program-faults-are-diagnostics',
    'crashes on null',
    'harborview',
    when(hasNullStep, refusal('validate', 'internal', 'TypeError')),
  ],
  [
    'request-error-shape',
    'lets its SDK report a crash',
    'harborview',
    when(hasNullStep, answers('validate', ...carrierError(-32603, 'TypeError'))),
  ],
  [
    'context-undeclared-rejected',
    'takes a falsy context for none',
    'harborview',
    when(({ context }) => context === 0, hears('validate', remove('/context'))),
  ],
  [
    'context-required',
    'has another code for a context of the wrong type',
    'logbook',
    when(({ context }) => context?.day === 7, answers('validate', set('/diagnostics/0/code', 'constraint'))),
  ],
  [
    'context-required',
    'has another code in a Run',
    'logbook',
    always(answers('execute', set('/diagnostics/code=context_binding/code', 'constraint'))),
  ],
  [
    'promoted-input-checked',
    'takes true for a number',
    'harborview',
    when(({ input }) => input?.percent === true, hears('execute', set('/input/percent', 1))),
  ],
  [
    'promoted-input-checked',
    'checks no input that is left out',
    'harborview',
    when((args) => args.program_ref && !args.input, hears('execute', set('/input', { percent: 1 }))),
  ],
  [
    'trace-step-output',
    'drops a zero',
    'harborview',
    when(({ input }) => input?.percent === 0, answers('execute', set(`${STEPS}/1/output`, 0), dropsEmpty)),
  ],
  [
    'trace-names-calls',
    'names no calls in a summary',
    'logbook',
    when(({ trace_level }) => trace_level === 'summary', answers('execute', remove(`${STEPS}/*/calls`))),
  ],
])('%s is broken by a Server that %s', async (id, _, name, wrap) => {
  const server = builtInServers()[name];
  const servers = [{ ...server, connect: () => wrap(server.connect()) }];
  const { requirements } = await runVectors({ servers, vectors: [], rules: [id] });
  expect(requirements.find((rule) => rule.id === id).status).toBe('failed');
});
