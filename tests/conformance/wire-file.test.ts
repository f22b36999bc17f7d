import { expect, test } from 'vitest';
import { readWireFile } from '../../src/conformance/index.ts';

const ask = (id) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: `tool_${id}` } });
const answer = (id) => ({ jsonrpc: '2.0', id, result: { content: [], of: id } });
const MESSAGES = [ask(1), answer(1), ask(2), answer(2)];
const lines = (messages) => messages.map((message) => JSON.stringify(message));
const LINES = lines(MESSAGES);
const pairs = ({ log }) => log.map(({ request, response }) => [request, response]);

test.each([
  ['as the playground exports it', `${LINES.join('\n')}\n`],
  ['with CRLF, blank lines and spaces', LINES.map((line) => `  ${line} \r\n\r\n`).join('')],
  ['with a title and a comment', ['Log of Monday', '# staging', ...LINES].join('\n')],
  ['with the prefixes of a logger', LINES.map((line) => `[12:00:01] [info] --> ${line}`).join('\n')],
  ['as server-sent events', LINES.map((line) => `event: message\ndata: ${line}\n`).join('\n')],
  ['in the records of a logger', lines(MESSAGES.map((message) => ({ at: 1, message }))).join('\n')],
  ['as pairs', lines([1, 2].map((id) => ({ request: ask(id), response: answer(id) }))).join('\n')],
  ['as one array', JSON.stringify(MESSAGES)],
  ['as an indented array', JSON.stringify(MESSAGES, null, 2)],
  ['as an array with a message a line', `[\n${LINES.join(',\n')}\n]`],
  ['as jq prints it', MESSAGES.map((message) => JSON.stringify(message, null, 2)).join('\n')],
  ['with the answers out of order', lines([ask(1), ask(2), answer(2), answer(1)]).join('\n')],
])('a log is read %s', (_, text) => {
  const file = readWireFile(text);
  expect(pairs(file)).toEqual([1, 2].map((id) => [ask(id), answer(id)]));
  expect(file.damaged).toEqual([]);
});

test('a line that is cut off or nested too deeply is named, and the rest is read', () => {
  const deep = `{"jsonrpc":"2.0","id":3,"result":${'['.repeat(20_000)}${']'.repeat(20_000)}}`;
  const file = readWireFile(['Title', LINES[0], LINES[1].slice(0, 30), deep, ...LINES.slice(2)].join('\n'));
  expect(file).toMatchObject({ ignored: [1], damaged: [3, 4], log: [{ line: 2 }, { line: 5, response: answer(2) }] });
});

test('text that the Server refused to parse is a request, and no damage', () => {
  const refusal = { jsonrpc: '2.0', error: { code: -32700, message: 'Parse error' } };
  const file = readWireFile(`{"jsonrpc": \n${JSON.stringify(refusal)}`);
  expect({ pairs: pairs(file), damaged: file.damaged }).toEqual({ pairs: [['{"jsonrpc": ', refusal]], damaged: [] });
});

test('a request of the Server does not take the answer to the Client’s with the same id', () => {
  const elicit = { jsonrpc: '2.0', id: 1, method: 'elicitation/create' };
  const file = readWireFile(lines([ask(1), elicit, { jsonrpc: '2.0', id: 1, result: {} }, answer(1)]).join('\n'));
  expect(pairs(file)).toEqual([
    [ask(1), answer(1)],
    [undefined, elicit],
  ]);
});

const opening = (id) => [{ jsonrpc: '2.0', id, method: 'initialize' }, answer(id)];
const turn = (id) => [ask(id), answer(id)];
const isMixed = (messages) => readWireFile(lines(messages).join('\n')).log.some((exchange) => exchange.isMixed);

test.each([
  ['take turns', [...opening(0), ...opening(0), ...turn(1), ...turn(1)]],
  ['show no handshake', [...turn(1), ...turn(1), ...turn(2), ...turn(2)]],
  ['ask at once', [ask(1), ask(1), answer(1), answer(1)]],
  ['count apart', [...opening('a1'), ...opening('b1'), ...turn('a2'), ...turn('b2')]],
])('two clients that %s make a log ambiguous', (_, messages) => {
  expect(isMixed(messages)).toBe(true);
});

test.each([
  ['one Session follows another', [...opening(0), ...turn(1), ...opening(0), ...turn(1), ...turn(2)]],
  ['a client connects anew after a lost answer', [...opening(0), ask(1), ...opening(0), ...turn(1)]],
  ['stateless clients follow each other', [...turn(1), ...turn(2), ...turn(1), ...turn(2)]],
  ['a client always uses one id', [...opening(1), ...turn(1), ...opening(1), ...turn(1), ...turn(1)]],
])('a log is not ambiguous where %s', (_, messages) => {
  expect(isMixed(messages)).toBe(false);
});

test('clients that the log names are paired apart', () => {
  const [a, b] = ['a', 'b'].map((sessionId) => (message) => ({ sessionId, message }));
  const other = { ...answer(1), result: {} };
  const { log } = readWireFile(lines([a(ask(1)), b(ask(1)), a(answer(1)), b(other)]).join('\n'));
  expect(log).toEqual([
    { request: ask(1), response: answer(1), line: 1, session: 'a' },
    { request: ask(1), response: other, line: 2, session: 'b' },
  ]);
});
