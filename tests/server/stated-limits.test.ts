import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { MOST_ROWS, MOST_STATEMENTS } from '../../src/engines/logbook/check.ts';
import { TRANSPORT_LIMITS } from '../../src/mcp/node/index.ts';
import { REMEMBERED_VERSIONS } from '../../src/server/catalog.ts';
import { DEFAULT_LIMITS, formatBytes } from '../../src/server/index.ts';
import { PAGE_SIZE } from '../../src/server/lookup.ts';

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
])('the limits page states %s', (phrase) => expect(page).toContain(` ${phrase}`));
