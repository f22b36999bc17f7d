import { expect, test } from 'vitest';
import { readDeployment } from '../../../src/site/build/deployment.ts';

test.each([
  [{}, 'http://localhost:4321', '/'],
  [{ BASE_PATH: 'a/b' }, 'http://localhost:4321', '/a/b/'],
  [{ SITE_URL: 'https://example.org/docs', BASE_PATH: '' }, 'https://example.org', '/docs/'],
  [{ SITE_URL: 'https://example.org/docs', BASE_PATH: '/docs/' }, 'https://example.org', '/docs/'],
])('%j', (env, site, base) => {
  expect(readDeployment(env)).toEqual({ site, base, outDir: 'dist' });
});

test('a bad setting is named, with a good value', () => {
  expect(() => readDeployment({ SITE_URL: 'example.org' })).toThrow('SITE_URL is "example.org". Give a whole URL');
  expect(() => readDeployment({ BASE_PATH: '/a b/' })).toThrow('Set BASE_PATH to a plain path');
  expect(() => readDeployment({ BASE_PATH: '../a' })).toThrow('Set BASE_PATH to a plain path');
});
