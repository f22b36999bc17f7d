import { expect, test } from 'vitest';
import { FLOW_SUPPORT } from '../../src/engines/harborview/editing/support.ts';
import { JSON_SUPPORT } from '../../src/text/default-support.ts';
import { rangeOfPointer } from '../../src/text/locate.ts';
import { fixesFor, markDiagnostics } from '../../src/text/program.ts';
import { atMark, covered, markersIn, flowOf, LIGHT } from '../engines/harborview/editing/support.ts';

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
  expect((await markersIn(text)).map(({ range }) => covered(text, range))).toEqual(expected);
});

const at = (line, column, endLine, endColumn) => ({
  start: { line, column },
  end: { line: endLine, column: endColumn },
});
const mark = (text, diagnostic) =>
  markDiagnostics(text, [{ severity: 'error', code: 'c', message: 'm', ...diagnostic }])[0];

test.each([
  ['after CRLF and an emoji', at(2, 4, 2, 7), 'two'],
  ['over a line end', at(1, 2, 2, 3), 'ne\r\n😀'],
  ['past the end of its line', at(1, 1, 1, 99), 'one'],
  ['past the end of the text', at(2, 4, 1e9, 1), 'two'],
  ['that is missing', undefined, ''],
  ['of another form', { start: 3, end: { line: 1, column: '2' } }, ''],
  ['that runs backwards', at(2, 4, 1, 1), ''],
])('finds a text range %s', (_, path, expected) => {
  const text = 'one\r\n😀 two';
  expect(covered(text, mark(text, { path }).range)).toBe(expected);
});

test('a diagnostic on the context marks and fixes nothing in the program', () => {
  const text = '{"day": 1}';
  const marker = mark(text, { code: 'context_binding', path: '/day', repairs: [{ op: 'remove' }] });
  expect([covered(text, marker.range), fixesFor(text, marker, JSON_SUPPORT, [])]).toEqual(['', []]);
});

test('finds a range inside a string, past its escapes', () => {
  const text = '{"sql": "\\"\\u0061\\"\\nfrom usrs"}';
  expect(covered(text, mark(text, { path: '/sql', range: at(2, 6, 2, 10) }).range)).toBe('usrs');
});

test("makes no fix of another Server's repairs that have another form, or no place in the text", () => {
  const text = '{"a": 1, "b": 2}';
  const unusable = [
    7,
    { op: 'replace' },
    { op: 'rename', to: 'b' },
    { op: 'remove', path: '/c' },
    { op: 'add', value: 1 },
  ];
  const marker = mark(text, { path: '/a', repairs: [...unusable, { op: 'replace', value: 3 }] });
  expect(fixesFor(text, marker, JSON_SUPPORT, []).map(({ title }) => title)).toEqual(['Change to 3']);
  expect(mark(text, { path: '/a', repairs: 'none' }).repairs).toBeUndefined();
});

test('a pointer into an empty text leads to its start', () => {
  expect(rangeOfPointer('', '/steps/0')).toEqual({ start: 0, end: 0 });
});

test('steps are found by id and by offset, however nested', () => {
  const branch = `{"id": "b", "do": "branch", "when": {"id": "no step"}, "then": [], "else": [${LIGHT}]}`;
  const flow = flowOf(branch);
  const steps = FLOW_SUPPORT.steps(flow);
  const idAt = (marked) =>
    steps.findLast(({ start, end }) => start <= atMark(marked).offset && atMark(marked).offset <= end)?.id;
  expect(covered(flow, steps[1])).toBe(LIGHT);
  expect(steps.map(({ id }) => id)).toEqual(['b', 'on']);
  expect(idAt(flow.replace('turn_', 'turn_|'))).toBe('on');
  expect(idAt(flow.replace('no step', 'no| step'))).toBe('b');
  expect(idAt(flow.replace('steps', 'st|eps'))).toBeUndefined();
});
