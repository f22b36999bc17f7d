import { setTimeout as sleep } from 'node:timers/promises';
import { inTurns, median, type Figure } from '../figures.ts';
import { declaredSteps } from '../flows.ts';
import { openSession, startServer } from '../http-load.ts';

type Call = (name: string, args: object) => Promise<void>;

const many = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));
const set = (id: string, value: unknown): object => ({ id, do: 'set', value });
const trigger = { schedule: '15:00' };

/** Five loops over the three lights, around a branch: its condition is evaluated 243 times. */
function repeated(when: object, before: object[] = []): object[] {
  const loop = (steps: object[], id: string): object[] => [{ id, do: 'for_each', in: { devices: 'lighting' }, steps }];
  return [...before, ...['a', 'b', 'c', 'd', 'e'].reduce(loop, [{ id: 'if', do: 'branch', when, then: [] }])];
}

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
const COSTLY: Record<string, (call: Call) => Promise<unknown>> = {
  async 'a week of firings of 12,800 operands in five loops'(call) {
    const flow = { trigger, steps: repeated({ and: many(12_800, () => true) }) };
    await call('run_flow', { flow, mode: 'deploy' });
    await call('world_advance', { minutes: 7 * 24 * 60 });
  },
  async 'a week of firings of 100 automations'(call) {
    const flow = { trigger, ...declaredSteps(100) };
    for (let done = 0; done < 100; done++) await call('run_flow', { flow, mode: 'deploy' });
    await call('world_advance', { minutes: 7 * 24 * 60 });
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
  'a message of 1 MiB of nested arrays, with a key': (call) =>
    failing(
      call('run_flow', { flow: many(140_000, () => [[[]]]), mode: 'immediate', idempotency_key: 'k' }),
      /bounds_exceeded/,
    ),
  async '30 promotions of 1,500 fields at once'(call) {
    const flow = { input: { fields: many(1500, (at) => ({ name: `f${at}`, type: 'string' })) }, steps: [set('v', 1)] };
    await Promise.all(many(30, (at) => call('promote_flow', { flow, name: `n${at}` })));
    await call('pilotage_catalog', { language: 'buildingflow/1', verb: 'list' });
  },
};

/** Measures the longest that a small request of another Session waits, while a costly one is served. */
export async function fairness(): Promise<Figure[]> {
  const server = await startServer('harborview');
  const bystander = await openSession(server.url);
  const longestWait = async (costly: (call: Call) => Promise<unknown>): Promise<number> => {
    const state = { isBusy: true };
    const work = costly(await openSession(server.url)).finally(() => (state.isBusy = false));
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
  };
  try {
    const figures: Figure[] = [];
    for (const [name, costly] of Object.entries(COSTLY)) {
      const ours = median((await inTurns(3, { wait: () => longestWait(costly) }))('wait'));
      figures.push({
        what: `Another Session's longest wait beside ${name}`,
        unit: 'ms',
        ours,
        target: { atMost: 100 },
      });
    }
    return figures;
  } finally {
    server.stop();
  }
}
