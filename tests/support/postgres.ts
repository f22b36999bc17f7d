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
 * Passes connections on to local ports, each to the next in turn. It stands for a balancer, and for the network before a
 * database. Until `up()`, `down()` cuts all connections and refuses new ones, and `silence()` lets nothing through. A
 * connection that has been silent stays so. `trap(text, act)` gives `act` the next chunk that a client sends with that
 * text in it, instead of passing it on.
 */
export async function relay(...targets) {
  const sockets = new Set();
  const silent = new WeakSet();
  let turn = 0;
  let state = 'up';
  let trapped;
  const server = createServer((near) => {
    if (state === 'down') return near.destroy();
    const { hostname, port } = new URL(targets[turn++ % targets.length]);
    const far = connect(Number(port || 5432), hostname);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      if (state === 'silent') silent.add(from);
      from.setNoDelay().on('data', (chunk) => {
        if (silent.has(from)) return;
        if (from !== near || !trapped || !chunk.includes(trapped.text)) return void to.write(chunk);
        const { act } = trapped;
        trapped = undefined;
        silent.add(near).add(far);
        act({ cut: () => near.destroy(), deliver: () => (far.write(chunk), once(far, 'data')) });
      });
      from.on('error', () => undefined).on('close', () => (sockets.delete(from), silent.has(from) || to.end()));
    }
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const down = () => {
    state = 'down';
    for (const socket of sockets) socket.destroy();
  };
  return {
    url: Object.assign(new URL(targets[0]), { hostname: '127.0.0.1', port: server.address().port }).href,
    down,
    silence() {
      state = 'silent';
      for (const socket of sockets) silent.add(socket);
    },
    trap: (text, act) => void (trapped = { text, act }),
    up: () => void (state = 'up'),
    close: () => (down(), void server.close()),
  };
}
