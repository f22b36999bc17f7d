import { beforeAll, describe, expect, test } from 'vitest';
import { CODE_NAMES, OPERATORS, STEP_KINDS } from '../../../src/engines/harborview/grammar/index.ts';
import { act, branch, brief, fields, flowOf, lightOn, loop, openHarborview, send, set } from './flows.ts';

let harbor;
beforeAll(async () => {
  harbor = await openHarborview();
});

const CLOCK = '$.world.time';
const read = act('occ', 'sensor.occupancy', 'read');
const dim = (args) => flowOf(act('dim', 'light.lobby', 'set_brightness', args));
const value = (expression) => flowOf(set('v', expression));
const declaring = (input) => ({ input, steps: [lightOn] });
const triggered = (trigger) => ({ trigger, steps: [lightOn] });
const onItem = (action) => act('a', '$.item', action);
const meant = (text) => `Did you mean "${text}"?`;

// prettier-ignore
const ERRORS = [
  ['a flow that is no object', [lightOn], 'invalid_document', ''],
  ['a string that is no JSON', '{"steps": ', 'invalid_document', ''],
  ['a string of JSON that is no object', '[1]', 'invalid_document', ''],
  ['no steps', {}, 'invalid_document', '/steps'],
  ['empty steps', flowOf(), 'invalid_document', '/steps'],
  ['a name that is no string', { name: 1, steps: [lightOn] }, 'invalid_document', '/name'],
  ['an output that is no object', { steps: [lightOn], output: CLOCK }, 'invalid_document', '/output'],
  ['an input that is no object', declaring([]), 'invalid_document', '/input'],
  ['fields that are no array', declaring({ fields: {} }), 'invalid_document', '/input/fields'],
  ['a field that is no object', declaring({ fields: ['a'] }), 'invalid_document', '/input/fields/0'],
  ['a field without a name', declaring({ fields: [{ type: 'string' }] }), 'invalid_document', '/input/fields/0/name'],
  ['an unknown field type', declaring(fields(['a', 'integer'])), 'invalid_document', '/input/fields/0/type', meant('number')],
  ['a required that is no boolean', declaring(fields(['a', 'string', 'yes'])), 'invalid_document', '/input/fields/0/required'],
  ['a field declared twice', declaring(fields(['a', 'string'], ['a', 'number'])), 'invalid_document', '/input/fields/1/name'],
  ['a step that is no object', flowOf(7), 'invalid_document', '/steps/0'],
  ['a step without an id, and nothing more', flowOf({ do: 'dance', device: 1 }), 'invalid_document', '/steps/0/id'],
  ['a branch without when', flowOf({ id: 'b', do: 'branch', then: [] }), 'invalid_document', '/steps/0/when'],
  ['a branch without then', flowOf({ id: 'b', do: 'branch', when: true }), 'invalid_document', '/steps/0/then'],
  ['an arm that is one step', flowOf(branch('b', true, [], lightOn)), 'invalid_document', '/steps/0/else'],
  ['a set without a value', flowOf({ id: 's', do: 'set' }), 'invalid_document', '/steps/0/value'],
  ['arguments in an array', dim([50]), 'invalid_document', '/steps/0/with'],
  ['an id used again in an arm', flowOf(lightOn, branch('b', true, [lightOn])), 'duplicate_id', '/steps/1/then/0/id', meant('on_2')],
  ['a # in an id', flowOf(set('a#1', 1)), 'reserved_character', '/steps/0/id', meant('a_1')],
  ['a / in an id', flowOf(set('a/b', 1)), 'reserved_character', '/steps/0/id', meant('a_b')],
  ['a step without do, and nothing more', flowOf({ id: 'a', device: 'nope' }), 'unknown_step_kind', '/steps/0/do'],
  ['a misspelt kind', flowOf({ ...lightOn, do: 'foreach' }), 'unknown_step_kind', '/steps/0/do', meant('for_each')],
  ['a kind from the prototype', flowOf({ id: 'a', do: 'constructor' }), 'unknown_step_kind', '/steps/0/do'],
  ['a misspelt device', flowOf(act('a', 'light.loby', 'turn_on')), 'unknown_device', '/steps/0/device', meant('light.lobby')],
  ['a device from the prototype', flowOf(act('a', '__proto__', 'turn_on')), 'unknown_device', '/steps/0/device'],
  ['a missing device', flowOf(act('a', undefined, 'turn_on')), 'unknown_device', '/steps/0/device'],
  ['a label as the device', flowOf({ ...loop('l', 'lighting', [act('a', '$.lamp', 'turn_on')]), as: 'lamp' }), 'unknown_device', '/steps/0/steps/0/device', meant('$.item')],
  ['a misspelt action', flowOf(act('a', 'light.lobby', 'turnon')), 'unknown_action', '/steps/0/action', meant('turn_on')],
  ['an action from the prototype', flowOf(act('a', 'light.lobby', 'toString')), 'unknown_action', '/steps/0/action'],
  ['an action that one device of a loop lacks', flowOf(loop('l', 'floor2', [onItem('turn_on')])), 'unknown_action', '/steps/0/steps/0/action', 'add "kind": "light"'],
  ['an argument too many', flowOf(act('a', 'light.lobby', 'turn_on', { 'a/b~': 1 })), 'unknown_argument', '/steps/0/with/a~1b~0'],
  ['an argument from the prototype', dim({ percent: 1, constructor: 1 }), 'unknown_argument', '/steps/0/with/constructor', 'Remove it'],
  ['a missing argument', dim(), 'missing_required_argument', '/steps/0/with', 'from 0 to 100'],
  ['an undeclared input', value('$.input.who'), 'unknown_reference', '/steps/0/value', 'Declare it'],
  ['a misspelt input', { input: fields(['level', 'number']), ...value('$.input.levl') }, 'unknown_reference', '/steps/0/value', meant('$.input.level')],
  ['a later step', flowOf(set('v', '$.steps.occ.output'), read), 'unknown_reference', '/steps/0/value', 'comes after'],
  ['the step itself', value('$.steps.v.output'), 'unknown_reference', '/steps/0/value'],
  ['the branch around it', flowOf(branch('b', true, [set('v', '$.steps.b.output.took')])), 'unknown_reference', '/steps/0/then/0/value'],
  ['a misspelt step', flowOf(read, set('v', '$.steps.oc.output.count')), 'unknown_reference', '/steps/1/value', meant('$.steps.occ.output.count')],
  ['$.item outside a loop', value('$.item'), 'unknown_reference', '/steps/0/value'],
  ['$.item as a device after its loop', flowOf(loop('l', 'lighting', []), onItem('turn_on')), 'unknown_reference', '/steps/1/device'],
  ['a misspelt tag', flowOf(loop('l', 'lightning', [onItem('turn_on')])), 'unknown_reference', '/steps/0/in/devices', meant('lighting')],
  ['a loop without in', flowOf({ id: 'l', do: 'for_each', steps: [] }), 'unknown_reference', '/steps/0/in/devices'],
  ['an unknown kind of device', flowOf(loop('l', 'floor2', [], 'lights')), 'unknown_reference', '/steps/0/in/kind', meant('light')],
  ['a path without output', flowOf(read, set('v', '$.steps.occ.count')), 'expression_error', '/steps/1/value', meant('$.steps.occ.output.count')],
  ['a path with another root', value('$.time'), 'expression_error', '/steps/0/value', meant(CLOCK)],
  ['a path into the world', value('$.world.weather'), 'expression_error', '/steps/0/value'],
  ['an array as an expression', value([1]), 'expression_error', '/steps/0/value'],
  ['an object that is no operator', value({ gte: [1, 2] }), 'expression_error', '/steps/0/value', '{"not": {"lt": [a, b]}}'],
  ['a record as a value', value({ on: true }), 'expression_error', '/steps/0/value', 'give each a key'],
  ['two operators in one object', value({ gt: [1, 2], lt: [1, 2] }), 'expression_error', '/steps/0/value'],
  ['three operands', value({ gt: [1, 2, 3] }), 'expression_error', '/steps/0/value'],
  ['no operands', value({ and: [] }), 'expression_error', '/steps/0/value'],
  ['a fault deep in an output', { steps: [lightOn], output: { k: { not: { or: [true, []] } } } }, 'expression_error', '/output/k/not/or/1'],
  ['a string greater than a number', value({ gt: [CLOCK, 21] }), 'type_error', '/steps/0/value'],
  ['a count equal to a string', flowOf(read, set('v', { not: { eq: ['$.steps.occ.output.count', '0'] } })), 'type_error', '/steps/1/value/not'],
  ['a whole output compared', flowOf(read, set('v', { gt: ['$.steps.occ.output', 0] })), 'type_error', '/steps/1/value', '"count"'],
  ['an argument of the wrong type', dim({ percent: '50' }), 'type_error', '/steps/0/with/percent'],
  ['a trigger that is a string', triggered('22:00'), 'bad_trigger', '/trigger'],
  ['an empty trigger', triggered({}), 'bad_trigger', '/trigger'],
  ['both kinds of trigger', triggered({ event: 'sensor.door_dock.opened', schedule: '22:00' }), 'bad_trigger', '/trigger'],
  ['a misspelt event', triggered({ event: 'sensor.door_dock.open' }), 'bad_trigger', '/trigger', meant('sensor.door_dock.opened')],
  ['an unpadded schedule', triggered({ schedule: '8:00' }), 'bad_trigger', '/trigger', meant('08:00')],
  ['a schedule past midnight', triggered({ schedule: '24:00' }), 'bad_trigger', '/trigger'],
  ['a brightness out of range', dim({ percent: 101 }), 'constraint', '/steps/0/with/percent'],
  ['a temperature out of range', flowOf(act('a', 'hvac.zone1', 'set_target', { celsius: 9.9 })), 'constraint', '/steps/0/with/celsius', 'from 10 to 35'],
];

// prettier-ignore
const WARNINGS = [
  ['a key that the output lacks', flowOf(read, set('v', '$.steps.occ.output.n')), 'unknown_reference', '/steps/1/value', meant('$.steps.occ.output.count')],
  ['a key from the prototype', flowOf(read, set('v', '$.steps.occ.output.constructor')), 'unknown_reference', '/steps/1/value'],
  ['a key of a scalar', flowOf(set('n', 1), set('v', '$.steps.n.output.value')), 'unknown_reference', '/steps/1/value', meant('$.steps.n.output')],
  ['a key that only some sensors give', flowOf(loop('l', 'sensing', [onItem('read'), set('v', '$.steps.a.output.kw')])), 'unknown_reference', '/steps/0/steps/1/value'],
  ['a step in an arm', flowOf(branch('b', true, [read]), set('v', '$.steps.occ.output')), 'unknown_reference', '/steps/1/value'],
  ['a step in the other arm', flowOf(branch('b', true, [read], [set('v', '$.steps.occ.output')])), 'unknown_reference', '/steps/0/else/0/value'],
  ['an optional input', { input: fields(['a', 'number', false]), ...value('$.input.a') }, 'unknown_reference', '/steps/0/value'],
  ['a loop left without devices', flowOf(loop('l', 'lighting', [onItem('lock')], 'lock')), 'unknown_reference', '/steps/0/in/kind'],
  ['a when that is no boolean', flowOf(branch('b', '$.world.occupancy', [])), 'type_error', '/steps/0/when'],
  ['an operand that is no boolean', value({ and: [true, 'yes'] }), 'type_error', '/steps/0/value/and/1'],
  ['an equality that never holds', value({ eq: [true, 'true'] }), 'type_error', '/steps/0/value'],
  ['an unknown member', { steps: [lightOn], ouput: {} }, 'invalid_document', '/ouput', meant('output')],
  ['an unknown member of a step', flowOf({ ...lightOn, note: 'x' }), 'invalid_document', '/steps/0/note'],
  ['an optional member set to null', triggered(null), 'invalid_document', '/trigger'],
  ['an input without fields', declaring({}), 'invalid_document', '/input'],
  ['an unpadded time', value({ lt: [CLOCK, '6:00'] }), 'constraint', '/steps/0/value/lt/1', meant('06:00')],
  ['a time in words', value({ lt: ['9pm', CLOCK] }), 'constraint', '/steps/0/value/lt/0'],
  ['a window across midnight', value({ and: [{ gt: [CLOCK, '22:00'] }, { lt: [CLOCK, '06:00'] }] }), 'constraint', '/steps/0/value', '"or"'],
  ['that window, turned round', value({ and: [{ not: { lt: [CLOCK, '22:00'] } }, true, { gt: ['06:00', CLOCK] }] }), 'constraint', '/steps/0/value'],
];

describe.each([
  ['error', ERRORS],
  ['warning', WARNINGS],
])('one %s', (severity, rows) => {
  test.each(rows.map(([title, ...row]) => [title, row]))('%s', async (_, [flow, code, path, hint = '']) => {
    const answer = await harbor.validate(flow);
    expect(brief(answer)).toEqual([`${severity} ${code} ${path}`]);
    expect(answer.valid).toBe(severity === 'warning');
    expect('plan' in answer).toBe(answer.valid);
    const [found] = answer.diagnostics;
    expect(`${found.message} ${found.hint}`).not.toMatch(/undefined|\[object/);
    expect(found.hint).toMatch(/\w/);
    if (hint.startsWith('Did you mean')) expect(found.hint).toBe(hint);
    else expect(found.hint).toContain(hint);
  });
});

test('the rows above reach every code that is about the flow itself', () => {
  const reached = new Set([...ERRORS.map((row) => row[2]), 'input_binding', 'context_binding']);
  expect([...reached].sort()).toEqual([...CODE_NAMES].sort());
});

// prettier-ignore
test.each([
  ['a $schema member', { $schema: './flow.schema.json', steps: [lightOn] }],
  ['a flow sent as a string', JSON.stringify(flowOf(lightOn))],
  ['a step in the same arm', flowOf(branch('b', true, [read, branch('c', true, [set('v', '$.steps.occ.output')])]))],
  ['a step of a finished loop', flowOf(loop('l', 'lighting', [read]), set('v', '$.steps.occ.output.count'))],
  ['an id with dots', flowOf(set('a.b', 1), set('v', '$.steps.a.b.output'))],
  ['a dollar that starts no path', flowOf(send('$5 at 6:00'))],
  ['a window within a day', value({ and: [{ gt: [CLOCK, '06:00'] }, { lt: [CLOCK, '06:02'] }] })],
  ...Object.entries(STEP_KINDS).map(([kind, { skeleton }]) => [`the skeleton of ${kind}`, flowOf(skeleton)]),
  ...Object.entries(OPERATORS).map(([name, { skeleton }]) => [`the skeleton of ${name}`, value(skeleton)]),
])('no finding on %s', async (_, flow) => {
  expect(await harbor.validate(flow)).toMatchObject({ valid: true, diagnostics: [] });
});

test('all findings come at once, in the order written, with context last', async () => {
  const flow = {
    output: { a: '$.steps.nope.output' },
    steps: [
      { with: { percent: [] }, action: 'dim', device: 'light.lobby', do: 'call', id: 'a#' },
      loop('l', 'nope', [act('b', 'nope', 'turn_on')]),
      act('c', 'light.lobby', 'set_brightness', { level: 1 }),
      { id: 'd#', do: 'branch', then: [1] },
    ],
    trigger: {},
  };
  expect(brief(await harbor.validate(flow, { context: {} }))).toEqual([
    'error unknown_reference /output/a',
    'error expression_error /steps/0/with/percent',
    'error unknown_action /steps/0/action',
    'error reserved_character /steps/0/id',
    'error unknown_reference /steps/1/in/devices',
    'error unknown_device /steps/1/steps/0/device',
    'error unknown_argument /steps/2/with/level',
    'error missing_required_argument /steps/2/with',
    'error reserved_character /steps/3/id',
    'error invalid_document /steps/3/when',
    'error invalid_document /steps/3/then/0',
    'error bad_trigger /trigger',
    'error context_binding ',
  ]);
});

test('an unknown argument is taken for the one that is missing', async () => {
  const { diagnostics } = await harbor.validate(dim({ brightness: 50 }));
  expect(diagnostics[0]).toMatchObject({ code: 'unknown_argument', hint: meant('percent') });
});

test('a number too large for a double is refused', async () => {
  const answer = await harbor.validate('{"steps": [{"id": "v", "do": "set", "value": 1e999}]}');
  expect(answer.error.message).toContain('/steps/0/value');
});

test('the ids offered for several duplicates are free, and differ', async () => {
  const { diagnostics } = await harbor.validate(flowOf(lightOn, lightOn, lightOn, set('on_2', 1)));
  expect(diagnostics.map(({ hint }) => hint)).toEqual([meant('on_3'), meant('on_4')]);
});

describe('input', () => {
  const flow = { input: fields(['n', 'number'], ['a/b', 'string', false]), steps: [set('v', '$.input.n')] };

  test.each([
    [undefined, ['/n']],
    [{ n: '1' }, ['/n']],
    [{ n: null }, ['/n']],
    [{ n: 1, 'a/b': 2 }, ['/a~1b']],
    [{ extra: 1, n: true }, ['/extra', '/n']],
    [[1], ['']],
  ])('%j is refused', async (input, paths) => {
    const answer = await harbor.run(flow, { input });
    expect(answer.outcome.status).toBe('validation_error');
    expect(brief(answer)).toEqual(paths.map((path) => `error input_binding ${path}`));
  });

  test('{} suits a flow without input, and nothing else does', async () => {
    expect((await harbor.run(value(1), { input: {} })).outcome.ok).toBe(true);
    expect(brief(await harbor.run(value(1), { input: { a: 1 } }))).toEqual(['error input_binding /a']);
  });

  test('a field named like a member of every object is still missing', async () => {
    const answer = await harbor.run({ input: fields(['constructor', 'string']), ...value(1) }, { input: {} });
    expect(answer.diagnostics[0].message).toContain('missing');
  });
});
