import pg from 'pg';
import { startPostgres } from '../../scripts/postgres.mjs';
import { harborview } from '../../src/engines/harborview/index.ts';
import { openConnection, serveInMemory } from '../../src/mcp/index.ts';
import { postgresStore } from '../../src/server/store/postgres.ts';
import { inTurns, median, type Figure } from '../figures.ts';
import { declaredSteps } from '../flows.ts';

const RUNS = 500;

type Statement = readonly [text: string, values?: unknown[]];

async function rate(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (RUNS * 1000) / (performance.now() - began);
}

/** Compares keyed Runs through an MCP client with the very statements that they caused, sent with nothing around them. */
export async function store(): Promise<Figure[]> {
  const server = await startPostgres();
  if (!server) throw new Error('This suite needs a real PostgreSQL.');
  const schema = `pilotage_bench_${process.pid}`;
  const pool = new pg.Pool({ connectionString: server.url, options: `-c search_path=${schema}` });
  await pool.query(`create schema ${schema}`);
  let statements: Statement[] = [];
  const noting = {
    query(statement: { text: string }, values?: unknown[]) {
      statements.push([statement.text, values]);
      return pool.query(statement, values);
    },
  };
  const connection = await openConnection(serveInMemory(harborview, { store: postgresStore(noting) }));
  const flow = declaredSteps(10);

  async function ours(): Promise<void> {
    for (let done = 0; done < RUNS; done++) {
      const answer = await connection.callTool('run_flow', { flow, mode: 'immediate', idempotency_key: `key ${done}` });
      if (answer.type !== 'reply' || answer.isError) throw new Error(JSON.stringify(answer));
    }
  }
  async function bare(): Promise<void> {
    for (const [text, values] of statements) await pool.query(text, values);
    statements = [];
  }
  // Each round starts with no rows, so that both write the same ones.
  const afresh = (work: () => Promise<void>) => () => rate(work).finally(() => pool.query('truncate pilotage_runs'));
  try {
    const rates = await inTurns(5, { ours: afresh(ours), bare: afresh(bare) });
    return [
      {
        what: '`run_flow` with a key on the PostgreSQL store, against its statements sent bare',
        unit: '/s',
        ours: median(rates('ours')),
        baseline: median(rates('bare')),
        target: { atLeast: 0.4 },
      },
    ];
  } finally {
    await connection.close();
    await pool.query(`drop schema ${schema} cascade`);
    await pool.end();
    await server.stop();
  }
}
