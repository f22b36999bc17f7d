import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { MOST_DIAGNOSTICS, MOST_ROWS, MOST_STATEMENTS } from '../../src/engines/logbook/check.ts';
import { CALL_LIMITS } from '../../src/gate/calls.ts';
import { GATE_LIMITS } from '../../src/gate/listeners.ts';
import { HOST_TIMEOUT_MS } from '../../src/gate/upstream.ts';
import { TRANSPORT_LIMITS } from '../../src/mcp/node/index.ts';
import { REMEMBERED_BYTES, REMEMBERED_VERSIONS } from '../../src/server/catalog.ts';
import { DEFAULT_LIMITS, formatBytes, STATELESS_LIMITS } from '../../src/server/index.ts';
import { PAGE_BYTES, PAGE_SIZE } from '../../src/server/lookup.ts';
import { RESERVE_BYTES } from '../../src/server/memory-use.ts';
import { BACKLOG_BYTES } from '../../src/server/store/backlog.ts';
import { SILENCE_MS } from '../../src/server/store/postgres-pool.ts';
import { GRACE_MS, LEASE_MS } from '../../src/server/store/postgres.ts';
import { STORE_MS } from '../../src/server/task.ts';

const page = readFileSync('content/build/limits.md', 'utf8');

it.each(Object.entries({ ...DEFAULT_LIMITS, ...TRANSPORT_LIMITS }))('the limits page states %s', (name, value) => {
  const figure = name.endsWith('Bytes') ? formatBytes(value) : value.toLocaleString('en');
  expect(page).toContain(`| \`${name}\` | ${figure}${name.endsWith('Ms') ? ' ms' : ''} |`);
});

it.each([
  `${PAGE_SIZE} entries`,
  `${REMEMBERED_VERSIONS} tokens`,
  `${MOST_STATEMENTS} statements`,
  `${MOST_ROWS} rows`,
  `${MOST_DIAGNOSTICS} diagnostics`,
  `after ${formatBytes(PAGE_BYTES)}`,
  `in ${formatBytes(REMEMBERED_BYTES)} at most`,
  `may keep ${formatBytes(RESERVE_BYTES)}`,
  `${STORE_MS.toLocaleString('en')} ms for the database`,
  `for ${GRACE_MS.toLocaleString('en')} ms more`,
  `closes it after ${SILENCE_MS.toLocaleString('en')} ms`,
  `records take ${formatBytes(BACKLOG_BYTES)}`,
  `no sign for ${LEASE_MS.toLocaleString('en')} ms`,
  `${STATELESS_LIMITS.callers.toLocaleString('en')} callers`,
  `${STATELESS_LIMITS.idleMs / 60_000} minutes pass`,
  `execute call | ${HOST_TIMEOUT_MS / 1000} seconds`,
  `host | ${formatBytes(GATE_LIMITS.messageBytes)}`,
  `over HTTP | ${GATE_LIMITS.sessions} |`,
  `${CALL_LIMITS.calls.toLocaleString('en')} calls, and ${CALL_LIMITS.characters.toLocaleString('en')} characters`,
  `page | ${CALL_LIMITS.charactersEach.toLocaleString('en')} characters`,
])('the limits page states %s', (phrase) => expect(page).toContain(` ${phrase}`));
