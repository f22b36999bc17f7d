import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import pg from 'pg';
import { startPglite, startPostgres } from '../../scripts/postgres.mjs';

/** Makes an empty database, on the server that `npm test` names or on one of its own. `close` removes both. */
export async function testDatabase() {
  const server = await startPostgres();
  if (!server) {
    const { url, stop } = await startPglite();
    return { url, close: stop };
  }
  const name = `pilotage_test_${crypto.randomUUID().replaceAll('-', '')}`;
  const ask = async (sql) => {
    const client = new pg.Client(server.url);
    await client.connect();
    await client.query(sql).finally(() => client.end());
  };
  await ask(`create database ${name}`);
  return {
    url: Object.assign(new URL(server.url), { pathname: name }).href,
    close: () => ask(`drop database ${name} with (force)`).finally(server.stop),
  };
}

/**
 * Passes connections on to local ports, each to the next in turn. `down()` cuts them all and refuses new ones, until
 * `up()`. It stands for a balancer, and for the network before a database.
 */
export async function relay(...targets) {
  const sockets = new Set();
  let turn = 0;
  let isUp = true;
  const server = createServer((near) => {
    if (!isUp) return near.destroy();
    const { hostname, port } = new URL(targets[turn++ % targets.length]);
    const far = connect(Number(port || 5432), hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.setNoDelay().pipe(to);
      from.on('error', () => undefined).on('close', () => (sockets.delete(from), to.destroy()));
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const down = () => {
    isUp = false;
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: Object.assign(new URL(targets[0]), { hostname: '127.0.0.1', port: server.address().port }).href,
    down,
    up: () => void (isUp = true),
    close: () => (down(), void server.close()),
  };
}
