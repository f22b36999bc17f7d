// npm test: installs what is missing, runs every check, and ends with the totals.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensureChromium } from './chromium.mjs';
import { ensurePackages } from './install.mjs';
import { ROOT, run } from './run.mjs';

const REPORT = '.cache/report.json';

/**
 * A check counts as one test. A runner writes REPORT, and `count` reads [passed, all] from it, so that a skipped test
 * counts as failed.
 * @type {{ name: string, command: string, count?: (report: Record<string, never>) => [number, number] }[]}
 */
const STAGES = [
  { name: 'format', command: 'npx prettier --check --log-level warn .' },
  { name: 'lint', command: 'npx eslint --max-warnings 0 .' },
  { name: 'wire types', command: 'npm run --silent generate -- --check' },
  { name: 'types', command: 'npm run --silent types' },
  { name: 'build', command: 'npm run --silent build' },
  {
    name: 'unit tests',
    command: `npx vitest run --reporter=default --reporter=json --outputFile=${REPORT}`,
    count: (report) => [report.numPassedTests, report.numTotalTests],
  },
  {
    name: 'browser tests',
    command: 'npx playwright test --reporter=list,json',
    count: ({ stats }) => [stats.expected, stats.expected + stats.unexpected + stats.flaky + stats.skipped],
  },
];

ensurePackages();
const env = { CHROMIUM_PATH: await ensureChromium(), PLAYWRIGHT_JSON_OUTPUT_FILE: REPORT };
const report = join(ROOT, REPORT);
const failedStages = [];
let [passed, failed] = [0, 0];

for (const { name, command, count } of STAGES) {
  console.log(`\n== ${name}`);
  rmSync(report, { force: true });
  const ok = run(command, env);
  const [good, all] = count && existsSync(report) ? count(JSON.parse(readFileSync(report, 'utf8'))) : [Number(ok), 1];
  const bad = Math.max(all - good, ok && all > 0 ? 0 : 1);
  passed += good;
  failed += bad;
  if (bad > 0) failedStages.push(name);
}

if (failed > 0) console.log(`\nFailures in: ${failedStages.join(', ')}`);
console.log(`\n${passed} passed, ${failed} failed`);
process.exitCode = failed > 0 ? 1 : 0;
