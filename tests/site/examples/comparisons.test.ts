import { Validator } from '@cfworker/json-schema';
import { afterEach, expect, test, vi } from 'vitest';
import { Building } from '../../../src/engines/harborview/building/building.ts';
import { flowSchema } from '../../../src/engines/harborview/flow-schema.ts';
import { exhibitsAsMarkdown } from '../../../src/site/examples/as-markdown.ts';
import { recordComparisons } from '../../../src/site/examples/comparisons.ts';
import { record } from '../../../src/site/examples/record.ts';
import { recordLoop } from '../../../src/site/landing/loop.ts';
import { parseMarkdown } from '../../../src/site/markdown/tree.ts';

const directive = (name) => `::comparison{name="${name}"}`;
const compare = async (name) => [...(await recordComparisons(parseMarkdown(directive(name)))).values()][0];
const call = (id, device, action, args) => ({ id, do: 'call', device, action, with: args });

async function runBare(steps) {
  const calls = [
    { tool: 'run', arguments: { flow: { steps } }, expect: { '/status': '$present' } },
    { tool: 'world_status', expect: { '/devices/0/id': 'light.lobby' } },
  ];
  const [ran, building] = (await record({ title: 'A bare run', server: 'bare', calls })).calls;
  return { answer: ran.response, lobby: building.response.devices[0].state.brightness };
}

afterEach(() => vi.restoreAllMocks());

test.each([
  ['cannot be read', call('bad', 'light.loby', 'turn_on'), 'No device "light.loby"'],
  ['fails as it runs', call('bad', 'light.lobby', 'set_brightness', { percent: '$.steps.on.output.level' }), '"level"'],
])('the bare tool stops at a step that %s, and keeps what it has done', async (_, bad, message) => {
  const steps = [call('on', 'light.lobby', 'turn_on'), bad, call('off', 'light.lobby', 'turn_off')];
  expect(await runBare(steps)).toMatchObject({
    answer: { status: 'failed', steps_done: 1, message: expect.stringContaining(message) },
    lobby: 100,
  });
});

test('the bare tool passes the output of one step to the next', async () => {
  const dim = call('dim', 'light.lobby', 'set_brightness', { percent: '$.steps.people.output.count' });
  expect(await runBare([call('people', 'sensor.occupancy', 'read'), dim])).toEqual({
    answer: { status: 'success', steps_done: 2 },
    lobby: 23,
  });
});

test('the mistakes on show fit the JSON Schema of a flow', async () => {
  const validator = new Validator(JSON.parse(JSON.stringify(flowSchema())), '7');
  expect(validator.validate((await recordLoop()).draft).valid).toBe(true);
  expect(validator.validate((await compare('half-run')).programs[0].recorded.args.flow).valid).toBe(true);
});

test('the bare tool switches on the lights before it finds the mistake of the landing page', async () => {
  expect(await runBare((await recordLoop()).draft.steps)).toMatchObject({ answer: { status: 'failed' }, lobby: 100 });
});

test('only a plan lets the lamp through without a question', async () => {
  const { bare, loop } = await compare('lamp-or-lock');
  const asks = (answers) => answers.map(({ verdict }) => verdict === 'The host asks a person');
  expect({ bare: asks(bare), loop: asks(loop) }).toEqual({ bare: [true, true], loop: [false, true] });
});

test('a comparison in Markdown has the program and both sides', async () => {
  const markdown = await exhibitsAsMarkdown(directive('half-run'), 'why.md');
  expect(markdown).toMatch(/```json[^]+The bare tool[^]+"locked": false[^]+With Pilotage[^]+"locked": true/);
  expect(markdown).not.toContain('::');
});

test('a recording that does not show what the page says is an error', async () => {
  vi.spyOn(Building.prototype, 'perform').mockReturnValue({});
  await expect(compare('half-run')).rejects.toThrow('/devices/3: expected');
});

test('an unknown comparison is an error that lists the known ones', async () => {
  await expect(compare('half')).rejects.toThrow('No comparison "half". The comparisons are: half-run');
});
