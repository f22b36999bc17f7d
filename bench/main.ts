// npm run bench [-- SUITE…]: measures the built site and the servers beside baselines that it builds itself.
import { cpus } from 'node:os';
import { chromium, type Browser } from '@playwright/test';
import { ensureChromium } from '../scripts/chromium.mjs';
import { isMet, TABLE_HEAD, tableRow, type Figure } from './figures.ts';
import { audit } from './suites/audit.ts';
import { building } from './suites/building.ts';
import { calls } from './suites/calls.ts';
import { fairness } from './suites/fairness.ts';
import { gate, watch } from './suites/gate.ts';
import { http } from './suites/http.ts';
import { memory } from './suites/memory.ts';
import { pages } from './suites/pages.ts';
import { playground, restoring, typing } from './suites/playground.ts';
import { stdio } from './suites/stdio.ts';
import { store } from './suites/store.ts';

const SUITES: Record<string, (browser: Browser) => Promise<Figure[]>> = {
  pages,
  playground,
  restoring,
  typing,
  calls,
  http,
  stdio,
  gate,
  watch,
  fairness,
  store,
  memory,
  building,
  audit,
};

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) {
  console.error(`No suite "${unknown}". The suites are ${Object.keys(SUITES).join(', ')}.`);
  process.exit(2);
}

const browser = await chromium.launch({ executablePath: await ensureChromium() });
console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.versions.node}, Chromium ${browser.version()}\n`);
console.log(TABLE_HEAD);
for (const [name, suite] of Object.entries(SUITES)) {
  if (asked.length > 0 && !asked.includes(name)) continue;
  for (const figure of await suite(browser)) {
    console.log(tableRow(figure));
    if (!isMet(figure)) process.exitCode = 1;
  }
}
await browser.close();
