import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { format, resolveConfig } from 'prettier';
import { expect, test } from 'vitest';
import { flowSchema } from '../../../src/engines/harborview/flow-schema.ts';
import { fuzzSettings } from '../../support/fuzz.ts';
import { branch, fields, flowOf, lightOn, openHarborview, set } from './flows.ts';
import { damagedFlow, validFlow } from './generated-flows.ts';

const FILE = 'schemas/buildingflow/1/flow.schema.json';
const validator = new Validator(JSON.parse(JSON.stringify(flowSchema())), '7');
const fits = (flow) => validator.validate(JSON.parse(JSON.stringify(flow).replaceAll('\\ud800', '?'))).valid;

test(`${FILE} is current (to renew it, run this test with --update)`, async () => {
  const text = await format(JSON.stringify(flowSchema()), { ...(await resolveConfig(FILE)), parser: 'json' });
  await expect(text).toMatchFileSnapshot(`../../../${FILE}`);
});

test('the schema accepts every valid flow, unless the validator warns of its shape', async () => {
  const harbor = await openHarborview();
  const property = fc.asyncProperty(fc.oneof(validFlow, damagedFlow), async (flow) => {
    const { valid, diagnostics } = await harbor.validate(flow);
    fc.pre(valid && diagnostics.every(({ code }) => code !== 'invalid_document'));
    expect(fits(flow)).toBe(true);
  });
  await fc.assert(property, fuzzSettings(60));
});

test.each([
  {},
  flowOf(),
  flowOf({ ...lightOn, id: 'a#1' }),
  flowOf({ ...lightOn, do: 'run' }),
  flowOf({ ...lightOn, action: undefined }),
  flowOf(branch('b', true, [{ id: 'v', do: 'set' }])),
  flowOf(set('v', [1])),
  flowOf(set('v', { gte: [1, 2] })),
  flowOf(set('v', { not: { gt: [1] } })),
  { trigger: { schedule: '8:00' }, steps: [lightOn] },
  { trigger: {}, steps: [lightOn] },
  { input: fields(['a', 'integer']), steps: [lightOn] },
])('the schema and the validator both refuse %j', async (flow) => {
  const harbor = await openHarborview();
  expect([fits(flow), (await harbor.validate(flow)).valid]).toEqual([false, false]);
});
