import { beforeEach, describe, expect, test } from 'vitest';
import { act, branch, fields, flowOf, ids, lightOn, loop, openHarborview, send, set } from './flows.ts';

let harbor;
beforeEach(async () => {
  harbor = await openHarborview();
});

const SUCCESS = { ok: true, status: 'success', error: null };
const SAFE = { risk: 'safe', risk_hints: { readOnly: true, destructive: false, openWorld: false } };
const read = act('occ', 'sensor.occupancy', 'read');

describe('actions', () => {
  test.each([
    ['light.lobby', 'turn_on', undefined, 'write', { on: true, brightness: 100 }],
    ['light.lobby', 'turn_off', undefined, 'write', { on: false, brightness: 0 }],
    ['light.lobby', 'set_brightness', { percent: 0.5 }, 'write', { on: true, brightness: 0.5 }],
    ['light.lobby', 'set_brightness', { percent: 0 }, 'write', { on: false, brightness: 0 }],
    ['lock.dock_door', 'lock', undefined, 'write', { locked: true }],
    ['lock.dock_door', 'unlock', undefined, 'destructive', { locked: false }],
    ['hvac.zone1', 'set_target', { celsius: 35 }, 'write', { target_celsius: 35, eco: false }],
    ['hvac.zone1', 'eco_mode', undefined, 'write', { target_celsius: 22, eco: true }],
    ['sensor.occupancy', 'read', undefined, 'safe', { count: 23 }],
    ['sensor.door_dock', 'read', undefined, 'safe', { open: false }],
    ['meter.power', 'read', undefined, 'safe', { kw: 48.2 }],
  ])('%s %s %j', async (device, action, args, risk, output) => {
    const flow = flowOf(act('a', device, action, args));
    expect((await harbor.validate(flow)).plan.max_risk).toBe(risk);
    const answer = await harbor.run(flow);
    expect(answer.trace.steps).toEqual([
      { id: 'a', calls: device, input: { action, ...args }, output, outcome: SUCCESS },
    ]);
    expect(answer).not.toHaveProperty('output');
    expect(await harbor.state(device)).toEqual(output);
    const { entry } = await harbor.catalog({ verb: 'get', id: device });
    expect(entry.actions.find(({ name }) => name === action).output.required).toEqual(Object.keys(output));
  });

  test('send returns the message, and counts it', async () => {
    expect((await harbor.run(flowOf(send('Hi')))).trace.steps[0].output).toEqual({ delivered: true, message: 'Hi' });
    expect(await harbor.state('notify.facilities')).toEqual({ sent_today: 1 });
  });

  test('a new target ends eco mode', async () => {
    await harbor.run(flowOf(act('a', 'hvac.zone2', 'eco_mode'), act('b', 'hvac.zone2', 'set_target', { celsius: 19 })));
    expect(await harbor.state('hvac.zone2')).toEqual({ target_celsius: 19, eco: false });
  });
});

describe('plans', () => {
  test('are flat, with the innermost arm and loop of each step', async () => {
    const inner = branch('inner', true, [act('open', '$.item', 'unlock')]);
    const { plan } = await harbor.validate(
      flowOf(branch('outer', true, [loop('doors', 'access', [set('v', 1), inner])], [send('x')])),
    );
    const arm = { branch: 'outer', label: 'then' };
    expect(plan).toEqual({
      steps: [
        { id: 'outer', ...SAFE },
        { id: 'doors', arm, ...SAFE },
        { id: 'v', arm, loop: 'doors', ...SAFE },
        { id: 'inner', arm, loop: 'doors', ...SAFE },
        {
          id: 'open',
          arm: { branch: 'inner', label: 'then' },
          loop: 'doors',
          calls: 'lock.dock_door',
          calls_each: ['lock.dock_door', 'lock.server_room'],
          risk: 'destructive',
          risk_hints: { readOnly: false, destructive: true, openWorld: false },
        },
        {
          id: 'tell',
          arm: { branch: 'outer', label: 'else' },
          calls: 'notify.facilities',
          risk: 'external_side_effect',
          risk_hints: { readOnly: false, destructive: false, openWorld: true },
        },
      ],
      max_risk: 'destructive',
      max_risk_hints: { readOnly: false, destructive: true, openWorld: true },
    });
  });

  test('a loop without devices is safe, and runs zero times', async () => {
    const steps = [loop('none', 'lighting', [act('open', '$.item', 'unlock')], 'lock')];
    const flow = { steps, output: { n: '$.steps.none.output.iterations' } };
    expect((await harbor.validate(flow)).plan.steps[1]).toEqual({ id: 'open', loop: 'none', ...SAFE });
    const { output, trace } = await harbor.run(flow);
    expect(output).toEqual({ n: 0 });
    expect(trace.steps).toMatchObject([{ id: 'none', decisions: [{ took: 'exit' }] }]);
  });
});

describe('expressions', () => {
  const broken = '$.steps.occ.output.nope';

  test.each([
    [null, null],
    ['$.world.time', '14:03'],
    ['$.world.occupancy', 23],
    ['$.steps.occ.output', { count: 23 }],
    ['$.input.zero', 0],
    [{ gt: [10, 9] }, true],
    [{ gt: ['10', '9'] }, false],
    [{ gt: [1, 1] }, false],
    [{ lt: ['$.world.time', '14:04'] }, true],
    [{ eq: ['$.steps.occ.output', '$.steps.again.output'] }, true],
    [{ eq: [false, null] }, false],
    [{ not: false }, true],
    [{ and: [true, true] }, true],
    [{ and: [false, broken] }, false],
    [{ or: [false, false] }, false],
    [{ or: [true, broken] }, true],
  ])('%j gives %j', async (expression, value) => {
    const steps = [read, { ...read, id: 'again' }, set('v', expression)];
    const flow = { input: fields(['zero', 'number']), steps, output: { v: '$.steps.v.output' } };
    const answer = await harbor.run(flow, { input: { zero: 0 } });
    expect(answer.output).toEqual({ v: value });
    expect(answer.trace.steps[2]).toEqual({ id: 'v', input: null, output: value, outcome: SUCCESS });
  });

  test('an input that looks like a path stays text', async () => {
    const flow = { input: fields(['text', 'string']), steps: [send('$.input.text')] };
    const { trace } = await harbor.run(flow, { input: { text: '$.world.time' } });
    expect(trace.steps[0].output.message).toBe('$.world.time');
  });

  test('names that every object has are ordinary names', async () => {
    const flow = `{"input": {"fields": [{"name": "toString", "type": "number", "required": true}]},
      "steps": [{"id": "__proto__", "do": "set", "value": "$.input.toString"}],
      "output": {"__proto__": "$.steps.__proto__.output"}}`;
    const { output } = await harbor.run(flow, { input: { toString: 7 } });
    expect(JSON.stringify(output)).toBe('{"__proto__":7}');
  });
});

describe('traces', () => {
  test('a branch comes before its arm, and says why', async () => {
    const when = { or: [{ not: { gt: ['$.steps.occ.output.count', 0] } }, { lt: ['$.world.time', '21:00'] }, false] };
    const answer = await harbor.run(flowOf(read, branch('b', when, [lightOn], [send('x')])));
    expect(ids(answer)).toEqual(['occ', 'b', 'on']);
    const because = 'not ($.steps.occ.output.count (23) > 0) or $.world.time ("14:03") < "21:00" or … is true';
    expect(answer.trace.steps[1]).toEqual({
      id: 'b',
      outcome: SUCCESS,
      decisions: [{ at: 'b', took: 'then', because }],
    });
  });

  test('a missing else is an empty arm', async () => {
    const answer = await harbor.run({ steps: [branch('b', false, [lightOn])], output: { b: '$.steps.b.output' } });
    expect(answer.output).toEqual({ b: { took: 'else' } });
    expect(ids(answer)).toEqual(['b']);
  });

  test('nested loops count outermost first, and $.item is the innermost', async () => {
    const steps = [loop('zones', 'climate', [loop('doors', 'access', [set('in', '$.item')]), set('out', '$.item')])];
    const answer = await harbor.run({ steps, output: { in: '$.steps.in.output', out: '$.steps.out.output' } });
    expect(ids(answer).join(' ')).toBe('zones doors#1 in#1#1 in#1#2 out#1 doors#2 in#2#1 in#2#2 out#2');
    expect(answer.output).toEqual({ in: 'lock.server_room', out: 'hvac.zone2' });
    const decisions = answer.trace.steps[1].decisions.map(({ at, took }) => `${at} ${took}`);
    expect(decisions).toEqual(['doors continue', 'doors continue', 'doors exit']);
  });

  test('a summary keeps an output of 80 characters, and omits one of 81', async () => {
    const flow = flowOf(set('a', 'x'.repeat(78)), set('b', 'x'.repeat(79)));
    expect((await harbor.run(flow, { trace_level: 'summary' })).trace.steps).toEqual([
      { id: 'a', output: 'x'.repeat(78), outcome: SUCCESS },
      { id: 'b', output: '<omitted>', outcome: SUCCESS },
    ]);
  });
});

describe('a failing step', () => {
  const input = fields(['percent', 'number'], ['spare', 'string', false]);

  test.each([
    ['a missing key', set('boom', '$.steps.on.output.nope'), 'no key "nope"'],
    ['a step that did not run', set('boom', '$.steps.skipped.output'), 'has not run'],
    ['an input that was not sent', set('boom', '$.input.spare'), 'not supplied'],
    ['a when that is no boolean', branch('boom', 1, []), 'true or false'],
    ['an argument out of range', act('boom', 'light.lobby', 'set_brightness', { percent: '$.input.percent' }), '150'],
  ])('%s ends the Run, and earlier effects stay', async (_, step, reason) => {
    const steps = [lightOn, branch('b', false, [set('skipped', 1)]), loop('l', 'lighting', [step]), send('never')];
    const answer = await harbor.run({ input, steps, output: { a: 1 } }, { input: { percent: 150 } });
    expect(answer.outcome).toEqual({ ok: false, status: 'partial', error: expect.stringContaining(reason) });
    expect(answer).not.toHaveProperty('output');
    const statuses = answer.trace.steps.map(({ id, outcome }) => `${id} ${outcome.status}`);
    expect(statuses).toEqual(['on success', 'b success', 'l success', 'boom#1 error']);
    expect(await harbor.state('light.lobby')).toEqual({ on: true, brightness: 100 });
  });

  test('a failing output is partial too', async () => {
    const answer = await harbor.run({ steps: [lightOn], output: { a: '$.steps.on.output.nope' } });
    expect(answer.outcome.status).toBe('partial');
    expect(answer.trace.steps[0].outcome.ok).toBe(true);
  });
});

test('a test run sees its own effects, and the building does not', async () => {
  const before = await harbor.status();
  const flow = { steps: [lightOn, send('x'), act('m', 'meter.power', 'read')], output: { kw: '$.steps.m.output.kw' } };
  expect((await harbor.run(flow, { test_run: true })).output.kw).toBeGreaterThan(48.2);
  expect(await harbor.status()).toEqual(before);
});

test('a repeated idempotency key sends one message', async () => {
  const once = () => harbor.run(flowOf(send('x')), { idempotency_key: 'k' });
  expect(await once()).toEqual(await once());
  expect(await harbor.state('notify.facilities')).toEqual({ sent_today: 1 });
});
