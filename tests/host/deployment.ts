// Two replicas of a toy server behind a balancer, for two users, with a record of every effect.
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { connectHost, httpTransport } from '../../src/mcp/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { SUCCESS } from '../../src/server/index.ts';
import { goBetween } from '../support/go-between.ts';
import { RISKY, SAFE, toyServer } from '../support/toy.ts';

export const USERS = ['ann', 'bob'];

const entry = (id, isRisky) => ({
  id,
  kind: 'op',
  name: id,
  risk: isRisky ? 'risky' : 'safe',
  risk_hints: isRisky ? RISKY : SAFE,
});

/**
 * `world.mishap` befalls the next execute request. A program's input names the call that it came from, so each effect
 * can be traced back. `makeStore` gives each process a store of its own on the one database.
 */
export async function deploy({ era, makeStore }) {
  const world = {
    roles: { ann: [], bob: [] },
    isDialRisky: false,
    mishap: undefined,
    effects: [],
    approved: new Set(),
  };
  const name = `toy-${crypto.randomUUID()}`;
  let turnsInCheck = false;
  let onEffect;

  const language = (caller) =>
    toyServer({
      catalog: ({ roles }) => [
        entry('read', false),
        entry('wipe', true),
        entry('dial', world.isDialRisky),
        ...(roles.includes('auditor') ? [entry('audit', false)] : []),
      ],
      async check(ops, { catalog }) {
        if (turnsInCheck) [turnsInCheck, world.isDialRisky] = [false, true];
        if (ops.every((id) => catalog.get(id))) return { diagnostics: [], program: ops };
        return { diagnostics: [{ severity: 'error', code: 'constraint', path: '', message: 'No such op.' }] };
      },
      bind: () => [],
      async run([op], { input }, trace) {
        const isRisky = op === 'wipe' || (op === 'dial' && world.isDialRisky);
        world.effects.push({ ...input, op, isRisky, caller: caller.id, roles: world.roles[caller.id] });
        trace.step({ id: 'only', calls: op, output: `data of ${caller.id}` });
        await onEffect?.();
        return { outcome: SUCCESS, output: `data of ${caller.id}` };
      },
    }).language;

  const identify = ({ headers }) => ({ id: headers['x-user'], roles: world.roles[headers['x-user']] });
  const start = () =>
    serveHttp(
      { name, version: '1', open: (caller) => [language(caller)] },
      { port: 0, stateless: true, store: makeStore?.(), identify },
    );
  const replicas = [await start(), await start()];
  const homes = new Map();
  let turn = 0;

  async function restart(index) {
    const old = replicas[index];
    replicas[index] = await start();
    await old.close();
  }

  const balancer = goBetween(async (request, response) => {
    if (request.method === 'GET') return response.writeHead(405).end();
    const body = await text(request);
    const index = homes.get(request.headers['mcp-session-id'])?.index ?? turn++ % 2;
    const isExecute = body.includes('"name":"run"');
    const mishap = isExecute ? world.mishap : undefined;
    if (isExecute) world.mishap = undefined;
    if (mishap === 'request lost') return response.destroy();
    if (mishap === 'turns risky') world.isDialRisky = true;
    if (mishap === 'idles out') await idle();
    if (mishap === 'turns risky in the check') turnsInCheck = true;
    if (mishap === 'restart in mid-Run') onEffect = () => ((onEffect = undefined), restart(index));

    const headers = Object.entries(request.headers).filter(([header]) => /^(mcp-|x-user|content-type)/.test(header));
    const reply = await fetch(replicas[index].url, { method: request.method, headers, body: body || undefined })
      .then(async (it) => ({ status: it.status, session: it.headers.get('mcp-session-id'), text: await it.text() }))
      .catch(() => undefined);
    if (isExecute) [turnsInCheck, onEffect] = [false, undefined];
    if (!reply || mishap === 'answer lost') return response.destroy();
    if (reply.session) homes.set(reply.session, { index, user: request.headers['x-user'] });
    response.writeHead(reply.status, {
      'content-type': 'application/json',
      ...(reply.session && { 'mcp-session-id': reply.session }),
    });
    response.end(reply.text);
  }).listen(0, '127.0.0.1');
  await once(balancer, 'listening');

  /** Ends every Session behind its client's back, as a timeout does. */
  async function idle() {
    for (const [id, { index, user }] of homes) {
      await fetch(replicas[index].url, { method: 'DELETE', headers: { 'mcp-session-id': id, 'x-user': user } });
    }
    homes.clear();
  }

  const url = `http://127.0.0.1:${balancer.address().port}/mcp`;
  const hosts = {};
  const approve = ({ input }) => world.approves && Boolean(world.approved.add(input.call));
  for (const user of USERS) hosts[user] = await connectHost(httpTransport(url, { 'x-user': user }), { era, approve });

  async function close() {
    await Promise.all(Object.values(hosts).map((host) => host.close()));
    balancer.close().closeAllConnections();
    await Promise.all(replicas.map((replica) => replica.close()));
  }
  return { world, hosts, restart, idle, close };
}
