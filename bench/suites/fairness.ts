import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { inTurns, median, type Figure } from '../figures.ts';
import { declaredSteps } from '../flows.ts';
import { openSession, startServer } from '../http-load.ts';

type Call = (name: string, args: object) => Promise<void>;
type Costly = (call: Call) => Promise<unknown>;

const WEEK = 7 * 24 * 60;

const many = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));
const set = (id: string, value: unknown): object => ({ id, do: 'set', value });
const trigger = { schedule: '15:00' };

/** Five loops over the three lights, around a branch: its condition is evaluated 243 times. */
function repeated(when: object, before: object[] = []): object[] {
  const loop = (steps: object[], id: string): object[] => [{ id, do: 'for_each', in: { devices: 'lighting' }, steps }];
  return [...before, ...['a', 'b', 'c', 'd', 'e'].reduce(loop, [{ id: 'if', do: 'branch', when, then: [] }])];
}

const SLOWEST_FIRING = { trigger, steps: repeated({ and: many(12_800, () => true) }) };

const withText = (steps: object[]): object => ({
  mode: 'immediate',
  input: { a: 'x'.repeat(32_000), b: 'x'.repeat(32_000) },
  flow: { input: { fields: ['a', 'b'].map((name) => ({ name, type: 'string', required: true })) }, steps },
});

/** The client takes any failure for an error. These requests are meant to get one. */
const failing = (answer: Promise<void>, expected: RegExp): Promise<void> =>
  answer.then(
    () => Promise.reject(new Error(`No ${expected}.`)),
    (error: unknown) => (expected.test(String(error)) ? undefined : Promise.reject(error)),
  );

/** The costliest legal requests that we know, each at a bound. */
const COSTLY: Record<string, Costly> = {
  async 'a week of firings of 12,800 operands in five loops'(call) {
    await call('run_flow', { flow: SLOWEST_FIRING, mode: 'deploy' });
    await call('world_advance', { minutes: WEEK });
  },
  async 'a week of firings of 100 automations'(call) {
    const flow = { trigger, ...declaredSteps(100) };
    for (let done = 0; done < 100; done++) await call('run_flow', { flow, mode: 'deploy' });
    await call('world_advance', { minutes: WEEK });
  },
  'comparisons of 32 kB texts in five loops': (call) =>
    call('run_flow', withText(repeated({ and: many(1500, () => ({ not: { gt: ['$.input.a', '$.input.b'] } })) }))),
  'a trace of 1 MiB': (call) =>
    failing(call('run_flow', withText(many(100, (at) => set(`s${at}`, '$.input.a')))), /1 MiB/),
  'a flow with 64 KiB of misspelt paths'(call) {
    const steps = many(99, (at) => set(`a_step_with_a_rather_long_name_${at}`, 1));
    const paths = many(1050, (at) => `$.steps.a_step_with_a_rather_lung_name${at}.output`);
    return failing(call('validate_flow', { flow: { steps: [...steps, set('last', { or: paths })] } }), /"valid":false/);
  },
  'a message of 104,000 nested arrays, with a key': (call) =>
    failing(
      call('run_flow', { flow: many(26_000, () => [[[[]]]]), mode: 'immediate', idempotency_key: 'k' }),
      /bounds_exceeded/,
    ),
  async '30 promotions of 1,500 fields at once'(call) {
    const flow = { input: { fields: many(1500, (at) => ({ name: `f${at}`, type: 'string' })) }, steps: [set('v', 1)] };
    await Promise.all(many(30, (at) => call('promote_flow', { flow, name: `n${at}` })));
    await call('pilotage_catalog', { language: 'buildingflow/1', verb: 'list' });
  },
};

/** Gives the longest that a small request of another Session waits, while a costly one is served. */
async function longestWait(url: string, costly: Costly): Promise<number> {
  const [bystander, call] = await Promise.all([openSession(url), openSession(url)]);
  const state = { isBusy: true };
  const work = costly(call).finally(() => (state.isBusy = false));
  let longest = 0;
  const watch = async (): Promise<void> => {
    while (state.isBusy) {
      const began = performance.now();
      await bystander('validate_flow', { flow: declaredSteps(1) });
      longest = Math.max(longest, performance.now() - began);
      await sleep(1);
    }
  };
  await Promise.all([work, watch()]);
  return longest;
}

/** Gives the time from Ctrl+C to the end of `pilotage serve`, in the middle of its longest request. */
async function timeToStop(): Promise<number> {
  const child = spawn(process.execPath, ['lib/cli/main.js', 'serve', '--port', '0']);
  const [line] = await once(child.stdout, 'data');
  const call = await openSession(/http:\S+/.exec(String(line))?.[0] ?? '');
  for (let done = 0; done < 100; done++) await call('run_flow', { flow: SLOWEST_FIRING, mode: 'deploy' });
  const cutShort = failing(call('world_advance', { minutes: WEEK }), /Session ended|socket hang up|ECONNRESET/);
  await sleep(300);
  const began = performance.now();
  child.kill('SIGINT');
  await Promise.all([once(child, 'exit'), cutShort]);
  return performance.now() - began;
}

/** Measures how long the costliest requests hold up another Session, and Ctrl+C. */
export async function fairness(): Promise<Figure[]> {
  const figure = async (what: string, wait: () => Promise<number>): Promise<Figure> => {
    return { what, unit: 'ms', ours: median((await inTurns(3, { wait }))('wait')), target: { atMost: 100 } };
  };
  const figures: Figure[] = [];
  const server = await startServer('harborview');
  try {
    for (const [name, costly] of Object.entries(COSTLY)) {
      figures.push(
        await figure(`Another Session's longest wait beside ${name}`, () => longestWait(server.url, costly)),
      );
    }
  } finally {
    server.stop();
  }
  return [...figures, await figure('Ctrl+C to exit, during 700 firings of 12,800 operands', timeToStop)];
}
