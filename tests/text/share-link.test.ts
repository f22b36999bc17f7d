import { randomBytes } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exampleFragment, flowFragment, readFragment, shareLink } from '../../src/text/share-link.ts';

const pack = (content) => deflateRawSync(content).toString('base64url');
const flow = '{"name": "Hafen ⚓ 港 😀"}\r\n';

test('a link of the first release opens', () => {
  const released = '#flow=q1ZKVLJS-jB_RoNSLQA&input=q64FAA&mode=deploy';
  expect(readFragment(released)).toEqual({ kind: 'flow', flow: '{"a":"😀"}', input: '{}', mode: 'deploy' });
});

const whole = {
  server: 'logbook',
  language: 'logquery/1',
  flow: 'SELECT 1',
  context: '{}',
  options: { test_run: true, trace_level: 'none', store: false, idempotency_key: 'a b+c.' },
  calls: [{ tool: 'a', arguments: {} }],
  call: { tool: 'b', arguments: { run_id: '$run_id' } },
};

test('a link of version 2 opens', () => {
  const released =
    '#server=logbook&language=logquery%2F1&test_run=true&trace_level=none&store=false&idempotency_key=a%20b%2Bc%2E&flow=C3b1cXUOUTAEAA&context=q64FAA&calls=i65WKsnPz1GyUkpU0lFKLEovzU3NKylWsqqurY0FAA&call=q1Yqyc_PUbJSSlLSUUosSi_NTc0rKVayqlYqKs2Lz0wByqhAWbW1AA';
  expect(readFragment(released)).toEqual({ kind: 'flow', ...whole });
  expect(readFragment(flowFragment(whole))).toEqual({ kind: 'flow', ...whole });
});

test('no cut opens the program of a test run as a real Run', () => {
  const fragment = flowFragment(whole);
  for (let length = 0; length < fragment.length; length++) {
    const link = readFragment(fragment.slice(0, length));
    if (link.kind === 'flow') expect(link.options).toEqual(whole.options);
  }
});

test('a link may name only a server or an address', () => {
  const endpoint = 'http://localhost:3000/mcp?a=(b)&c.';
  expect(readFragment('#server=logbook')).toEqual({ kind: 'server', server: 'logbook' });
  expect(readFragment(flowFragment({ endpoint }))).toEqual({ kind: 'server', endpoint });
  expect(readFragment(exampleFragment('a', 'logbook'))).toEqual({ kind: 'example', name: 'a', server: 'logbook' });
});

test('the format is UTF-8, raw DEFLATE and base64url, as zlib reads and writes them', () => {
  expect(inflateRawSync(Buffer.from(flowFragment({ flow }).slice('#flow='.length), 'base64url')).toString()).toBe(flow);
  expect(readFragment(`#flow=${pack(flow)}`)).toEqual({ kind: 'flow', flow });
});

test('a link survives padding, plain base64, a full stop and unknown parameters', () => {
  const base64 = deflateRawSync(flow).toString('base64');
  for (const fragment of [
    `flow=${base64}`,
    `#flow=${encodeURIComponent(base64)}`,
    `#flow=${pack(flow)}).`,
    `#x=1&flow=${pack(flow)}`,
  ]) {
    expect(readFragment(fragment)).toEqual({ kind: 'flow', flow });
  }
});

test('examples and other fragments', () => {
  expect(readFragment(exampleFragment('a b&c'))).toEqual({ kind: 'example', name: 'a b&c' });
  expect(['', '#', '#_top', '#%'].map((fragment) => readFragment(fragment).kind)).toEqual(Array(4).fill('none'));
});

test.each([
  ['an empty flow parameter', '#flow='],
  ['no base64', '#flow=%%%'],
  ['no DEFLATE', '#flow=______'],
  ['no UTF-8', `#flow=${pack(Buffer.from([0xff, 0xfe]))}`],
  ['a cut input', `#flow=${pack(flow)}&input=${pack(flow).slice(0, 9)}`],
  ['a test run that is neither true nor false', `#test_run=yes&flow=${pack(flow)}`],
  ['calls that are no list of calls', `#flow=${pack(flow)}&calls=${pack('[{"tool": 1}]')}`],
  ['a cut mode', `#flow=${pack(flow)}&mode=dep`],
])('%s is damage', (_, fragment) => {
  expect(readFragment(fragment)).toEqual({ kind: 'damaged', message: expect.stringMatching(/cut short or damaged/) });
});

test('inflating stops at 1 MiB', () => {
  expect(readFragment(`#flow=${pack(Buffer.alloc(2 ** 20, ' '))}`).kind).toBe('flow');
  expect(readFragment(`#flow=${pack(Buffer.alloc(2 ** 20 + 1, ' '))}`).kind).toBe('too-large');
  // Had it gone on, it would have met the cut end and called the link damaged.
  expect(readFragment(`#flow=${pack(Buffer.alloc(2 ** 23, ' ')).slice(0, -100)}`).kind).toBe('too-large');
});

test('sharing warns of a long link, and makes none that could not be opened', () => {
  expect(shareLink('/p/', { flow })).toEqual({ link: `/p/${flowFragment({ flow })}` });
  expect(shareLink('/p/', { flow: randomBytes(2000).toString('hex') }).warning).toMatch(/too long for some chat/);
  expect(shareLink('/p/', { flow: ' '.repeat(2 ** 20 + 1) })).toEqual({
    warning: expect.stringMatching(/at most 1 MiB/),
  });
});
