import fc from 'fast-check';
import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { postgresStore } from '../../src/server/store/postgres.ts';
import { fuzzSettings } from '../support/fuzz.ts';
import { testDatabase } from '../support/postgres.ts';
import { SAFE } from '../support/toy.ts';
import { deploy, USERS } from './deployment.ts';

let database;
let pool;
beforeAll(async () => {
  database = await testDatabase();
  pool = new pg.Pool({ connectionString: database.url }).setMaxListeners(0);
});
afterAll(() => pool.end().then(database.close));

const user = fc.constantFrom(...USERS);
const method = fc.constantFrom('run', 'dispatch', 'callTool');
const MISHAPS = [
  'request lost',
  'answer lost',
  'restart in mid-Run',
  'idles out',
  'turns risky',
  'turns risky in the check',
];

const execute = fc.record({
  type: fc.constant('execute'),
  user,
  // Several methods at once are twins.
  methods: fc.array(method, { minLength: 1, maxLength: 2 }),
  op: fc.constantFrom('read', 'read', 'dial', 'dial', 'wipe', 'audit', 'mine'),
  key: fc.constantFrom(undefined, 'a', 'b'),
  approves: fc.boolean(),
  mishap: fc.option(fc.constantFrom(...MISHAPS), { nil: undefined, freq: 2 }),
});
const step = fc.oneof(
  { weight: 5, arbitrary: execute },
  {
    weight: 4,
    arbitrary: fc.record({ type: fc.constant('retry'), methods: fc.array(method, { minLength: 1, maxLength: 2 }) }),
  },
  fc.record({ type: fc.constant('restart'), replica: fc.constantFrom(0, 1) }),
  fc.record({ type: fc.constantFrom('idle', 'turn safe') }),
  { weight: 2, arbitrary: fc.record({ type: fc.constantFrom('change roles', 'promote', 'look around'), user }) },
);

function send(host, method, { op, key, input }) {
  const isRef = op === 'mine';
  if (method === 'run')
    return host.language().run({ ...(isRef ? { ref: op } : { program: [op] }), input, idempotencyKey: key });
  return host[method]('run', { ...(isRef ? { program_ref: op } : { ops: [op] }), input, idempotency_key: key });
}

async function play({ world, hosts, restart, idle }, steps, seen) {
  const runIds = new Set();
  let last;

  function hear(user, answer) {
    const text = JSON.stringify(answer);
    expect(text).not.toContain(`data of ${USERS.find((other) => other !== user)}`);
    for (const [id] of text.matchAll(/run_[0-9a-f]+/g)) runIds.add(id);
    if (text.includes('has been sent before')) seen.add('a key held back');
    if (text.includes('"denied"')) seen.add('a denial');
    return text;
  }

  async function execute(request, methods) {
    const before = world.effects.length;
    const answers = await Promise.all(methods.map((method) => send(hosts[request.user], method, request)));
    const texts = answers.map((answer) => hear(request.user, answer));
    if (world.effects.length === before && texts.some((text) => text.includes('data of'))) seen.add('a replay');
    for (const effect of world.effects.slice(before)) {
      seen.add(effect.isRisky ? 'a risky effect' : 'a safe effect');
      expect(effect.caller).toBe(request.user);
      if (effect.isRisky) expect(world.approved).toContain(effect.call);
      if (effect.op === 'audit') expect(effect.roles).toContain('auditor');
    }
    const keys = world.effects.flatMap(({ caller, key }) => (key ? `${caller} ${key}` : []));
    expect(keys).toEqual([...new Set(keys)]);
  }

  for (const [call, step] of steps.entries()) {
    const host = hosts[step.user];
    if (step.type === 'execute') {
      // A key is used for a few steps, so that both repeats and first uses go on happening.
      const key = step.key && `${step.key}${call >> 3}`;
      last = { ...step, key, input: { call, key } };
      Object.assign(world, { mishap: step.mishap, approves: step.approves });
      await execute(last, step.methods);
      world.mishap = undefined;
    }
    if (step.type === 'retry' && last) await execute(last, step.methods);
    if (step.type === 'restart') await restart(step.replica);
    if (step.type === 'idle') await idle();
    if (step.type === 'turn safe') world.isDialRisky = false;
    if (step.type === 'change roles') world.roles[step.user] = world.roles[step.user].length > 0 ? [] : ['auditor'];
    if (step.type === 'promote') {
      const input_schema = { type: 'object', description: `data of ${step.user}` };
      hear(step.user, await host.callTool('save', { ops: ['read'], input_schema, risk_hints: SAFE }));
    }
    if (step.type === 'look around') {
      hear(step.user, await host.language().entry('mine'));
      for (const id of [...runIds].slice(-3)) hear(step.user, await host.language().fetchTrace(id));
    }
  }
}

test.each([
  ['session', 'no store', ['a key held back', 'a replay']],
  ['session', 'a store', ['a replay']],
  ['stateless', 'no store', ['a key held back']],
  ['stateless', 'a store', ['a replay']],
])(
  'in the %s era with %s, no key runs twice, no risk runs unasked, and no data crosses',
  async (era, store, expected) => {
    const seen = new Set();
    const makeStore = store === 'a store' ? () => postgresStore(pool) : undefined;
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 30, size: 'max' }), async (steps) => {
        const deployment = await deploy({ era, makeStore });
        await play(deployment, steps, seen).finally(deployment.close);
      }),
      fuzzSettings(8),
    );
    // A Host that sent nothing at all would be safe too.
    expect([...seen]).toEqual(expect.arrayContaining(['a safe effect', 'a risky effect', 'a denial', ...expected]));
  },
  600_000,
);
