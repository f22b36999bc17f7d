import { expect, test } from 'vitest';
import { plotCourse } from '../../../src/playground/plan/course.ts';
import { outlineFlow } from '../../../src/playground/plan/outline.ts';
import { call, rig } from '../rig.ts';

const read = (id) => call(id, 'meter.power', 'read');
const branch = (id, when, then, otherwise?) => ({ id, do: 'branch', when, then, else: otherwise });
const loop = (id, steps, kind?) => ({ id, do: 'for_each', in: { devices: 'lighting', kind }, steps });

const sketch = (nodes) =>
  nodes
    .map(({ step, arms, body }) => {
      if (arms) return `${step.id}(${arms.map((arm) => sketch(arm.nodes)).join('|')})`;
      return body ? `${step.id}[${sketch(body)}]` : step.id;
    })
    .join(' ');

async function sail(steps, cursor?) {
  const pg = await rig();
  await pg.type({ steps });
  const { run } = await pg.answering(pg.run);
  const { nodes } = pg.validation.chart.value;
  const course = plotCourse(nodes, run.response.trace.steps, cursor);
  return { nodes, course, fates: Object.fromEntries([...course].map(([id, { fate }]) => [id, fate])) };
}

test('a flat plan nests as the flow does, loops in arms and arms in loops', async () => {
  const inner = branch('c', true, [read('d')], [loop('e', [read('f')])]);
  const { nodes } = await sail([branch('a', true, [loop('b', [inner, read('g')]), read('h')]), read('i')]);
  expect(sketch(nodes)).toBe('a(b[c(d|e[f]) g] h|) i');
});

test('an empty else is a way that a Run can take', async () => {
  const { course, fates } = await sail([branch('a', false, [read('b')]), read('c')]);
  expect([...course.get('a').took]).toEqual(['else']);
  expect(fates).toEqual({ a: 'ran', b: 'not-taken', c: 'ran' });
});

test('steps after a failure were never reached, while those of the other arm were not taken', async () => {
  const fails = { id: 'x', do: 'set', value: '$.steps.a.output.nothing' };
  const { fates } = await sail([
    read('a'),
    branch('b', true, [fails, read('c')], [read('d')]),
    branch('e', true, [read('f')]),
  ]);
  expect(fates).toEqual({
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
  const { course } = await sail([
    loop('a', [branch('b', { eq: ['$.item', 'light.lobby'] }, [read('c')], [read('d')])]),
  ]);
  expect(['b', 'c', 'd'].map((id) => course.get(id).times)).toEqual([3, 1, 2]);
  expect([...course.get('b').took]).toEqual(['else', 'then']);
});

test('the body of a loop without devices is not taken', async () => {
  expect((await sail([loop('a', [read('b')], 'lock')])).fates).toEqual({ a: 'ran', b: 'not-taken' });
});

test('the course ends at the cursor', async () => {
  const { course, fates } = await sail([loop('a', [read('b')]), read('c')], 2);
  expect([fates, course.get('b').times]).toEqual([{ a: 'ran', b: 'ran', c: 'ahead' }, 2]);
});

test('a step is described from its source', () => {
  const when = { and: [{ gt: ['$.steps.a.output.kw', 5] }, { not: { eq: ['$.input.who', 'me'] } }] };
  const outline = outlineFlow({ steps: [read('a'), branch('b', when, [loop('c', [], 'light')]), null] });
  expect([...outline.values()].map(({ detail }) => detail)).toEqual([
    'meter.power read',
    'if (a.kw > 5) and not (input.who = "me")',
    'each light tagged lighting',
  ]);
});
