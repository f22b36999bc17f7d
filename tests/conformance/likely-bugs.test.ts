import { describe, expect, test } from 'vitest';
import { builtInServers } from '../../src/conformance/bindings/built-in.ts';
import { runVectors } from '../../src/conformance/index.ts';
import { promiseOfNoEffects } from '../../src/conformance/reading/promises.ts';
import { canonicalJson } from '../../src/protocol/json.ts';
import { kitchen } from './rules/kitchen.ts';

// Each server here is an honest one behind a layer that does a part of its work, with one of the bugs that people write.

const body = (response) => response.result?.structuredContent ?? {};
const hasStarted = (response) =>
  /success|partial|error|burnt/.test(body(response).outcome?.status ?? '') && !body(response).diagnostics?.length;
const result = (structuredContent) => ({
  jsonrpc: '2.0',
  result: { content: [], structuredContent, isError: 'error' in structuredContent },
});
const refusal = (kind) => result({ error: { kind, message: 'No.' } });

/** Puts a handler before the tools whose names match. It gets the arguments, a way to call on, and who is calling. */
function layered(target, tools, handle) {
  let sessions = 0;
  const wrap = (connect, caller) => () => {
    const [wire, session] = [connect(), ++sessions];
    async function exchange(text, parsed) {
      const request = text.endsWith('}') ? JSON.parse(text) : {};
      if (!tools.test(request.params?.name ?? '')) return wire.exchange(text, parsed);
      const next = (args, name = request.params.name) => {
        const changed = { ...request, params: { ...request.params, name, arguments: args } };
        return wire.exchange(JSON.stringify(changed), changed);
      };
      return { ...(await handle(request.params.arguments, next, { caller, session })), id: request.id };
    }
    return { ...wire, exchange };
  };
  const other = target.connectAsOther && { connectAsOther: wrap(target.connectAsOther, 'other') };
  return { ...target, connect: wrap(target.connect, 'first'), ...other };
}

/** A server whose keys are kept by this layer, correctly unless a part is replaced. */
function keeping(parts = {}, target = builtInServers().harborview) {
  const {
    slot = (key, { session }) => `${session} ${key}`,
    identity = (args) => canonicalJson([args.flow, args.recipe, args.program_ref, args.input]),
    records = hasStarted,
    isKey = (key) => key !== undefined,
    locks = true,
    room = Infinity,
  } = parts;
  const keys = new Map();
  let queue = Promise.resolve();
  async function run({ idempotency_key: key, ...args }, next, who) {
    if (!isKey(key)) return next(args);
    const first = keys.get(slot(key, who));
    if (first) return first.identity === identity(args) ? first.response : refusal('idempotency_conflict');
    const response = await next(args);
    if (records(response, args)) keys.set(slot(key, who), { identity: identity(args), response });
    if (keys.size > room) keys.delete(keys.keys().next().value);
    return response;
  }
  return layered(target, /^(run_flow|cook)$/, (...call) =>
    locks ? (queue = queue.then(() => run(...call))) : run(...call),
  );
}

const running = (handle) => layered(builtInServers().harborview, /^run_flow$/, handle);
const identified = () => ({ ...kitchen(), isAnonymous: false });

async function verdict(id, target) {
  const { requirements } = await runVectors({ servers: [{ ...target, only: [id] }], vectors: [], rules: [id] });
  return requirements.find((rule) => rule.id === id);
}

function trustingTokens() {
  return running(async ({ expected_catalog_version: expected, ...args }, next) => {
    const token = body(await next({ flow: args.flow }, 'validate_flow')).catalog_version;
    return next({ ...args, expected_catalog_version: expected?.startsWith('cv_') ? token : expected });
  });
}

/** Logbook, where some requests of the first caller are answered from what the second was told. */
function sharingAnswers(tools, keyOf) {
  const cache = new Map();
  return layered(builtInServers().logbook, tools, async (args, next) => {
    const key = keyOf(args);
    if (key !== undefined && !cache.has(key)) cache.set(key, await next(args));
    return cache.get(key) ?? next(args);
  });
}

function keepingRuns(isKept) {
  const runs = [];
  return layered(identified(), /^(cook|recall)$/, async (args, next, { session }) => {
    if (args.run_id !== undefined) return isKept(runs, args.run_id, session) ? next(args) : refusal('not_found');
    const response = await next(args);
    runs.push({ id: body(response).run_id, session });
    return response;
  });
}

const promising = (line) =>
  layered(kitchen(), /^pilotage_get_guide$/, async (args, next) => {
    const { guide } = body(await next(args));
    return guide ? result({ guide: { ...guide, body: `${guide.body}\n${line}` } }) : next(args);
  });

function withoutStepLimit() {
  const { binding, ...target } = kitchen();
  const steps = { program: [{ id: 'again', times: 2000, body: [{ id: 'think' }] }] };
  return { ...target, binding: { ...binding, programs: { ...binding.programs, beyondLimits: { steps } } } };
}

const BUGS = [
  ['bounded-evaluation', 'does not count steps', withoutStepLimit, 'the limit on steps'],
  ['idempotent-replay', 'looks a key up without a lock', () => keeping({ locks: false }), 'sent at once'],
  [
    'idempotent-replay',
    'compares requests as text',
    () => keeping({ identity: (args) => JSON.stringify([args.flow, args.input]) }),
    'another order',
  ],
  ['idempotent-replay', 'compares every argument', () => keeping({ identity: canonicalJson }), '`trace_level`'],
  [
    'idempotent-replay',
    'records only successes',
    () => keeping({ records: (response) => body(response).outcome?.ok }),
    'stopped halfway',
  ],
  [
    'idempotent-replay',
    'keeps keys with the stored Runs',
    () => keeping({ records: (_, args) => args.store !== false }),
    '`store: false`',
  ],
  ['idempotent-replay', 'takes an empty key for none', () => keeping({ isKey: Boolean }), 'empty string'],
  [
    'idempotency-conflict',
    'leaves the program out',
    () => keeping({ identity: (args) => canonicalJson([args.input]) }),
    'another program',
  ],
  [
    'idempotency-conflict',
    'leaves the ref out',
    () => keeping({ identity: (args) => canonicalJson([args.flow, args.input]) }),
    '`program_ref`',
  ],
  [
    'idempotency-conflict',
    'compares values as strings',
    () => keeping({ identity: (args) => canonicalJson([args.flow, args.input]).replaceAll('"', '') }),
    'another input',
  ],
  ['deduplication-window', 'holds 16 keys', () => keeping({ room: 16 }), '33 Runs with other keys'],
  [
    'deduplication-window',
    'keeps keys in the Session, under a duration',
    () => keeping({}, identified()),
    'new Session',
  ],
  [
    'refusals-not-replayed',
    'records a refusal for the input',
    () =>
      keeping({
        records: (response) => hasStarted(response) || body(response).diagnostics?.[0].code === 'input_binding',
      }),
    'had used its key',
  ],
  [
    'execution-mode-semantics',
    'ignores the case of a key',
    () => keeping({ slot: (key) => key.toLowerCase() }),
    'alike but not equal',
  ],
  [
    'execution-mode-semantics',
    'takes any `test_run` for true',
    () => running((args, next) => next({ ...args, test_run: 'test_run' in args })),
    '`test_run: false`',
  ],
  [
    'execution-mode-semantics',
    'forgets `test_run` for a ref',
    () => running((args, next) => next({ ...args, test_run: args.flow && args.test_run })),
    'promoted program',
  ],
  ['catalog-drift-refusal', 'accepts any token of the right form', trustingTokens, 'the old catalog version'],
  [
    'traces-protected',
    'shares keys between callers',
    () => keeping({ slot: (key) => key }),
    'another caller’s idempotency key',
  ],
  [
    'store-true-fetchable',
    'holds ten Runs',
    () => keepingRuns((runs, id) => runs.slice(-10).some((run) => run.id === id)),
    'later Runs',
  ],
  [
    'retention-honored',
    'keeps Runs in the Session, under a duration',
    () => keepingRuns((runs, id, session) => runs.some((run) => run.id === id && run.session === session)),
    'new Session',
  ],
  [
    'retention-honored',
    'lets every Session fetch a Run, under the retention session',
    () => {
      const runs = new Map();
      return layered(builtInServers().harborview, /^(run_flow|trace_run)$/, async (args, next) => {
        const response = runs.get(args.run_id) ?? (await next(args));
        if (hasStarted(response)) runs.set(body(response).run_id, response);
        return response;
      });
    },
    'another Session fetched',
  ],
  [
    'partial-failure-response',
    'calls a Run error after it has had an effect',
    () =>
      running(async (args, next) => {
        const { outcome, ...rest } = body(await next({ ...args, trace_level: 'none' }));
        return result({ ...rest, outcome: outcome?.status === 'partial' ? { ...outcome, status: 'error' } : outcome });
      }),
    'one that the Engine defines',
  ],
  [
    'partial-failure-response',
    'promises a rollback that it does not make',
    () => promising('- `burnt`: not ok, no effects.'),
    'guide says',
  ],
  [
    'catalog-authorization-scope',
    'caches one list for all callers',
    () => sharingAnswers(/catalog/, (args) => (args.verb === 'list' ? canonicalJson(args) : undefined)),
    'names the hidden',
  ],
  [
    'validation-confidential',
    'caches validations for all callers',
    () => sharingAnswers(/^validate/, canonicalJson),
    'differently',
  ],
  [
    'invisible-equals-nonexistent',
    'says in execute that access is denied',
    () =>
      layered(builtInServers().logbook, /^run_/, async (args, next) => {
        const answer = body(await next(args));
        const diagnostics = answer.diagnostics?.map((it) => ({ ...it, message: 'Access denied.', code: 'constraint' }));
        return result(args.query.includes('badges') ? { ...answer, diagnostics } : answer);
      }),
    'In execute',
  ],
  [
    'promotion-drift-refusal',
    'checks the input before the baseline',
    () =>
      running((args, next) =>
        args.input?.percent === 'half' ? next({ ...args, program_ref: undefined, flow: { steps: [] } }) : next(args),
      ),
    'input that does not fit',
  ],
];

test.each(BUGS)('%s is broken by a server that %s', async (id, _, target, words) => {
  expect(await verdict(id, target())).toMatchObject({ status: 'failed', evidence: expect.stringContaining(words) });
});

test.each(['idempotent-replay', 'idempotency-conflict', 'deduplication-window', 'refusals-not-replayed'])(
  'without a bug, the layer keeps %s',
  async (id) => expect(await verdict(id, keeping())).toMatchObject({ status: 'passed' }),
);

test('a server that takes an empty token for none is caught on the tour', async () => {
  const target = running((args, next) =>
    next({ ...args, expected_catalog_version: args.expected_catalog_version || undefined }),
  );
  const { requirements } = await runVectors({ servers: [target], vectors: [], rules: ['drift-token-honored'] });
  expect(requirements.find(({ id }) => id === 'drift-token-honored').status).toBe('failed');
});

describe('without a real second caller, nothing passes', () => {
  test('when each Session is a server of its own', async () => {
    const apart = { ...builtInServers().tally, connectAsOther: () => builtInServers().tally.connectAsOther() };
    expect(await verdict('catalog-version-scoped', apart)).toMatchObject({ status: 'not-tested' });
  });

  test.each(['catalog-authorization-scope', 'hints-visible-only', 'authorize-at-execution'])('%s', async (id) => {
    const alone = { ...builtInServers().logbook, connectAsOther: undefined };
    expect(await verdict(id, alone)).toMatchObject({ status: 'not-tested', hook: 'otherCaller' });
  });
});

test.each([
  ['- `short`: ok false. No effects.', true],
  ['* **short** (not ok; effects: none)', true],
  ['short: the whole Run is rolled back.', true],
  ['- short: not ok, effects possible: no', true],
  ['| Status | ok | Effects possible |\n|-|-|-|\n| `short` | false | no |', true],
  ['| Status | ok | Effects possible |\n|-|-|-|\n| `short` | false | yes |', false],
  ['- `short`: effects possible.\n- `denied`: no effects.', false],
  ['- `short`: that step has no effect.', false],
  ['- `short`: no effects,\n  but earlier steps stay.', false],
  ['- `short`: earlier steps are not rolled back.', false],
  ['Ours are `late` (effects possible) and `short` (`ok: false`, no effects).', true],
  ['A Run that ends as `short` has no effects. One that is `late` may have some.', true],
  ['A Run can be `short`, and `denied` has no effects.', false],
  ['A step may be `short` (no effects).', false],
  ['- `shorter`: no effects.', false],
])('whether %j promises no effects: %s', (guide, isPromise) => {
  expect(promiseOfNoEffects(guide, 'short') !== undefined).toBe(isPromise);
});
