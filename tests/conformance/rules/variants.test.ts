import { expect, test } from 'vitest';
import { builtInServers } from '../../../src/conformance/bindings/built-in.ts';
import { withFault } from '../../../src/conformance/faults/apply.ts';
import { answers, hears, refusal, remove, secondTime, set } from '../../../src/conformance/faults/edits.ts';
import { playScene } from '../../../src/conformance/faults/play-scene.ts';
import { META } from '../../../src/conformance/faults/scenes.ts';
import { runVectors } from '../../../src/conformance/harness.ts';
import { auditLog } from '../../../src/conformance/rules/audit.ts';

// Our own servers, bent in ways that the specification allows, and in ways that only just break it.

const STEPS = '/trace/steps';
const SUCCESS = { ok: true, status: 'success', error: null };

const logOf = async (scene, ...changes) => (await playScene(scene, { changes })).log;
const failedIn = (log) => [...auditLog(log)].filter(([, { status }]) => status === 'failed').map(([id]) => id);

async function probed(rule, ...changes) {
  const { logbook } = builtInServers();
  const wrap = withFault({ changes });
  const servers = [{ ...logbook, connect: () => wrap(logbook.connect()) }];
  const { requirements } = await runVectors({ servers, vectors: [], rules: [rule] });
  return requirements.find(({ id }) => id === rule).status;
}

test('a loop may sum up its decisions in a form of its own, and a branch may not', async () => {
  const summed = answers('execute', set(`${STEPS}/0/decisions`, [{ iterations: 2 }]));
  expect(failedIn(await logOf('loop', summed, answers('tools/list', set('/tools/*/outputSchema', {}))))).toEqual([]);
  expect(failedIn(await logOf('branch', summed))).toContain('decision-shape');
});

test('a plan may leave out a step that only reads, and no step with an effect', async () => {
  const catalog = await logOf('search', hears('lookup', remove('/q')));
  const omitting = async (id) =>
    failedIn([...catalog, ...(await logOf('run', answers('validate', remove(`/plan/steps/id=${id}`))))]);
  expect(await omitting('count')).toEqual([]);
  expect(await omitting('on')).toContain('trace-matches-plan');
  expect(await omitting('on')).not.toContain('no-unvalidated-operation');
});

test('each process may count its Runs from 1, unless they are to outlast it', async () => {
  const first = answers('execute', set('/run_id', '1'), set('/trace/run_id', '1'));
  const twice = async (...changes) =>
    failedIn([...(await logOf('run', ...changes)), ...(await logOf('run', ...changes))]);
  expect(await twice(first)).toEqual([]);
  expect(await twice(first, answers('discover', set('/languages/0/retention', 'P7D')))).toEqual(['trace-fields']);
  expect(failedIn(await logOf('queryTwice', first))).toEqual(['trace-fields']);
});

test('another Session may change the catalog between a validation and a Run', async () => {
  const [refused, accepted] = [await logOf('invalidRun'), await logOf('run')].map((log) => structuredClone(log));
  const run = refused.pop();
  delete run.request.params.arguments.expected_catalog_version;
  run.response = { ...accepted.at(-1).response, id: run.request.id };
  const repair = { session: 'other', request: { method: 'tools/call', params: { name: 'add_device' } } };
  expect(failedIn([...refused, run])).toContain('execute-revalidates');
  expect(failedIn([...refused, repair, run])).toEqual([]);
});

test('a refusal may repeat the id that was asked for, and say no more', async () => {
  const saying = (id, text) => ({ ...answers('lookup', set('/error/message', text)), when: { '/id': id } });
  const unknown = saying('conformance_no_such_name', 'No conformance_no_such_name.');
  expect(await probed('invisible-equals-nonexistent', unknown, saying('badges', 'No badges.'))).toBe('passed');
  expect(await probed('invisible-equals-nonexistent', unknown, saying('badges', 'No badges!'))).toBe('failed');
});

test.each([
  [
    'trace-matches-plan',
    'run',
    answers('execute', set(`${STEPS}/-`, { id: 'ghost', input: 0, output: 0, outcome: SUCCESS })),
  ],
  ['decision-shape', 'branch', answers('execute', set(`${STEPS}/0/decisions/0/at`, 'elsewhere'))],
  ['decision-shape', 'loop', answers('execute', remove(`${STEPS}/0/decisions/*/because`))],
  ['diagnostic-fields', 'invalid', answers('validate', set('/diagnostics/0/path', '/flow/steps/0/device'))],
  ['catalog-drift-refusal', 'stale', refusal('execute', 'invalid_request', 'That token is old.')],
  ['catalog-entry-fields', 'pages', { ...answers('lookup', set('/items/0/id', 'doors')), nth: 3 }],
  ['program-declaration', 'opening', answers('tools/list', set(`/tools/name=run_flow${META}/argument`, 'program'))],
  ['truthful-declarations', 'afterDrift', secondTime(refusal('execute', 'invalid_request', 'No keys here.'))],
])('%s is broken by a small lie in the scene %s', async (id, scene, change) => {
  expect(failedIn(await logOf(scene))).not.toContain(id);
  expect(failedIn(await logOf(scene, change))).toContain(id);
});

test('a Run with the current token is not refused for drift', async () => {
  const drifting = await logOf('run', hears('execute', set('/expected_catalog_version', 'other')));
  const validation = structuredClone(drifting.at(-2));
  validation.request.id += 2;
  expect(failedIn(drifting)).toEqual([]);
  expect(failedIn([...drifting, validation])).toEqual(['reserved-statuses-exact']);
});
