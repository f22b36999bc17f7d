// The core's three promises, against a Language that does whatever it likes.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shapeFaults } from '../../src/protocol/schema.ts';
import { failure, pause, requestError, SUCCESS } from '../../src/server/index.ts';
import { fuzzSettings } from '../support/fuzz.ts';
import { openToy } from './toy-session.ts';

const boom = () => {
  throw new Error('boom');
};
const cycle = () => {
  const value = {};
  return Object.assign(value, { value });
};
const deep = () => Array.from({ length: 20_000 }).reduce((inner) => [inner], []);

/** Makers of values, since some cannot be shared or printed. */
const VALUES = {
  plain: () => ({ n: 1 }),
  nothing: () => undefined,
  bigint: () => ({ rows: [1n] }),
  cycle,
  deep,
  function: () => boom,
  symbol: () => Symbol('s'),
  nan: () => NaN,
  getter: () => Object.defineProperty({}, 'x', { get: boom, enumerable: true }),
  toJSON: () => ({ toJSON: boom }),
  surrogate: () => '\ud800\0',
  large: () => 'x'.repeat(30_000),
};

const ENDINGS = {
  success: (output) => ({ outcome: SUCCESS, output }),
  failure: (output) => ({ outcome: failure('partial', 'Half.'), output }),
  bare: (output) => output,
  outcome: (outcome) => ({ outcome }),
  reason: (error) => ({ outcome: { ok: false, status: 'timeout', error } }),
  contradiction: () => ({ outcome: { ok: true, status: 'partial', error: 'x' } }),
  refusal: () => ({ outcome: failure('validation_error', 'Too late.') }),
  requestError: () => requestError('not_found', 'Too late.'),
  both: (error) => ({ outcome: SUCCESS, error: { error } }),
  getter: () => Object.defineProperty({}, 'outcome', { get: boom }),
  throw: (value) => {
    throw value;
  },
  reject: (value) => Promise.reject(value),
  hang: () => new Promise(() => undefined),
};

const ACTS = {
  output: (trace, output) => trace.step({ id: 'a', output }),
  input: (trace, input) => trace.step({ id: 'b', input }),
  outcome: (trace, outcome) => trace.step({ id: 'c', outcome }),
  id: (trace, id) => trace.step({ id, calls: id }),
  decide: (trace, because) => trace.control('d').decide('then', because),
  fail: (trace, outcome) => trace.control('e').fail(outcome),
};

const nameOf = (table) => fc.constantFrom(...Object.keys(table));
const request = fc.record(
  { trace_level: fc.constantFrom('none', 'summary', 'full'), store: fc.boolean() },
  { requiredKeys: [] },
);

test('a started Run is always an outcome with its trace, and happens at most once for a key', async () => {
  const acts = fc.array(fc.tuple(nameOf(ACTS), nameOf(VALUES)), { maxLength: 4 });
  const statuses = new Set();
  await fc.assert(
    fc.asyncProperty(acts, nameOf(ENDINGS), nameOf(VALUES), request, async (acts, ending, last, more) => {
      let effects = 0;
      const run = (_ops, _request, trace) => {
        effects++;
        trace.step({ id: 'first' });
        for (const [act, value] of acts) ACTS[act](trace, VALUES[value]());
        return ENDINGS[ending](VALUES[last]());
      };
      const toy = openToy({ run }, { limits: { runMs: 3, traceBytes: 1000, resultBytes: 20_000 }, onError: boom });
      const send = () => toy.run({ ops: [], idempotency_key: 'k', ...more });
      const [answer, twin] = await Promise.all([send(), send()]);
      expect(shapeFaults('ExecuteResponse', answer)).toEqual([]);
      expect(answer.trace?.steps[0].id).toBe(more.trace_level === 'none' ? undefined : 'first');
      expect([twin, await send(), effects]).toEqual([answer, answer, 1]);
      statuses.add(answer.outcome.status);
    }),
    fuzzSettings(),
  );
  expect([...statuses].sort()).toEqual(['partial', 'success', 'timeout']);
});

test('a record never changes', async () => {
  const meddling = fc.array(fc.constantFrom('value', 'outcome', 'step', 'decision', 'failure', 'answer', 'run'));
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 5 }), meddling, async (count, meddling) => {
      const value = { n: 0 };
      const outcome = { ...SUCCESS };
      let first;
      const run = (_ops, _request, trace) => {
        const control = trace.control('loop');
        first ??= { trace, control };
        for (value.n = 1; value.n <= count; value.n++) trace.step({ id: 's', input: value, output: value, outcome });
        return { outcome, output: value };
      };
      const toy = openToy({ run });
      const keyed = { ops: [], idempotency_key: 'k' };
      const answer = await toy.session.execute('toy/1', keyed);
      const original = structuredClone(answer);
      const counted = Array.from({ length: count }, (_, index) => index + 1);
      expect(answer.trace.steps.slice(1).map(({ output }) => output.n)).toEqual(counted);

      const MEDDLE = {
        value: () => (value.n = -1),
        outcome: () => Object.assign(outcome, failure('partial', 'Later.')),
        step: () => first.trace.step({ id: 'late' }),
        decision: () => first.control.decide('exit', 'late'),
        failure: () => first.control.fail(failure('error', 'Later.')),
        answer: async () => (await toy.session.trace('toy/1', { run_id: answer.run_id })).trace.steps.pop(),
        run: () => toy.run({ ops: [] }),
      };
      for (const name of meddling) await MEDDLE[name]();
      expect([answer, await toy.fetch(answer.run_id), await toy.run(keyed)]).toEqual(Array(3).fill(original));
    }),
    fuzzSettings(50),
  );
});

// How long the other Session waits is measured in bench/. Here the greedy one ends only after the other has been served.
test('no request holds up another Session, or the event loop', async () => {
  const spin = () => {
    for (const began = performance.now(); performance.now() - began < 1;);
  };
  const GREED = {
    steps: async (toy) => toy.run({ ops: ['steps'] }),
    hang: async (toy) => toy.run({ ops: ['hang'] }),
    firings: async (toy) => toy.own('fire', { times: 5000 }),
    queue: async (toy) => Promise.all(Array.from({ length: 500 }, () => toy.run({ ops: [] }))),
  };
  await fc.assert(
    fc.asyncProperty(fc.array(nameOf(GREED), { minLength: 1, maxLength: 3 }), async (kinds) => {
      async function run([op], { signal }, trace) {
        spin();
        if (op === 'hang') await new Promise((resolve) => signal.addEventListener('abort', resolve));
        while (op === 'steps' && !trace.exhausted()) spin(await pause());
        return { outcome: SUCCESS };
      }
      const greedy = kinds.map(() => openToy({ run, check: (program) => ({ diagnostics: [], program }) }));
      let ended = 0;
      const work = kinds.map((kind, index) => GREED[kind](greedy[index]).then(() => ended++));
      await new Promise((resolve) => setTimeout(resolve, 5));
      expect([(await openToy().run({ ops: ['read'] })).outcome.ok, ended]).toEqual([true, 0]);
      for (const { session } of greedy) session.close();
      await Promise.all(work);
    }),
    fuzzSettings(12),
  );
});
