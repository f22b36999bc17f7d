import { beforeEach, expect, test } from 'vitest';
import { branch, brief, fields, flowOf, lightOn, loop, openHarborview, send, set } from './flows.ts';

let harbor;
beforeEach(async () => {
  harbor = await openHarborview();
});

const KIB = 1024;
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const sets = (count, prefix = 's', value = 1) => many(count, (index) => set(`${prefix}${index}`, value));
const nest = (depth) => (depth === 0 ? lightOn : branch(`b${depth}`, true, [nest(depth - 1)]));
const size = (value) => JSON.stringify(value).length;

test('a flow may declare 100 steps, at any depth', async () => {
  expect(brief(await harbor.validate(flowOf(branch('b', true, sets(99)))))).toEqual([]);
  expect(brief(await harbor.validate(flowOf(branch('b', true, sets(100)))))).toEqual(['error constraint /steps']);
});

test('branches and loops may nest 6 deep, and going deeper is reported once', async () => {
  expect(brief(await harbor.validate(flowOf(nest(6))))).toEqual([]);
  const seventh = [`error constraint /steps/0${'/then/0'.repeat(6)}`];
  expect(brief(await harbor.validate(flowOf(nest(7))))).toEqual(seventh);
  expect(brief(await harbor.validate(flowOf(nest(12))))).toEqual(seventh);
});

test('a Run may execute 500 steps', async () => {
  const repeated = loop('a', 'lighting', [loop('b', 'lighting', sets(55))]);
  const fits = await harbor.run(flowOf(repeated, lightOn));
  expect([fits.outcome.status, fits.trace.steps.length]).toEqual(['success', 500]);
  const over = await harbor.run(flowOf(repeated, lightOn, send('x')));
  expect([over.outcome.status, over.trace.steps.length]).toEqual(['partial', 500]);
  expect(await harbor.state('notify.facilities')).toEqual({ sent_today: 0 });
});

test('a flow or an input that is too large or too deep is refused', async () => {
  const large = flowOf(set('v', 'x'.repeat(64 * KIB)));
  const deep = `{"steps": [{"id": "v", "do": "set", "value": ${'{"not":'.repeat(5000)}true${'}'.repeat(5000)}}]}`;
  const answers = [
    await harbor.validate(large),
    await harbor.validate(deep),
    await harbor.promote(large, 'large'),
    await harbor.run(flowOf(lightOn), { input: { text: 'x'.repeat(64 * KIB) } }),
  ];
  expect(answers.map(({ error }) => error.kind)).toEqual(Array(4).fill('bounds_exceeded'));
});

const TEXT = '$.input.text';
const withText = (flow) =>
  harbor.run({ input: fields(['text', 'string']), ...flow }, { input: { text: 'x'.repeat(63 * KIB) } });

test.each([
  ['steps', { steps: sets(100, 's', TEXT) }],
  ['the output', { steps: [lightOn], output: Object.fromEntries(many(2000, (index) => [`k${index}`, TEXT])) }],
])('a large input repeated through %s stops the Run', async (_, flow) => {
  const answer = await withText(flow);
  expect(answer.outcome).toMatchObject({ status: 'partial', error: expect.stringContaining('1 MiB') });
  expect(size(answer)).toBeLessThan(1200 * KIB);
});

test('a large input repeated through a condition gives a short reason', async () => {
  const { trace } = await withText(flowOf(branch('b', { and: many(1000, () => ({ eq: [TEXT, TEXT] })) }, [])));
  expect(trace.steps[0].decisions[0].because).toMatch(/^.{1,500}… is true$/);
});

test('findings past 500 are counted, and still make the flow invalid', async () => {
  const unknown = Object.fromEntries(many(600, (index) => [`m${index}`, 1]));
  const { valid, diagnostics } = await harbor.validate({ ...unknown, steps: [1] });
  expect([valid, diagnostics.length]).toEqual([false, 501]);
  expect(diagnostics.at(-1)).toMatchObject({
    severity: 'error',
    code: 'constraint',
    message: expect.stringContaining('101'),
  });
  expect((await harbor.validate({ ...unknown, steps: [lightOn] })).valid).toBe(true);
});

test('a long key is not repeated through every finding', async () => {
  const answer = await harbor.validate({
    steps: [lightOn],
    output: { ['k'.repeat(40 * KIB)]: { or: many(999, () => []) } },
  });
  expect(answer.valid).toBe(false);
  expect(size(answer)).toBeLessThan(256 * KIB);
});

test('the search for close matches ends, and the later findings still get a hint', async () => {
  const long = (index) => `a_step_with_a_rather_long_name_${index}`;
  const misspelt = { or: many(400, () => `$.steps.${long('x')}.output`) };
  const { diagnostics } = await harbor.validate(flowOf(...sets(99, long('')), set('last', misspelt)));
  expect(diagnostics[0].hint).toMatch(/^Did you mean/);
  expect(diagnostics.at(-1).hint).toMatch(/^The steps that finish/);
});

test('a building holds 100 automations, and removing one makes room', async () => {
  const deploy = () => harbor.deploy({ schedule: '22:00' }, [lightOn], { trace_level: 'none' });
  await Promise.all(many(100, deploy));
  expect((await deploy()).error).toEqual({
    kind: 'bounds_exceeded',
    message: expect.stringContaining('remove_automation'),
  });
  await harbor.advance({ remove_automation: 'auto_050' });
  expect((await deploy()).output.ref).toBe('auto_101');
});

test('an advance whose firings cannot all be stored changes nothing, and uses no room', async () => {
  harbor = await openHarborview({ limits: { storedRuns: 3 } });
  await harbor.deploy({ schedule: '15:00' }, [lightOn, send('x')]);
  const before = await harbor.status();
  expect((await harbor.advance({ minutes: 3 * 24 * 60, set_occupancy: 1 })).error).toEqual({
    kind: 'bounds_exceeded',
    message:
      'This request would take the Session past its limit of 3 Runs. Split the work into smaller requests, or open a new Session.',
  });
  expect(await harbor.status()).toEqual(before);
  expect((await harbor.advance({ minutes: 2 * 24 * 60 })).fired).toHaveLength(2);
});

test('long ids cannot blow up a plan, in either door', async () => {
  const around = (length) => flowOf(loop('l'.repeat(length), 'dock', [branch('b'.repeat(length), true, sets(98))]));
  expect(size(await harbor.validate(around(5000)))).toBeLessThan(1100 * KIB);
  const answers = [await harbor.validate(around(29_000)), await harbor.run(around(29_000))];
  const refusal = { kind: 'bounds_exceeded', message: expect.stringContaining('Shorten their ids') };
  expect(answers.map(({ error }) => error)).toEqual([refusal, refusal]);
});

test('deployed flows count against installedBytes, and removing one makes room', async () => {
  harbor = await openHarborview({ limits: { installedBytes: 100 * KIB } });
  const deploy = () => harbor.deploy({ schedule: '22:00' }, [set('v', 'x'.repeat(60 * KIB))]);
  await deploy();
  expect([(await deploy()).error.kind, (await harbor.promote(flowOf(lightOn), 'p')).error.kind]).toEqual(
    Array(2).fill('bounds_exceeded'),
  );
  await harbor.advance({ remove_automation: 'auto_001' });
  expect((await deploy()).output.ref).toBe('auto_002');
});
