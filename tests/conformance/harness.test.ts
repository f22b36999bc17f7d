import { describe, expect, test } from 'vitest';
import { answers, hears } from '../../src/conformance/faults/edits.ts';
import { assertBinding, BINDINGS, builtInTargets, definitionTarget } from '../../src/conformance/index.ts';
import { runVectors, expectationsOf, UnreachableError, vectorById, VECTORS } from '../../src/conformance/index.ts';
import { harborview } from '../../src/engines/harborview/index.ts';
import { logbook } from '../../src/engines/logbook/index.ts';
import { portPair, portCarrier } from '../../src/mcp/index.ts';
import { faulty } from './faulty.ts';

const [HARBORVIEW, LOGBOOK] = builtInTargets().servers;

async function runOne(vector, target = HARBORVIEW) {
  const vectors = [typeof vector === 'string' ? vectorById(vector) : vector];
  return (await runVectors({ servers: [target], vectors })).results[0];
}

const rebound = (change, target = HARBORVIEW) => ({ ...target, binding: { ...target.binding, ...change } });

test('our servers and our Host pass all 54 in any order, with a verdict for each statement', async () => {
  const { summary, results } = await runVectors({ ...builtInTargets(), vectors: VECTORS.toReversed() });
  expect(summary).toEqual({ total: 54, passed: 54, failed: 0, skipped: 0 });
  for (const { id, trials } of results) {
    for (const { assertions, exchanges } of trials) {
      expect(assertions).toEqual(expectationsOf(vectorById(id)).map((it) => ({ ...it, verdict: 'PASS' })));
      expect(exchanges.map(({ role }) => role)).toContain('action');
    }
  }
});

test('a check sends the arguments that its vector lists, as often as it says', async () => {
  const { results } = await runVectors({ servers: builtInTargets().servers, rules: [] });
  for (const { id, trials } of results.filter(({ verdict }) => verdict === 'PASS')) {
    const { action } = vectorById(id);
    const actions = trials[0].exchanges.filter(({ role }) => role === 'action');
    if (typeof action.repeat !== 'string') expect(actions, id).toHaveLength(action.repeat ?? 1);
    if (action.operation === 'raw_tools_call') continue;
    const { reserved_status: status, reserved_code: code } = vectorById(id).expected;
    const answer = actions.at(-1).response.result?.structuredContent;
    if (status) expect(answer.outcome.status, id).toBe(status);
    if (code) expect(answer.diagnostics, id).toContainEqual(expect.objectContaining({ code }));
    const sent = actions.at(-1).request.params?.arguments ?? {};
    for (const [name, value] of Object.entries(action.arguments ?? {})) {
      if (name === 'program') expect(sent.flow ?? sent.query ?? sent.word, id).toBeDefined();
      else if (!String(value).startsWith('<')) expect(sent[name], id).toEqual(value);
      else if (name !== 'input') expect(sent, id).toHaveProperty(name);
    }
  }
});

test('every Session is closed, after a failure too, and no two vectors share one', async () => {
  let [opened, open, most] = [0, 0, 0];
  const counted = (connect) => () => {
    const wire = connect();
    opened++;
    most = Math.max(most, ++open);
    return { ...wire, close: () => wire.close().then(() => open--) };
  };
  const failing = rebound({ state: () => Promise.reject(new Error('No database.')) });
  const target = { ...failing, connect: counted(failing.connect), connectAsOther: counted(failing.connectAsOther) };
  const { summary } = await runVectors({ servers: [target] });
  expect(summary.failed).toBeGreaterThan(0);
  expect(opened).toBeGreaterThan(summary.passed + summary.failed);
  expect({ open, most }).toEqual({ open: 0, most: 2 });
});

describe('a check cannot drift from the file', () => {
  const vector = vectorById('EXECUTE-TRACE-NONE-G');
  const listing = (assertions) => ({ ...vector, expected: { ...vector.expected, assertions } });

  test('an assertion that it does not judge fails', async () => {
    const result = await runOne(listing([...vector.expected.assertions, 'The moon is full.']));
    expect(result).toMatchObject({ verdict: 'FAIL', reason: 'Not checked: The moon is full.' });
  });

  test('judging an assertion that is not listed fails', async () => {
    const result = await runOne(listing(vector.expected.assertions.slice(0, -1)));
    expect(result).toMatchObject({
      verdict: 'FAIL',
      reason: expect.stringContaining('"no-trace", which the vector does not list'),
    });
  });

  test('the structured expectations are those of the file', async () => {
    const unknownId = vectorById('LEARN-UNKNOWN-ID-B');
    const result = await runOne({ ...unknownId, expected: { ...unknownId.expected, error_kind: 'unsupported' } });
    expect(result.trials[0].assertions.at(-1)).toMatchObject({ expected: '"unsupported"', actual: 'not_found' });
  });
});

test('one fault does not keep the other assertions from being judged', async () => {
  const target = faulty(
    HARBORVIEW,
    answers('execute', (body) => delete body.run_id),
  );
  const { trials } = await runOne('EXECUTE-GUARD-B', target);
  expect(trials[0].assertions.map(({ verdict }) => verdict).join(' ')).toBe('PASS FAIL PASS PASS FAIL PASS');
});

test('of two long values, the first difference is reported', async () => {
  const target = faulty(
    HARBORVIEW,
    answers('trace', ({ trace }) => (trace.steps[1].calls = 'light.attic')),
  );
  const { trials } = await runOne('TRACE-FETCH-RETAINED-G', target);
  expect(trials[0].assertions[2]).toMatchObject({ expected: '"light.lobby" at /steps/1/calls', actual: 'light.attic' });
});

describe('a SKIP has its reason', () => {
  const withoutMeta = answers('initialize', (result) => delete result._meta);
  const lasting = answers('discover', ({ languages }) => (languages[0].retention = 'P7D'));
  const oneCaller = faulty({ ...HARBORVIEW, connectAsOther: undefined }, lasting);
  const knownCaller = definitionTarget(harborview, { binding: BINDINGS.harborview, caller: { id: 'me', roles: [] } });
  const idleHook = rebound({ changeEntry: async () => undefined });
  const inventedEntry = rebound({ hidden: { id: 'ghosts', nearMiss: { program: '' } } }, LOGBOOK);

  test.each([
    ['LOOKUP-UNKNOWN-BASELINE-B', HARBORVIEW, 'buildingflow/1 does not declare catalog.changed_since.'],
    ['EXECUTE-TEST-RUN-UNDECLARED-B', HARBORVIEW, 'buildingflow/1 declares execute.test_run, and the vector tests'],
    ['EXECUTE-ENGINE-ERROR-B', HARBORVIEW, 'The binding "harborview" has no programs.failsCleanly.'],
    ['EXECUTE-GUARD-B', rebound({ state: undefined }), 'The binding "harborview" has no state hook.'],
    ['VALIDATE-GOOD-G', definitionTarget(logbook), 'It needs a binding for logquery/1.'],
    ['VALIDATE-GOOD-G', rebound({ context: undefined }, LOGBOOK), 'The binding "logbook" has no context.'],
    ['CLIENT-GATE-DESTRUCTIVE-B', HARBORVIEW, 'It tests a Client'],
    ['DISCOVER-INITMETA-G', faulty(HARBORVIEW, withoutMeta), 'which is optional'],
    ['TRACE-FETCH-INDISTINGUISHABLE-B', oneCaller, 'has no otherCaller'],
    ['TRACE-FETCH-INDISTINGUISHABLE-B', knownCaller, 'has no otherCaller'],
    ['TRACE-ZERO-ITERATION-LOOP-G', LOGBOOK, 'logquery/1 has no loops.'],
    ['EXECUTE-PROMOTION-DRIFT-B', LOGBOOK, 'logquery/1 has no promoted programs.'],
    ['CATALOG-VERSION-BUMPS-G', idleHook, 'changed nothing'],
    ['AUTHZ-INVISIBLE-ENTRY-B', inventedEntry, 'may not exist'],
  ])('%s', async (id, target, reason) => {
    expect(await runOne(id, target)).toMatchObject({ verdict: 'SKIP', reason: expect.stringContaining(reason) });
  });
});

describe('a conforming server that differs from ours does not fail', () => {
  const { programs } = BINDINGS.harborview;
  const verdictOn = async (id, ...changes) => (await runOne(id, faulty(HARBORVIEW, ...changes))).verdict;
  const unbounded = rebound({ programs: { ...programs, pathological: { program: programs.pathological.program } } });

  test('if it blames the whole document for a reserved character', async () => {
    const adapted = answers('validate', ({ diagnostics }) => diagnostics.forEach((it) => (it.path = '')));
    expect(await verdictOn('VALIDATE-RESERVED-CHARS-B', adapted)).toBe('PASS');
  });

  test('if its own bound is an hour', async () => {
    let ms = 0;
    const slow = answers('validate', () => (ms += 3_600_000));
    const vectors = [vectorById('VALIDATE-BOUNDS-B')];
    const { summary } = await runVectors({ servers: [faulty(unbounded, slow)], vectors, now: () => ms });
    expect(summary.passed).toBe(1);
  });

  test('if the harness stops waiting before that bound', async () => {
    const patient = (wire) => ({
      ...wire,
      exchange: (text) => (text.includes('"deep"') ? silent.exchange(text) : wire.exchange(text)),
    });
    const silent = portCarrier(portPair()[0], 1);
    const result = await runOne('VALIDATE-BOUNDS-B', { ...unbounded, connect: () => patient(unbounded.connect()) });
    expect(result).toMatchObject({ verdict: 'SKIP', reason: expect.stringContaining('longer timeout') });
  });

  test('if its inline manifest is older in what no Client acts on', async () => {
    const retitled = answers('discover', ({ languages }) => (languages[0].title = 'Flows'));
    expect(await verdictOn('DISCOVER-INITMETA-G', retitled)).toBe('PASS');
  });

  test('if it expands a sub-program before the first step', async () => {
    const expanded = answers('execute', ({ trace }) => trace.steps.unshift({ ...trace.steps[0], id: 'light_on/in' }));
    expect(await verdictOn('TRACE-PARTIAL-B', expanded)).toBe('PASS');
  });

  test('if it records a Run at the level that was asked for', async () => {
    let level;
    const asAsked = [
      hears('execute', (args) => (level = args.trace_level)),
      hears('trace', (args) => (args.trace_level ??= level)),
    ];
    expect(await verdictOn('TRACE-FETCH-RETAINED-G', ...asAsked)).toBe('PASS');
  });

  test('if its programs take no input, so that another program makes the conflict', async () => {
    const inputless = rebound({ programs: { ...programs, valid: { ...programs.valid, otherInput: undefined } } });
    expect((await runOne('EXECUTE-IDEMPOTENT-CONFLICT-B', inputless)).verdict).toBe('PASS');
  });
});

test('a hook that throws fails its vector with the cause', async () => {
  const result = await runOne('EXECUTE-INPUT-BINDING-B', rebound({ promote: (server) => server.call('promote') }));
  expect(result).toMatchObject({ verdict: 'FAIL', reason: expect.stringContaining('The binding called promote') });
});

test('a native validator shows constraint in its guide', async () => {
  const native = rebound({ programs: { ...BINDINGS.harborview.programs, unclassifiable: 'native' } });
  const unlisted = answers('learn', ({ guide }) => guide && (guide.body = guide.body.replaceAll('constraint', '')));
  expect((await runOne('VALIDATE-CONSTRAINT-FALLBACK-B', native)).verdict).toBe('PASS');
  expect((await runOne('VALIDATE-CONSTRAINT-FALLBACK-B', faulty(native, unlisted))).verdict).toBe('FAIL');
});

test('an invalid manifest fails its vector, and skips those that depend on it', async () => {
  const target = faulty(
    HARBORVIEW,
    answers('discover', (body) => delete body.languages[0].title),
  );
  const { results } = await runVectors({ servers: [target] });
  const verdictOf = (id) => results.find((result) => result.id === id).verdict;
  expect(['PIL-DISCOVER-MANIFEST-G', 'PIL-LEARN-INDEX-G', 'PIL-CARRIER-MALFORMED-B'].map(verdictOf)).toEqual([
    'FAIL',
    'SKIP',
    'PASS',
  ]);
});

test('a higher major version is not tested', async () => {
  const target = faulty(
    HARBORVIEW,
    answers('discover', (body) => (body.pilotage = '2.0')),
  );
  await expect(runVectors({ servers: [target] })).rejects.toThrow(UnreachableError);
});

test('each Language of a server is tried, and the binding serves its own', async () => {
  const both = { name: 'both', version: '1', open: (caller) => [logbook, harborview].flatMap((it) => it.open(caller)) };
  const { results, summary } = await runVectors({
    servers: [definitionTarget(both, { binding: BINDINGS.harborview })],
  });
  const subjects = (id) => results.find((result) => result.id === id).trials.map(({ subject }) => subject);
  expect(summary.failed).toBe(0);
  expect(subjects('PIL-LEARN-INDEX-G')).toEqual(['both (logquery/1)', 'both (buildingflow/1)']);
  expect(subjects('PIL-VALIDATE-GOOD-G')).toEqual(['both (buildingflow/1)']);
});

test.each([
  [undefined, 'A binding is an object'],
  [{ name: 'x' }, 'language is missing.'],
  [{ name: 'x', language: 'a/1', progams: {} }, 'progams is not part of a binding. Did you mean "programs"?'],
  [{ name: 'x', language: 'a/1', programs: { invalid: 'text' } }, 'programs.invalid must be { program }.'],
  [{ name: 'x', language: 'a/1', programs: { valid: { program: 1 } } }, 'programs.valid must be { program, steps'],
  [{ name: 'x', language: 'a/1', state: {} }, 'state must be a function.'],
])('a faulty binding is told why: %j', (binding, message) => {
  expect(() => assertBinding(binding)).toThrow(message);
});
