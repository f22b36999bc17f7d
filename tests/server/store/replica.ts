// One process of a toy server on a shared store. Each Run tells the parent of its effect, and waits for a word to end.
import { once } from 'node:events';
import pg from 'pg';
import { serveHttp } from '../../../src/mcp/node/index.ts';
import { SUCCESS } from '../../../src/server/index.ts';
import { postgresStore } from '../../../src/server/store/postgres.ts';
import { toyServer } from '../../support/toy.ts';

async function run(_ops, _request, trace) {
  trace.step({ id: 'effect', output: process.pid });
  process.send('effect');
  await once(process, 'message');
  return { outcome: SUCCESS };
}

const store = postgresStore(new pg.Pool({ connectionString: process.argv[2] }));
const { url } = await serveHttp(toyServer({ run }).definition, { port: 0, stateless: true, store });
process.on('disconnect', () => process.exit());
process.send(url);
