import { expect, test } from 'vitest';
import { securityPolicy } from '../../../src/site/layout/policy.ts';

test('the policy hashes the scripts that are inline code', () => {
  const scripts = `<script>alert('Hello, world.');</script><script src="a.js"></script><script type="application/json">1</script>`;
  expect(securityPolicy('/', scripts)).toContain(
    "script-src 'self' 'wasm-unsafe-eval' 'sha256-qznLcsROx4GACP2dm0UCKCzCG+HiZ1guq6ZZDob/Tng=';",
  );
});

test('only the pages that connect may call another origin', () => {
  const routes = ['/', '/playground', '/vectors', '/vectors/[id]', '/[...slug]'];
  expect(routes.filter((route) => securityPolicy(route, '').includes('http'))).toEqual(['/playground', '/vectors']);
});
