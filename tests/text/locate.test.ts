import { expect, test } from 'vitest';
import { rangeOfPointer, rangeOfStep, stepAt } from '../../src/engines/harborview/editing/index.ts';
import { atMark, covered, findingsIn, flowOf, LIGHT } from '../engines/harborview/editing/support.ts';

const dim = (members) =>
  flowOf(`{"id": "dim", "do": "call", "device": "light.lobby", "action": "set_brightness"${members}}`);

test.each([
  [
    'a value, after emoji and CRLF',
    `\uFEFF{\r\n"name": "🚢👩‍✈️", ${flowOf(LIGHT.replace('lobby', 'loby')).slice(1)}`,
    ['"light.loby"'],
  ],
  ['a value in a fence', `Try:\n\`\`\`json\n${flowOf(LIGHT.replace('turn_on', 'on'))}\n\`\`\``, ['"on"']],
  ['the key of an unknown argument', dim(', "with": {"percent": 5, "a/b~": 1}'), ['"a/b~"']],
  ['the key of an unknown member', dim(', "with": {"percent": 5}, "note": {"a": 1}'), ['"note"']],
  ['"with" for a missing argument', dim(', "with": {}'), ['"with"']],
  ['the id of a step that lacks a member', dim(''), ['"dim"']],
  ['the brace of a step without an id', flowOf('{"do": "set"}'), ['{']],
  ['the first brace for the whole document', '// c\n{"name": "x"}', ['{']],
  ['an operator', flowOf('{"id": "a", "do": "set", "value": {"gt": [1, "a"]}}'), ['{"gt": [1, "a"]}']],
  [
    'only the key of a long list',
    flowOf(...Array.from({ length: 101 }, (_, n) => `\n${LIGHT.replace('"on"', `"s${n}"`)}`)),
    ['"steps"'],
  ],
])('underlines %s', async (_, text, expected) => {
  expect((await findingsIn(text)).map(({ range }) => covered(text, range))).toEqual(expected);
});

test('a pointer into an empty text leads to its start', () => {
  expect(rangeOfPointer('', '/steps/0')).toEqual({ start: 0, end: 0 });
});

test('steps are found by id and by offset, however nested', () => {
  const branch = `{"id": "b", "do": "branch", "when": {"id": "no step"}, "then": [], "else": [${LIGHT}]}`;
  const flow = flowOf(branch);
  const idAt = (marked) => stepAt(atMark(marked).text, atMark(marked).offset);
  expect(covered(flow, rangeOfStep(flow, 'on'))).toBe(LIGHT);
  expect(rangeOfStep(flow, 'no step')).toBeUndefined();
  expect(idAt(flow.replace('turn_', 'turn_|'))).toBe('on');
  expect(idAt(flow.replace('no step', 'no| step'))).toBe('b');
  expect(idAt(flow.replace('steps', 'st|eps'))).toBeUndefined();
});
