import { execFileSync } from 'node:child_process';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { connectHost, mount, portCarrier, portTransport, serveInMemory } from '../../src/mcp/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { isExactLiteral, parseAnswer, writeAsSent } from '../../src/protocol/numbers.ts';
import { readJson } from '../../src/text/reader.ts';
import { applyEdits } from '../../src/text/text.ts';
import { fuzzSettings } from '../support/fuzz.ts';
import { toyServer } from '../support/toy.ts';

const ID = '1917043659912705297';
const EXACT = [
  '0',
  '-0.0',
  '0.1',
  '1.50',
  '1e3',
  '9007199254740991',
  '0.10000000000000001',
  '6.022e23',
  '1e-300',
  '1.000000000000000000',
];
const INEXACT = [
  ID,
  '9007199254740993',
  '-10000000000000001',
  `${ID}.0`,
  '1.9e18',
  '1e400',
  '1e-400',
  '0.1234567890123456789',
  `1${'0'.repeat(25)}1`,
];

const takesInput = () => toyServer({ bind: () => [] });
const call = (input) =>
  `{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"run","arguments":{"ops":["read"],"input":${input}}}}`;

it('takes every double of ordinary size, in its shortest form and with 17 digits', () => {
  const size = Number.MAX_SAFE_INTEGER;
  const doubles = fc.double({ min: -size, max: size, noNaN: true });
  fc.assert(
    fc.property(doubles, (value) => isExactLiteral(String(value)) && isExactLiteral(value.toPrecision(17))),
    fuzzSettings(),
  );
});

describe.each([...EXACT.map((it) => [it, true]), ...INEXACT.map((it) => [it, false])])('%s', (literal, isExact) => {
  it(`is ${isExact ? 'run' : 'refused'}, also inside a string of JSON`, async () => {
    const { definition, state } = takesInput();
    const carrier = portCarrier(serveInMemory(definition));
    const host = await connectHost(serveInMemory(definition));
    const input = `{"id":${literal},"text":"\\"${ID}"}`;
    const answers = [
      await carrier.exchange(call(input)),
      await carrier.exchange(call(JSON.stringify(input))),
      await host.dispatch('run', `{"ops":["read"],"input":${input}}`),
    ];
    const advised = answers.filter((answer) => /input\/id .* string/.test(JSON.stringify(answer)));
    expect([state.ran.length, advised.length]).toEqual(isExact ? [3, 0] : [0, 3]);
  });

  it('is read by the editor likewise, with a fix', () => {
    const text = `{"id": ${literal}}`;
    const { ok, problems = [] } = readJson(text);
    const fixed = problems.map(({ fix }) => applyEdits(text, fix.edits));
    expect([ok, fixed]).toEqual([isExact, isExact ? [] : [`{"id": "${literal}"}`]]);
  });
});

it('refuses a long id over HTTP, on a mounted server, and in the Host', async () => {
  const { definition, state } = takesInput();
  const server = await serveHttp(definition, { port: 0, stateless: true });
  const overHttp = await fetch(server.url, { method: 'POST', body: call(ID) })
    .then((reply) => reply.json())
    .finally(server.close);
  expect(overHttp).toMatchObject({ id: 7, error: { code: -32602 } });

  const theirs = new McpServer({ name: 'theirs', version: '1' });
  mount(theirs, definition);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await theirs.connect(far);
  const answer = new Promise((resolve) => (near.onmessage = resolve));
  await near.send(JSON.parse(call(ID)));
  expect((await answer).result.structuredContent.error.message).toContain('as a string');

  const language = (await connectHost(serveInMemory(definition))).language();
  for (const id of [Number(ID), BigInt(ID), NaN]) {
    expect((await language.run({ program: ['read'], input: { id } })).message).toContain('/input/id');
  }
  expect(state.ran).toEqual([]);
});

it('refuses a long fraction on a mounted server on stdio, and takes an ordinary one', () => {
  const program = `
    import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
    import { mount } from './src/mcp/index.ts';
    import { stdioTransport } from './src/mcp/node/index.ts';
    import { toyServer } from './tests/support/toy.ts';
    const server = new McpServer({ name: 'theirs', version: '1' });
    mount(server, toyServer().definition);
    await server.connect(stdioTransport());`;
  const input = `${call('1.000000000000000001')}\n${call('3.141592653589793')}\n`;
  const output = execFileSync(process.execPath, ['--import=tsx', '--input-type=module', '-e', program], { input });
  const [long, ordinary] = String(output).trim().split('\n');
  expect(JSON.parse(long).error.message).toContain('as a string');
  expect(JSON.parse(ordinary)).toHaveProperty('result');
  expect(ordinary).not.toContain('as a string');
});

describe('a long number in an answer', () => {
  /** A server whose output is the id, in the structured content and, if `inText`, in the text too. */
  function answering(inText) {
    const port = serveInMemory(toyServer().definition);
    const edit = (text) =>
      text.replace('"output":1,', `"output":${ID},`).replace('output\\":1,', inText ? `output\\":${ID},` : '$&');
    return { ...port, listen: (onText) => port.listen((text) => onText(edit(text))) };
  }

  it.each([
    ['a port', () => answering(false), ID],
    ['a transport of the SDK', () => portTransport(answering(true), 'client'), ID],
    ['such a transport, with other text', () => portTransport(answering(false), 'client'), 'about 1917043659912705300'],
  ])('reaches the caller and the model unrounded over %s', async (_, connect, output) => {
    const host = await connectHost(connect());
    expect((await host.language().run({ program: ['read'] })).response.output).toBe(output);
    expect((await host.dispatch('run', { ops: ['read'] })).content[0].text).toContain(`"${output}"`);
  });

  it('is written again as it was sent', () => {
    const text = `{"a":[${ID},"${ID}",1e400],"b":{"c":0.1234567890123456789}}`;
    expect(writeAsSent(parseAnswer(text))).toBe(text);
  });
});
