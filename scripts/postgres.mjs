// Gives the tests and the benchmarks a PostgreSQL. In order: the one at PILOTAGE_TEST_POSTGRES, one started from this
// machine's binaries, Debian's (installed first, as root only), or PGlite.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { run } from './run.mjs';

/** The variable that names a server. Its user must be allowed to create databases. */
export const SETTING = 'PILOTAGE_TEST_POSTGRES';

const DEBIAN = '/usr/lib/postgresql';
const execute = promisify(execFile);
const isRoot = process.getuid?.() === 0;

/**
 * @typedef {object} Postgres
 * @property {string} url
 * @property {string} description Which one it is, for a report.
 * @property {() => Promise<void>} stop
 */

/**
 * Gives a real PostgreSQL, or nothing if this machine has none and can get none.
 * @returns {Promise<Postgres | undefined>}
 */
export async function startPostgres() {
  const url = process.env[SETTING];
  if (url) return { url, description: `the PostgreSQL at ${SETTING}`, stop: async () => undefined };
  const folder = findBinaries() ?? (await installDebians());
  return folder === undefined ? undefined : startCluster(folder);
}

/**
 * Serves one empty PGlite database, which is PostgreSQL as WebAssembly with one transaction at a time.
 * @returns {Promise<Postgres>}
 */
export async function startPglite() {
  console.warn(`No PostgreSQL is installed or named in ${SETTING}, so PGlite stands in for it.`);
  const [{ PGlite }, { PGLiteSocketServer }] = await Promise.all([
    import('@electric-sql/pglite'),
    import('@electric-sql/pglite-socket'),
  ]);
  const [db, port] = await Promise.all([PGlite.create(), freePort()]);
  const server = new PGLiteSocketServer({ db, port, host: '127.0.0.1', maxConnections: 100 });
  await server.start();
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    description: 'PGlite',
    stop: () => server.stop().then(() => db.close()),
  };
}

/** @returns {string | undefined} */
function findBinaries() {
  const debians = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => Number(b) - Number(a)) : [];
  return [...(process.env.PATH ?? '').split(delimiter), ...debians.map((version) => join(DEBIAN, version, 'bin'))].find(
    (folder) => ['initdb', 'postgres'].every((name) => existsSync(join(folder, name))),
  );
}

/** @returns {Promise<string | undefined>} */
async function installDebians() {
  if (!isRoot || !existsSync('/usr/bin/apt-get')) return undefined;
  const install = 'apt-get -o DPkg::Lock::Timeout=120 install -y --no-install-recommends postgresql';
  await run('install PostgreSQL', `apt-get update; ${install}`, { DEBIAN_FRONTEND: 'noninteractive' });
  return findBinaries();
}

/**
 * Starts a cluster of its own in a temporary folder. No cluster of the system's is touched.
 * @param {string} binaries
 * @returns {Promise<Postgres>}
 */
async function startCluster(binaries) {
  const folder = mkdtempSync(join(tmpdir(), 'pilotage-postgres-'));
  const data = join(folder, 'data');
  // PostgreSQL refuses to run as root.
  const id = async (/** @type {string} */ flag) => Number((await execute('id', [flag, 'nobody'])).stdout);
  const user = isRoot ? { uid: await id('-u'), gid: await id('-g') } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { ...process.env, LC_ALL: 'C' } };
  // Any user of this machine can reach the port.
  const password = crypto.randomUUID();
  writeFileSync(join(folder, 'password'), password);
  const login = ['-U', 'postgres', '-A', 'password', '--pwfile', 'password'];
  await execute(join(binaries, 'initdb'), ['-D', data, ...login, '-E', 'UTF8', '--no-sync'], options);

  const port = await freePort();
  const flags = ['-D', data, '-p', String(port), '-h', '127.0.0.1', '-k', '', '-N', '200'];
  const server = spawn(join(binaries, 'postgres'), flags, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(server, 'exit');
  const abandon = () => server.kill('SIGQUIT');
  process.once('exit', abandon);
  const stop = async () => {
    process.off('exit', abandon);
    abandon();
    await exited;
    rmSync(folder, { recursive: true, force: true });
  };

  let log = '';
  const ready = new Promise((resolve) => {
    server.stderr.on('data', (chunk) => {
      log = (log + chunk).slice(-4000);
      if (log.includes('ready to accept connections')) resolve(true);
    });
  });
  if (!(await Promise.race([ready, exited.then(() => false)]))) {
    await stop();
    throw new Error(`PostgreSQL did not start from ${binaries}:\n${log}`);
  }
  return {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    description: `PostgreSQL from ${binaries}`,
    stop,
  };
}

/** @returns {Promise<number>} */
async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const address = probe.address();
  await once(probe.close(), 'close');
  return typeof address === 'object' && address ? address.port : 0;
}
