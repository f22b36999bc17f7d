// Starts the servers that the Build pages teach, from the code on those pages and the source of this package.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import pg from 'pg';
import { startServing } from './cli.ts';
import { testDatabase } from './postgres.ts';

const SOURCES = {
  server: 'server/index.ts',
  mcp: 'mcp/index.ts',
  node: 'mcp/node/index.ts',
  postgres: 'server/store/postgres.ts',
};

/** Gives the files that the titled code blocks of a Build page make up, by name. */
export function fences(page) {
  const files = {};
  const text = readFileSync(`content/build/${page}.md`, 'utf8');
  for (const [, title, code] of text.matchAll(/^```\w+ title="(.+?)"\n(.*?)^```/gms))
    files[title] = (files[title] ?? '') + code;
  return files;
}

/** Starts processes of a page's server. Each has a `url`; `stop` ends them all. */
async function startPage(page, entry, count, env) {
  mkdirSync('.cache', { recursive: true });
  const folder = mkdtempSync('.cache/recipe-');
  const outfile = join(folder, 'server.mjs');
  for (const [name, code] of Object.entries(fences(page))) writeFileSync(join(folder, name), code);
  const alias = Object.fromEntries(
    Object.entries(SOURCES).map(([name, path]) => [`pilotage/${name}`, resolve('src', path)]),
  );
  await build({
    entryPoints: [resolve(folder, entry)],
    outfile,
    alias,
    bundle: true,
    packages: 'external',
    format: 'esm',
    platform: 'node',
  });
  const start = () => startServing([outfile], { env: { ...process.env, PORT: '0', ...env } });
  const servers = await Promise.all(Array.from({ length: count }, start));
  return {
    url: servers[0].url,
    urls: servers.map(({ url }) => url),
    async stop() {
      await Promise.all(servers.map((server) => server.stop()));
      rmSync(folder, { recursive: true });
    },
  };
}

/** Starts the tutorial's stockroom. It needs no token; `manager-token` shows one more part. */
export function startStockroom({ allowOrigin } = {}) {
  return startPage('write-a-server', 'serve.ts', 1, { ALLOW_ORIGIN: allowOrigin, MANAGER_TOKEN: 'manager-token' });
}

/** Starts the SQL recipe's shop on an empty database. Its tokens are `clerk-token` and `manager-token`. */
export async function startShop({ allowOrigin, replicas = 1 } = {}) {
  const database = await testDatabase();
  const pool = new pg.Pool({ connectionString: database.url });
  // Roles belong to the whole server, so another test may have made them.
  const schema = fences('sql-on-postgres')['shop.sql'].replace(
    /^(create role|grant shop_).*/gm,
    (sql) => `do $$ begin ${sql} exception when duplicate_object or unique_violation then null; end $$;`,
  );
  await pool.query(schema);
  const env = { ALLOW_ORIGIN: allowOrigin, DATABASE_URL: database.url };
  const { stop, ...shop } = await startPage('sql-on-postgres', 'shop.ts', replicas, env);
  return {
    ...shop,
    query: async (sql) => (await pool.query(sql)).rows,
    stop: () =>
      stop()
        .then(() => pool.end())
        .then(database.close),
  };
}
