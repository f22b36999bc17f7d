import { describe, expect, test } from 'vitest';
import { completionsAt } from '../../../../src/engines/harborview/editing/completions.ts';
import { hoverAt } from '../../../../src/engines/harborview/editing/vocabulary.ts';
import { applyEdits } from '../../../../src/text/text.ts';
import { DOCUMENT_MEMBERS, OPERATORS, STEP_KINDS } from '../../../../src/engines/harborview/grammar/index.ts';
import { atMark, catalog, markersIn, flowOf, LIGHT } from './support.ts';

const offered = (marked, entries = catalog) => completionsAt(atMark(marked).text, atMark(marked).offset, entries);
const labels = (marked, entries = catalog) => offered(marked, entries).map(({ label }) => label);

/** Accepts a completion, and marks what it leaves selected. */
function accept(marked, label) {
  const { edit, comma, select } = offered(marked).find((completion) => completion.label === label);
  const selected = select && edit.text.slice(select.start, select.end);
  const text = select ? applyEdits(edit.text, [{ ...select, text: selected ? `|${selected}|` : '|' }]) : edit.text;
  return applyEdits(atMark(marked).text, [{ ...edit, text }, ...(comma ? [comma] : [])]);
}

const call = (members) => flowOf(`{"id": "a", "do": "call", ${members}}`);
const loop = (source, step) => flowOf(`{"id": "l", "do": "for_each", "in": ${source}, "steps": [${step}]}`);

describe('offers', () => {
  test.each([
    ['step kinds', flowOf('{"id": "a", "do": "|"}'), ['call', 'branch', 'for_each', 'set']],
    ['the actions of that device', call('"device": "lock.dock_door", "action": "|"'), ['lock', 'unlock']],
    ['actions for a device named later', call('"action": |, "device": "meter.power"'), ['read']],
    [
      'the actions of a loop',
      loop('{"devices": "floor1", "kind": "hvac"}', '{"device": "$.item", "action": "|"}'),
      ['set_target', 'eco_mode'],
    ],
    [
      'no action that some device of the loop lacks',
      loop('{"devices": "dock"}', '{"device": "$.item", "action": "|"}'),
      [],
    ],
    ['parameters', call('"device": "hvac.zone1", "action": "set_target", "with": {|}'), ['celsius']],
    ['the members not yet written', call('"device": "x", "|"'), ['action', 'with']],
    ['the kinds under a tag', loop('{"devices": "dock", "kind": "|"}', ''), ['lock', 'sensor']],
    ['events', '{"trigger": {"event": "|"}}', ['sensor.door_dock.opened', 'sensor.door_dock.closed']],
    ['operators', flowOf('{"id": "a", "do": "set", "value": {"not": {|}}}'), ['gt', 'lt', 'eq', 'and', 'or', 'not']],
    ['input types', '{"input": {"fields": [{"type": "|"}]}}', ['string', 'number', 'boolean']],
    ['nothing in a comment', '{ // "|\n}', []],
    ['nothing after a closed string', call('"device": "light.lobby"|'), []],
    ['nothing outside the JSON', '{} |', []],
  ])('%s', (_, marked, expected) => expect(labels(marked)).toEqual(expected));

  test('the devices and tags of the live catalog', () => {
    const fewer = catalog.filter(({ id }) => id.startsWith('lock.'));
    expect(labels(call('"device": "|"'))).toHaveLength(11);
    expect(labels(call('"device": "|"'), fewer)).toEqual(['lock.dock_door', 'lock.server_room']);
    expect(labels(loop('{"devices": "|"}', ''), fewer)).toEqual(['access', 'dock', 'floor1']);
    expect(labels(loop('{"devices": "dock"}', '{"device": "|"}'))[0]).toBe('$.item');
  });

  test('only the paths in scope', () => {
    const read = '{"id": "r", "do": "call", "device": "meter.power", "action": "read"}';
    const branch = `{"id": "b", "do": "branch", "when": true, "then": [${LIGHT}], "else": [{"id": "s", "value": "$.|"}]}`;
    const flow = `{"input": {"fields": [{"name": "n"}]}, "steps": [${read}, ${branch}, {"id": "z", "do": "set"}]}`;
    expect(labels(flow)).toEqual([
      '$.input.n',
      '$.world.time',
      '$.world.occupancy',
      '$.steps.r.output.kw',
      '$.steps.r.output',
    ]);
    const inOutput = labels(`{"output": {"x": "|"}, ${flow.replace('|', '').slice(1)}`);
    expect(inOutput).toEqual(
      expect.arrayContaining(['$.steps.on.output.brightness', '$.steps.b.output.took', '$.steps.z.output']),
    );
  });
});

describe('writes', () => {
  test.each([
    [call('"device": "lig|ht"'), 'light.lobby', call('"device": "light.lobby"')],
    [call('"device": lig|'), 'light.lobby', call('"device": "light.lobby"')],
    [call('"device": "lig|, "action": "x"'), 'light.lobby', call('"device": "light.lobby", "action": "x"')],
    ['{"steps": [{"do": "call", "device": "lig|', 'light.lobby', '{"steps": [{"do": "call", "device": "light.lobby"'],
    [call('"dev|"'), 'device', call('"device": "|"')],
    [call('"dev|": "x"'), 'device', call('"device": "x"')],
    [call('|\n"action": "x"'), 'device', call('"device": "|",\n"action": "x"')],
    [call('"device": "x"\n|'), 'action', call('"device": "x",\n"action": "|"')],
    [
      call('"device": "light.lobby", "action": "set_brightness", "with": {|}'),
      'percent',
      call('"device": "light.lobby", "action": "set_brightness", "with": {"percent": |50|}'),
    ],
    [flowOf('{"when": |}'), 'gt', flowOf('{"when": { "gt": ["|", ""] }}')],
    ['```json\n{"trigger": |}\n```', 'event', '```json\n{"trigger": { "event": "|" }}\n```'],
  ])('%s + %s', (marked, label, expected) => expect(accept(marked, label)).toBe(expected));

  test('a step at the indent of its line, with a free id', () => {
    expect(accept(`{"steps": [\n  ${LIGHT}\n  ca|\n]}`, 'call')).toBe(
      `{"steps": [\n  ${LIGHT},\n  {\n    "id": "|on_2|",\n    "do": "call",\n    "device": "light.lobby",\n    "action": "turn_on"\n  }\n]}`,
    );
  });

  test('only steps and flows that are valid', async () => {
    for (const marked of [`{"steps": [| ${LIGHT}]}`, '|']) {
      expect(labels(marked)).not.toEqual([]);
      for (const label of labels(marked))
        expect(await markersIn(accept(marked, label).replaceAll('|', ''))).toEqual([]);
    }
  });
});

describe('a hover', () => {
  const hover = (marked, entries = catalog) => hoverAt(atMark(marked).text, atMark(marked).offset, entries)?.markdown;

  test.each([
    [call('"device": "lock.do|ck_door"'), /Loading-dock door[^]*`unlock`[^]*Highest risk: \*\*destructive/],
    [call('"device": "lock.dock_door", "action": "lo|ck"'), /Risk: \*\*write/],
    [call('"device": "hvac.zone1", "action": "set_target", "with": {"cel|sius": 1}'), /number, 10 to 35/],
    [loop('{"devices": "ligh|ting"}', ''), /3 devices/],
    [loop('{"devices": "access"}', '{"device": "$.it|em"}'), /lock\.server/],
    [flowOf('{"do": "bra|nch"}'), STEP_KINDS.branch.description],
    [flowOf('{"when": {"a|nd": []}}'), OPERATORS.and.description],
    [flowOf('{"when": "$.world.ti|me"}'), /clock/],
    ['{"trig|ger": {}}', DOCUMENT_MEMBERS.find(({ name }) => name === 'trigger').description],
  ])('explains %s', (marked, expected) => expect(hover(marked)).toMatch(expected));

  test('says nothing of unknown names', () => expect(hover(call('"device": "no|pe"'))).toBeUndefined());

  test('shows the words of a Server as text', () => {
    const entries = catalog.map((entry) => ({ ...entry, description: '![x](y) <b>' }));
    expect(hover(call('"device": "light.lo|bby"'), entries)).toContain('\\!\\[x\\](y) \\<b\\>');
  });
});
