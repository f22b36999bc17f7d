import { beforeEach, expect, test } from 'vitest';
import { RESERVED_STATUSES } from '../../../src/protocol/constants.ts';
import * as grammar from '../../../src/engines/harborview/grammar/index.ts';
import { ids, OPENED, openHarborview } from './flows.ts';

let harbor;
beforeEach(async () => {
  harbor = await openHarborview();
});

const body = async (id) => (await harbor.guide({ id })).guide.body;
const blocks = (text) => Array.from(text.matchAll(/^```json\n(.*?)\n```$/gms), ([, json]) => JSON.parse(json));

test('there are three guides, with their topics', async () => {
  const { guides } = await harbor.guide();
  expect(guides.map(({ id, level, format, topics }) => `${id} ${level} ${format} ${topics}`)).toEqual([
    'quickstart core text/markdown shape,steps,expressions,scope-rules,the-loop',
    'reference reference text/markdown closed-sets,diagnostic-codes,outcomes,risk,scope-rules,input-binding,trace-levels,bounds',
    'examples examples text/markdown read-then-act,input,automation',
  ]);
});

test('the quickstart fits 2,653 bytes, and still names the whole grammar', async () => {
  const text = await body('quickstart');
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(2653);
  const kinds = Object.entries(grammar.STEP_KINDS);
  const members = kinds.flatMap(([kind, { members }]) => [kind, ...members.map(({ name }) => name)]);
  for (const name of members.filter((member) => member !== 'as')) expect(text).toContain(`\`${name}\``);
  for (const { form } of [...grammar.PATH_FORMS, ...Object.values(grammar.OPERATORS)]) expect(text).toContain(form);
});

test('the flows of the quickstart switch every light on, and heat the lobby', async () => {
  for (const flow of blocks(await body('quickstart'))) {
    expect((await harbor.validate(flow)).diagnostics).toEqual([]);
    expect((await harbor.run(flow)).outcome.ok).toBe(true);
  }
  expect((await harbor.state('hvac.zone1')).target_celsius).toBe(23);
  const lights = (await harbor.status()).devices.filter(({ id }) => id.startsWith('light.'));
  expect(lights.map(({ state }) => state.on)).toEqual([true, true, true]);
});

test('the reference lists every closed set', async () => {
  const text = await body('reference');
  const { items } = await harbor.catalog();
  const ofCatalog = items.flatMap(({ kind, actions }) => [kind, ...actions.map(({ name }) => name)]);
  const names = [...grammar.CODE_NAMES, ...RESERVED_STATUSES, ...grammar.INPUT_TYPES, ...ofCatalog, 'automation'];
  for (const name of names) expect(text).toContain(`\`${name}\``);
  for (const [name, { hints }] of Object.entries(grammar.RISK_LEVELS)) {
    expect(text).toContain(`| \`${name}\` | ${hints.readOnly} | ${hints.destructive} | ${hints.openWorld} |`);
  }
  expect(text).toContain('80 characters becomes `"<omitted>"`');
});

test('every example is valid without warnings, and does what its text says', async () => {
  const requests = blocks(await body('examples'));
  const outputs = [];
  for (const request of requests) {
    expect((await harbor.validate(request.flow)).diagnostics).toEqual([]);
    outputs.push((await harbor.call('run_flow', request)).output);
  }
  expect(outputs).toEqual([{ kw: 48.2, took: 'then' }, { dimmed: 2 }, { ref: 'auto_001', trigger: { event: OPENED } }]);

  const tried = await harbor.call('run_flow', { ...requests[2], test_run: true, test_time: '23:00' });
  expect(ids(tried)).toEqual(['night', 'tell']);
  await harbor.advance({ to_time: '23:00', fire_event: OPENED });
  expect(await harbor.state('notify.facilities')).toEqual({ sent_today: 1 });
});

test.each([
  ['21:01', 'then'],
  ['00:30', 'then'],
  ['14:03', 'else'],
])('the quickstart’s night, at %s, takes %s', async (test_time, took) => {
  const when = JSON.parse(/`(\{"or": \[\{.*?)`/.exec(await body('quickstart'))[1]);
  const { trace } = await harbor.run(
    { steps: [{ id: 'n', do: 'branch', when, then: [] }] },
    { test_run: true, test_time },
  );
  expect(trace.steps[0].decisions[0].took).toBe(took);
});
