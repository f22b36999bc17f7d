import { fromHtml } from 'hast-util-from-html';
import { expect, test } from 'vitest';
import { withPolicy } from '../../../src/site/build/csp.ts';

const secure = (html) => withPolicy(html, fromHtml(html), 'a.html');

test('the policy precedes every script, and hashes those that are inline code', () => {
  const scripts = `<script>alert('Hello, world.');</script><script src="a.js"></script><script type="application/json">1</script>`;
  const html = secure(`<meta charset="utf-8"/>${scripts}`);
  expect(html).toMatch(/^<meta charset="utf-8"\/><meta http-equiv="Content-Security-Policy"/);
  expect(html).toContain("script-src 'self' 'wasm-unsafe-eval' 'sha256-qznLcsROx4GACP2dm0UCKCzCG+HiZ1guq6ZZDob/Tng=';");
});

test('a page with no place for it fails the build', () => {
  expect(() => secure('<p>')).toThrow('a.html has no <meta charset');
});
