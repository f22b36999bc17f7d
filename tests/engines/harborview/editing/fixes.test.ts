import { describe, expect, test } from 'vitest';
import { applyEdits, insertDevice, quickFixes, readJson } from '../../../../src/engines/harborview/editing/index.ts';
import { atMark, catalog, findingsIn, flowOf, LIGHT } from './support.ts';

const fixesFor = async (text) => quickFixes(text, (await findingsIn(text))[0], catalog);

const call = (device, action, rest = '') =>
  `{"id": "a", "do": "call", "device": "${device}", "action": "${action}"${rest}}`;
const loop = (source) => `{"id": "l", "do": "for_each", "in": ${source}, "steps": [${call('$.item', 'turn_on')}]}`;
const set = (value) => `${LIGHT}, {"id": "s", "do": "set", "value": ${value}}`;

describe('one fix makes the flow clean', () => {
  test.each([
    ['a misspelt device', call('light.loby', 'turn_on'), call('light.lobby', 'turn_on')],
    ['a misspelt action', call('light.lobby', 'trun_on'), call('light.lobby', 'turn_on')],
    ['an invented action', call('meter.power', 'measure'), call('meter.power', 'read')],
    ['a misspelt tag', loop('{"devices": "lihgting"}'), loop('{"devices": "lighting"}')],
    ['a misspelt step id', set('"$.steps.no.output.on"'), set('"$.steps.on.output.on"')],
    ['an unpadded time', set('{"lt": ["$.world.time", "6:00"]}'), set('{"lt": ["$.world.time", "06:00"]}')],
    ['a foreign operator', set('{"gte": [1, 2]}'), set('{ "not": {"lt": [1, 2]} }')],
    ['no "with"', call('hvac.zone1', 'set_target'), call('hvac.zone1', 'set_target', ', "with": { "celsius": 22 }')],
    [
      'an empty "with"',
      call('hvac.zone1', 'set_target', ', "with": {}'),
      call('hvac.zone1', 'set_target', ', "with": { "celsius": 22 }'),
    ],
    [
      'a wrong argument',
      call('hvac.zone1', 'set_target', ', "with": {"degrees": 20}'),
      call('hvac.zone1', 'set_target', ', "with": {"celsius": 20}'),
    ],
    [
      'an extra argument',
      call('meter.power', 'read', ', "with": {"unit": "kW"}'),
      call('meter.power', 'read', ', "with": {}'),
    ],
    ['an unknown member', call('meter.power', 'read', ', "context": {}'), call('meter.power', 'read')],
    ['a repeated id', `${LIGHT}, ${LIGHT}`, `${LIGHT}, ${LIGHT.replace('"on"', '"on_2"')}`],
    ['a kind for a tag', loop('{"devices": "light"}'), loop('{ "devices": "lighting" }')],
    ['an object for a tag', loop('{"devices": {"kind": "light"}}'), loop('{ "devices": "lighting" }')],
    ['a list for a tag', loop('{"devices": ["light.lobby", "light.floor2_east"]}'), loop('{ "devices": "lighting" }')],
    ['a bare tag', loop('"lighting"'), loop('{ "devices": "lighting" }')],
    ['a mixed loop', loop('{"devices": "floor2"}'), loop('{"devices": "floor2", "kind": "light"}')],
    ['a call under "do"', '{"id": "on", "do": "light.lobby.turn_on"}', LIGHT],
    ['a call under "run"', '{"id": "on", "run": "light.lobby.turn_on"}', LIGHT],
    ['"kind" for "do"', LIGHT.replace('"do"', '"kind"'), LIGHT],
    ['no "do"', LIGHT.replace('"do": "call", ', ''), LIGHT],
    ['no id', '{"do": "set", "value": 1}', '{ "id": "set","do": "set", "value": 1}'],
    [
      '"if" for a branch',
      `{"id": "b", "if": true, "then": [${LIGHT}]}`,
      `{"id": "b", "do": "branch", "when": true, "then": [${LIGHT}]}`,
    ],
    ['curly quotes', LIGHT.replace(/"(\w+)"/g, '“$1”'), LIGHT],
  ])('%s', async (_, before, after) => {
    const text = flowOf(before);
    const [fix] = await fixesFor(text);
    const fixed = applyEdits(text, fix.edits);
    expect(fixed).toBe(flowOf(after));
    expect(await findingsIn(fixed)).toEqual([]);
  });

  test.each([
    ['{"schedule": "7:30"}', '{"schedule": "07:30"}'],
    ['{"event": "sensor.door_dock.open"}', '{"event": "sensor.door_dock.opened"}'],
    ['{"event": "intruder"}', '{"event": "sensor.door_dock.opened"}'],
  ])('the trigger %s', async (before, after) => {
    const flow = (trigger) => `{"trigger": ${trigger}, "steps": [${LIGHT}]}`;
    expect(applyEdits(flow(before), (await fixesFor(flow(before)))[0].edits)).toBe(flow(after));
  });
});

test('a fix follows the layout and leaves comments with their lines', async () => {
  const step = '{\r\n  "id": "a", "do": "call", "device": "hvac.zone1",\r\n  "action": "set_target" // warm\r\n}';
  const [{ edits }] = await fixesFor(flowOf(step));
  expect(applyEdits(flowOf(step), edits)).toContain('"set_target", // warm\r\n  "with": { "celsius": 22 }\r\n}');
});

test('no fix is offered where no edit is known to help', async () => {
  expect(await fixesFor(flowOf(call('toaster', 'toast')))).toEqual([]);
});

describe('insertDevice', () => {
  const insert = (marked, device = 'notify.facilities') => {
    const { text, offset } = atMark(marked);
    const insertion = insertDevice(text, offset, catalog, device);
    return insertion && applyEdits(text, insertion.edits);
  };
  const other = '{"id": "x", "do": "set", "value": 1}';

  test.each([
    ['after the step at the caret', flowOf(LIGHT.replace('call', 'ca|ll'), other), ['on', 'send_facilities', 'x']],
    ['at the end, from outside the steps', `|${flowOf(LIGHT, other)}`, ['on', 'x', 'send_facilities']],
    [
      'into an empty arm',
      flowOf('{"id": "b", "do": "branch", "when": true, "then": [|]}', other),
      ['b', 'send_facilities', 'x'],
    ],
    ['into a flow without steps', '{"name": "n"|}', ['send_facilities']],
    ['into an empty text', '|', ['send_facilities']],
  ])('adds a valid step %s', async (_, marked, ids) => {
    const text = insert(marked);
    expect([...text.matchAll(/"id": "(\w+)"/g)].map(([, id]) => id)).toEqual(ids);
    expect(readJson(text).ok).toBe(true);
    expect(await findingsIn(text)).toEqual([]);
  });

  test('declines broken JSON and unknown devices', () => {
    expect(insert('{"steps": [|')).toBeUndefined();
    expect(insert('{"steps": [|]}', 'toaster')).toBeUndefined();
  });
});

test.each([
  ['branch', '"when": true'],
  ['branch', '"then": []'],
  ['for_each', '"in": {"devices": "lighting"}'],
  ['for_each', '"steps": []'],
  ['call', '"device": "light.lobby"'],
  ['call', '"action": "turn_on"'],
  ['set', '"value": 1'],
])('the hint and the fix both take an invented step for a %s if it has %s', async (kind, member) => {
  const text = flowOf(`{"id": "a", "do": "repeat", ${member}}`);
  const [finding] = await findingsIn(text);
  expect(finding.hint).toContain(`Write a "${kind}" step`);
  expect(quickFixes(text, finding, catalog).map(({ title }) => title)).toEqual([`Rewrite as a "${kind}" step`]);
});
