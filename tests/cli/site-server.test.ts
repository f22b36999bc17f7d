import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { brotliDecompressSync, gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { siteBase, siteHandler } from '../../src/cli/site-server.ts';
import { listen } from '../../src/mcp/node/listen.ts';
import { compressSite } from '../../src/site/build/compress.ts';
import { rawHttp } from '../support/cli.ts';

const folder = mkdtempSync(join(tmpdir(), 'pilotage-site-'));
const root = join(folder, 'site');
const SCRIPT = 'console.log(1);'.repeat(100);
const FILES = {
  'private.txt': 'private',
  'site-other/index.html': 'private',
  'site/.hidden': 'private',
  'site/index.html': '<link href="/docs/_astro/a.css">',
  'site/404.html': 'lost',
  'site/a b/index.html': 'page',
  'site/_astro/a.js': SCRIPT,
  'site/card.png': 'png',
  'site/flow.ts.txt': 'text',
};
let server;
const get = (path, headers = {}, method = 'GET') => rawHttp(server.url, { path, headers, method });

beforeAll(async () => {
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  compressSite(root);
  symlinkSync(join(folder, 'private.txt'), join(root, 'link.txt'));
  server = await listen(createServer(siteHandler(root, siteBase(root))), '127.0.0.1', 0);
});
afterAll(() => server.close().then(() => rmSync(folder, { recursive: true })));

it.each([
  ['/docs/a%20b/', 'text/html; charset=utf-8', 'no-cache'],
  ['/docs/_astro/a.js?v=1', 'text/javascript; charset=utf-8', 'public, max-age=31536000, immutable'],
  ['/docs/card.png', 'image/png', 'no-cache'],
  ['/docs/flow.ts.txt', 'text/plain; charset=utf-8', 'no-cache'],
])('serves %s with its type and caching', async (path, type, caching) => {
  const { status, headers } = await get(path);
  expect([status, headers['content-type'], headers['cache-control']]).toEqual([200, type, caching]);
  expect((await get(path, { 'if-none-match': headers.etag })).status).toBe(304);
});

it('compresses text as the client accepts, and images never', async () => {
  const script = async (accepts) => (await get('/docs/_astro/a.js', { 'accept-encoding': accepts })).bytes;
  expect(String(brotliDecompressSync(await script('gzip, br')))).toBe(SCRIPT);
  expect(String(gunzipSync(await script('gzip, br;q=0')))).toBe(SCRIPT);
  expect(String(await script('identity'))).toBe(SCRIPT);
  expect((await get('/docs/card.png', { 'accept-encoding': 'br' })).headers['content-encoding']).toBeUndefined();
});

it.each([
  ['/', '/docs/'],
  ['/docs', '/docs/'],
  ['/docs/a%20b?x=1', '/docs/a%20b/?x=1'],
  ['//docs/a%20b', '/docs/a%20b/'],
])('leads from %s to %s', async (path, location) => {
  expect((await get(path)).headers.location).toBe(location);
});

it.each([
  '/docs/../private.txt',
  '/docs/..%2fprivate.txt',
  '/docs/%2e%2e/site-other/',
  '/docs/..%5cprivate.txt',
  '/docs/.hidden',
  '/docs/link.txt',
  '/docs/index.html%00',
  '/docs/missing/',
  '/card.png',
])('gives the 404 page for %s', async (path) => {
  const { status, bytes } = await get(path);
  expect([status, String(bytes)]).toEqual([404, 'lost']);
});

it('sends the whole file for a range that makes no sense', async () => {
  expect(String((await get('/docs/flow.ts.txt', { range: 'bytes=3-1' })).bytes)).toBe('text');
});

it('refuses a malformed address and other methods', async () => {
  expect([(await get('/docs/%E0%A4%A')).status, (await get('/docs/', {}, 'POST')).status]).toEqual([400, 405]);
});
