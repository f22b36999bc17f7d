import { expect, test } from 'vitest';
import { planOf } from '../../../src/playground/session/validation.ts';
import { nestPlan, pathOf } from '../../../src/playground/stages/plan-graph.ts';
import { describeSteps } from '../../../src/playground/profiles/harborview/outline.ts';
import { call, rig } from '../rig.ts';

const read = (id) => call(id, 'meter.power', 'read');
const branch = (id, when, then, otherwise?) => ({ id, do: 'branch', when, then, else: otherwise });
const loop = (id, steps, kind?) => ({ id, do: 'for_each', in: { devices: 'lighting', kind }, steps });

const sketch = (nodes) =>
  nodes
    .map(({ step, arms, body }) => {
      if (arms.length > 0) return `${step.id}(${arms.map((arm) => sketch(arm.nodes)).join('|')})`;
      return body.length > 0 ? `${step.id}[${sketch(body)}]` : step.id;
    })
    .join(' ');

async function walk(steps, cursor?) {
  const pg = await rig();
  await pg.type({ steps });
  const { run } = await pg.answering(pg.run);
  const nodes = nestPlan(planOf(pg.validation.latest.value), pg.session.value.profile.armLabels);
  const path = pathOf(nodes, run.response.trace.steps, cursor);
  return { nodes, path, statuses: Object.fromEntries([...path].map(([id, { status }]) => [id, status])) };
}

test('a flat plan nests as the flow does, loops in arms and arms in loops', async () => {
  const inner = branch('c', true, [read('d')], [loop('e', [read('f')])]);
  const { nodes } = await walk([branch('a', true, [loop('b', [inner, read('g')]), read('h')]), read('i')]);
  expect(sketch(nodes)).toBe('a(b[c(d|e[f]) g] h|) i');
});

test('an empty else is a way that a Run can take', async () => {
  const { path, statuses } = await walk([branch('a', false, [read('b')]), read('c')]);
  expect([...path.get('a').took]).toEqual(['else']);
  expect(statuses).toEqual({ a: 'ran', b: 'not-taken', c: 'ran' });
});

test('steps after a failure were never reached, while those of the other arm were not taken', async () => {
  const fails = { id: 'x', do: 'set', value: '$.steps.a.output.nothing' };
  const { statuses } = await walk([
    read('a'),
    branch('b', true, [fails, read('c')], [read('d')]),
    branch('e', true, [read('f')]),
  ]);
  expect(statuses).toEqual({
    a: 'ran',
    b: 'ran',
    x: 'failed',
    c: 'not-reached',
    d: 'not-taken',
    e: 'not-reached',
    f: 'not-reached',
  });
});

test('a loop counts its turns, and a branch in it may take both arms', async () => {
  const { path } = await walk([loop('a', [branch('b', { eq: ['$.item', 'light.lobby'] }, [read('c')], [read('d')])])]);
  expect(['b', 'c', 'd'].map((id) => path.get(id).times)).toEqual([3, 1, 2]);
  expect([...path.get('b').took]).toEqual(['else', 'then']);
});

test('the body of a loop without devices is not taken', async () => {
  expect((await walk([loop('a', [read('b')], 'lock')])).statuses).toEqual({ a: 'ran', b: 'not-taken' });
});

test('the path ends at the cursor', async () => {
  const { path, statuses } = await walk([loop('a', [read('b')]), read('c')], 2);
  expect([statuses, path.get('b').times]).toEqual([{ a: 'ran', b: 'ran', c: 'ahead' }, 2]);
});

test('with no profile, the arms are those that the plan names, and a lone one can be passed', () => {
  const arm = (id, branch, label) => ({ id, arm: { branch, label } });
  const steps = [
    { id: 'a' },
    arm('b', 'a', 'red'),
    arm('c', 'a', 'green'),
    arm('d', 'a', 'blue'),
    { id: 'e' },
    arm('f', 'e', 'yes'),
  ];
  const nodes = nestPlan({ steps });
  expect(sketch(nodes)).toBe('a(b|c|d) e(f|)');
  const path = pathOf(nodes, [{ id: 'e', outcome: { ok: true }, decisions: [{ took: 'no' }] }]);
  expect([[...path.get('e').took], path.get('f').status]).toEqual([['otherwise'], 'not-taken']);
});

test('a step is described from its source', () => {
  const when = { and: [{ gt: ['$.steps.a.output.kw', 5] }, { not: { eq: ['$.input.who', 'me'] } }] };
  const outline = describeSteps({ steps: [read('a'), branch('b', when, [loop('c', [], 'light')]), null] });
  expect([...outline.values()]).toEqual([
    'meter.power read',
    'if (a.kw > 5) and not (input.who = "me")',
    'each light tagged lighting',
  ]);
});
