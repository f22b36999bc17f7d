import { describe, expect, test } from 'vitest';
import { insertCall } from '../../../../src/engines/harborview/editing/new-steps.ts';
import { readJson } from '../../../../src/text/reader.ts';
import { applyEdits } from '../../../../src/text/text.ts';
import { atMark, catalog, fixesOf, flowOf, markersIn, LIGHT } from './support.ts';

const fixesFor = async (text) => fixesOf(text, (await markersIn(text))[0]);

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
    ['a foreign operator', set('{"gte": [1, 2]}'), set('{ "not": { "lt": [1, 2] } }')],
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
    expect(await markersIn(fixed)).toEqual([]);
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

describe('a repair never guesses', () => {
  const dim = (rest) => call('light.lobby', 'set_brightness', rest);
  const reads = (...ids) => ids.map((id) => `{"id": "${id}", "do": "set", "value": 1}`).join(', ');

  test.each([
    [call('light.lobby', 'turn_of'), ['turn_on', 'turn_off']],
    [call('hvac.zone3', 'set_target'), ['hvac.zone1', 'hvac.zone2']],
    [call('light.floor2_', 'turn_on'), ['light.floor2_east', 'light.floor2_west']],
    [`${reads('a1', 'a2')}, ${set('"$.steps.a3.output"')}`, ['$.steps.a1.output', '$.steps.a2.output']],
    [set('{"et": [1, 2]}'), ['gt', 'lt', 'eq']],
  ])('all that is equally near to %s is in the hint and among the fixes', async (steps, names) => {
    const text = flowOf(steps);
    const [marker] = await markersIn(text);
    const offered = fixesOf(text, marker).map(({ edits }) => JSON.parse(edits[0].text));
    expect(offered.sort()).toEqual([...names].sort());
    for (const name of names) expect(marker.hint).toContain(`"${name}"`);
  });

  test.each([
    [', "args": {"percent": 10}', 'Rename "args" to "with"'],
    [', "Params": {"percent": 10}', 'Rename "Params" to "with"'],
    [', "wiht": {"percent": 10}', 'Rename "wiht" to "with"'],
    [', "with": {"level": 10}', 'Rename "level" to "percent"'],
    [', "percent": 10', 'Move "percent" into "with"'],
    [', "percent": 10, "with": {}', 'Move "percent" into "with"'],
  ])('every fix for %s keeps the value that was written', async (rest, title) => {
    const text = flowOf(dim(rest));
    const fixes = (await markersIn(text)).flatMap((marker) => fixesOf(text, marker));
    expect(fixes.map((fix) => fix.title)).toEqual([title, title]);
    for (const { edits } of fixes) {
      expect(readJson(applyEdits(text, edits))).toEqual(readJson(flowOf(dim(', "with": {"percent": 10}'))));
    }
  });

  test.each([
    ['{"id": "b", "do": "branch", "condition": true, "then": []}', 'Rename "condition" to "when"'],
    ['{"id": "b", "do": "branch", "when": true, "then": [], "otherwise": []}', 'Rename "otherwise" to "else"'],
    [LIGHT.replace('device', 'entity_id'), 'Rename "entity_id" to "device"'],
    [loop('{"devices": "lighting"}').replace('"steps"', '"body"'), 'Rename "body" to "steps"'],
  ])('a member under its foreign name in %s is renamed, never removed', async (step, title) => {
    const text = flowOf(step);
    const fixes = (await markersIn(text)).flatMap((marker) => fixesOf(text, marker));
    expect(fixes.map((fix) => fix.title)).toEqual([title]);
    expect(await markersIn(applyEdits(text, fixes[0].edits))).toEqual([]);
  });

  test('a value in another unit is never renamed to the right one', async () => {
    const text = flowOf(
      '{"id": "a", "do": "call", "device": "hvac.zone1", "action": "set_target", "with": {"fahrenheit": 30}}',
    );
    const markers = await markersIn(text);
    expect(markers.map(({ hint }) => hint)).toContain('Convert the value, and give it as "celsius".');
    expect(markers.flatMap((marker) => fixesOf(text, marker)).map(({ title }) => title)).toEqual([
      'Add the argument "celsius"',
    ]);
  });

  test.each(['{"id": "w", "do": "delay", "value": 5}', '{"id": "w", "do": "wait_for"}', '{"sleep": 5}', '"pause"'])(
    '%s is told that there are no delays',
    async (step) => {
      const [marker] = await markersIn(flowOf(step));
      expect(marker.hint).toMatch(/^There are no delays/);
      expect(fixesOf(flowOf(step), marker)).toEqual([]);
    },
  );
});

describe('text that was meant as a path', () => {
  const flow = (text) =>
    `{"input": {"fields": [{"name": "who", "type": "string", "required": true}]}, "steps": [${set(JSON.stringify(text))}]}`;

  test.each([
    ['world.time', '$.world.time'],
    ['World.Time', '$.world.time'],
    ['$world.occupancy', '$.world.occupancy'],
    [' $.world.time', '$.world.time'],
    ['.world.time', '$.world.time'],
    ['input.who', '$.input.who'],
    ['steps.on.output.on', '$.steps.on.output.on'],
    ['steps.on.on', '$.steps.on.output.on'],
    ['on.output', '$.steps.on.output'],
    ['{{who}}', '$.input.who'],
    ['${input.who}', '$.input.who'],
  ])('%j is valid, and is warned of with the repair %s', async (text, path) => {
    const markers = await markersIn(flow(text));
    expect(markers).toMatchObject([{ severity: 'warning', hint: expect.stringContaining(`"${path}"`) }]);
    expect(fixesOf(flow(text), markers[0]).map(({ edits }) => applyEdits(flow(text), edits))).toEqual([flow(path)]);
  });

  const sending = (message) =>
    flow('').replace(set('""'), call('notify.facilities', 'send', `, "with": ${JSON.stringify({ message })}`));

  test.each([
    ['Opened at {{ $.world.time }}', ['Opened at', '$.world.time']],
    ['Opened at $.world.time.', ['Opened at', '$.world.time']],
    ['Tell {who} to come', ['Tell', '$.input.who', 'to come']],
    ['{{ time }} is late', ['$.world.time', 'is late']],
  ])('the fix for the message %j keeps its words', async (message, messages) => {
    const [{ edits }] = await fixesFor(sending(message));
    const fixed = applyEdits(sending(message), edits);
    expect(readJson(fixed).value.steps.map((step) => step.with.message)).toEqual(messages);
    expect(await markersIn(fixed)).toEqual([]);
  });

  test.each([flow('It is {{ time }}'), sending('{{ occupancy }} are here'), sending('{who} came at {time}')])(
    'no fix is offered that would drop the words of %s',
    async (text) => {
      expect(await markersIn(text)).toMatchObject([{ severity: 'warning', hint: expect.stringContaining('"$.') }]);
      expect(await fixesFor(text)).toEqual([]);
    },
  );

  test.each([
    [['time', '21:00'], ['$.world.time']],
    [[0, 'occupancy'], ['$.world.occupancy']],
    [['who', 'Ann'], ['$.input.who']],
    [['on.brightness', 50], ['$.steps.on.output.brightness']],
    [['world.time', '21:00'], ['$.world.time']],
    [['$.input.who', 'time'], []],
    [['a', 'b'], []],
  ])('the comparison of %j is offered %j', async (gt, paths) => {
    const repairs = (await markersIn(flow({ gt }))).flatMap((marker) => marker.repairs ?? []);
    expect(repairs.map(({ value }) => value)).toEqual(paths);
  });

  test.each([
    'item',
    'time',
    'on',
    'input.txt',
    'light.lobby',
    'Hello, world. Time to go.',
    'See world.time.example.org',
    'Mind the steps.',
    'It costs 5 $. Pay in $USD.',
    '{"a": 1}',
    '{{ unrelated }}',
    '{item}',
  ])('%j is mere text', async (text) => expect(await markersIn(flow(text))).toEqual([]));
});

test('a fix follows the layout and leaves comments with their lines', async () => {
  const step = '{\r\n  "id": "a", "do": "call", "device": "hvac.zone1",\r\n  "action": "set_target" // warm\r\n}';
  const [{ edits }] = await fixesFor(flowOf(step));
  expect(applyEdits(flowOf(step), edits)).toContain('"set_target", // warm\r\n  "with": { "celsius": 22 }\r\n}');
});

test('no fix is offered where no edit is known to help', async () => {
  expect(await fixesFor(flowOf(call('toaster', 'toast')))).toEqual([]);
});

describe('insertCall', () => {
  const insert = (marked, device = 'notify.facilities') => {
    const { text, offset } = atMark(marked);
    const insertion = insertCall(text, offset, catalog, device);
    return insertion.edits && applyEdits(text, insertion.edits);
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
    expect(await markersIn(text)).toEqual([]);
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
  const [marker] = await markersIn(text);
  expect(marker.hint).toContain(`Write a "${kind}" step`);
  expect(fixesOf(text, marker).map(({ title }) => title)).toEqual([`Rewrite as a "${kind}" step`]);
});
