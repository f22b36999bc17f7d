import { expect, test } from 'vitest';
import { completeAddress, shortAddress } from '../../../src/playground/remote/address.ts';
import { adviseOn } from '../../../src/playground/remote/advice.ts';

test.each([
  [' localhost:3000/mcp\n', 'http://localhost:3000/mcp'],
  ['192.168.1.9:3000', 'http://192.168.1.9:3000'],
  ['[::1]:3000/mcp', 'http://[::1]:3000/mcp'],
  ['mcp.example/v1/mcp?a=b', 'https://mcp.example/v1/mcp?a=b'],
  ['"http://localhost:3000/mcp"', 'http://localhost:3000/mcp'],
  ['ws://localhost:3000', 'ws://localhost:3000'],
  ['node server.js', 'node server.js'],
  ['a-token-in-the-wrong-field', 'a-token-in-the-wrong-field'],
  ['', ''],
])('%j is read as the address %j', (typed, address) => expect(completeAddress(typed)).toBe(address));

test('an address is shown without its query', () => {
  expect(shortAddress('https://mcp.example/mcp?key=secret')).toBe('mcp.example/mcp');
});

const LOCAL = 'http://localhost:3000/mcp';
const PUBLIC = 'https://docs.example';

test.each([
  ['unreachable', 'http://localhost:4321', LOCAL, { permission: 'prompt' }, 'Nothing is listening at localhost:3000'],
  ['unreachable', PUBLIC, LOCAL, { permission: 'granted' }, 'Nothing is listening'],
  ['unreachable', PUBLIC, LOCAL, {}, 'the browser is blocking this page'],
  ['unreachable', PUBLIC, 'https://mcp.example/', {}, 'certificate'],
  ['permission', PUBLIC, LOCAL, { permission: 'denied' }, 'site’s settings'],
  ['permission', PUBLIC, LOCAL, { permission: 'prompt' }, 'when the browser asks'],
  ['permission', 'http://docs.example', LOCAL, { permission: 'denied' }, 'Open this site over https'],
  ['mixed-content', PUBLIC, 'http://mcp.example/', {}, 'https address'],
  ['mixed-content', PUBLIC, LOCAL, { isWebKit: true }, 'Safari'],
  ['policy', PUBLIC, LOCAL, { isForbidden: true }, 'connect-src'],
])('a failed fetch is %s from %s to %s with %j', (cause, origin, address, known, words) => {
  const advice = adviseOn({ reason: 'unreachable' }, { address, origin, hasToken: false, ...known });
  expect([advice.cause, JSON.stringify(advice)]).toEqual([cause, expect.stringContaining(words)]);
});

test('an address from a link stays one word of the command that is offered for copying', () => {
  const address = "http://localhost:3000/mcp?a=1&b='c' d";
  const { snippets } = adviseOn({ reason: 'cors', cause: 'blocked' }, { address, origin: PUBLIC, hasToken: false });
  expect(snippets[0].text).toBe("pilotage inspect 'http://localhost:3000/mcp?a=1&b=%27c%27 d'");
});

test('the CORS card names the option of serveHttp, and a token', () => {
  const advice = adviseOn({ reason: 'cors', cause: 'blocked' }, { address: LOCAL, origin: PUBLIC, hasToken: false });
  expect(advice.snippets.map(({ text }) => text)).toContain("allowedOrigins: ['https://docs.example']");
  expect(advice.repair).toContain('wants a token');
});

test.each([
  [{ reason: 'refused', status: 502, message: 'Bad gateway' }],
  [{ reason: 'refused', code: -32603, message: 'Broken' }],
  [{ reason: 'not-mcp', status: 503 }],
])('%j is blamed on neither the path nor a relay', (failure) => {
  const { title, repair } = adviseOn(failure, { address: LOCAL, origin: PUBLIC, hasToken: false });
  expect(title + repair).toMatch(/log for the cause/);
  expect(title + repair).not.toMatch(/path|relay/);
});

const INSPECT = 'http://127.0.0.1:4322';
const relay = { address: `${INSPECT}/mcp`, to: 'localhost:3000/wrong' };

test.each([
  [{ reason: 'cors', cause: 'blocked' }, LOCAL, `"${relay.address}"`],
  [{ reason: 'cors', cause: 'session-header' }, LOCAL, `"${relay.address}"`],
  [{ reason: 'unreachable' }, LOCAL, `"${relay.address}"`],
  [{ reason: 'not-mcp', status: 405 }, `${INSPECT}/wrong`, `"${relay.address}"`],
  [{ reason: 'not-mcp', status: 404 }, relay.address, 'The address on this page is right'],
  [{ reason: 'refused', status: 404, message: '' }, relay.address, 'The address on this page is right'],
  [{ reason: 'refused', status: 502, message: '' }, relay.address, 'localhost:3000/wrong, did not answer'],
  [{ reason: 'cors', cause: 'session-header' }, relay.address, 'gave no Mcp-Session-Id'],
  [{ reason: 'unreachable' }, relay.address, 'has stopped'],
])('on a page of inspect, %j at %s is told with %s', (failure, address, words) => {
  const advice = JSON.stringify(adviseOn(failure, { address, origin: INSPECT, hasToken: false, relay }));
  expect(advice).toContain(words);
  expect(advice).not.toMatch(/allow-origin|Access-Control|Use the relay|path of the address/);
});
