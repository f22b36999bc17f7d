import { expect, it } from 'vitest';
import { TokenHider } from '../../src/mcp/client/token-hider.ts';

it.each([
  ['tok+en/0123', String.raw`{"reason": "xtok\u002Ben\/0123x"}`, '{"reason":"x[token]x"}'],
  ['tok+en/0123', '{"tok+en/0123": "?t=tok%2Ben%2F0123"}', '{"[token]":"?t=[token]"}'],
  ['tok+en/0123', '{ "n": 1.0 }', '{ "n": 1.0 }'],
  ['test', '{"test": "test_run, Bearer test"}', '{"test":"test_run, Bearer [token]"}'],
  ['1', '{"id": 1, "n": "11"}', '{"id": 1, "n": "11"}'],
  ['', '{"a": ""}', '{"a": ""}'],
])('with the token %j, %s is logged as %s', (token, text, logged) => {
  expect(new TokenHider(token).message(text)).toBe(logged);
});
