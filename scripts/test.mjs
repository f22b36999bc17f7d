// npm test: installs what is missing, runs every check, and ends with the totals.
// npm run check (--quick): only the lint and the unit tests, which need no build and no browser.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from './build.mjs';
import { ensureChromium } from './chromium.mjs';
import { ensurePackages } from './install.mjs';
import { SETTING, startPostgres } from './postgres.mjs';
import { ROOT, run } from './run.mjs';

const totals = { passed: 0, failed: 0 };

/**
 * Counts a stage. One that is a single check counts as one test.
 * @param {boolean} ok
 * @param {[passed: number, all: number]} [counts]
 */
function tally(ok, [passed, all] = [Number(ok), 1]) {
  totals.passed += passed;
  totals.failed += Math.max(all - passed, ok && all > 0 ? 0 : 1);
}

/** @type {(name: string, command: string) => Promise<void>} */
const check = async (name, command) => tally(await run(name, command));

/**
 * Runs a test runner that writes a JSON report. `count` reads it, so that a skipped test counts as failed.
 * @param {string} name
 * @param {(report: string) => Promise<boolean>} start
 * @param {(report: Record<string, never>) => [number, number]} count
 */
async function suite(name, start, count) {
  const report = join('.cache', `${name}-report.json`);
  const path = join(ROOT, report);
  rmSync(path, { force: true });
  const ok = await start(report);
  const counts = existsSync(path) ? count(JSON.parse(readFileSync(path, 'utf8'))) : undefined;
  if (ok && counts && counts[0] < counts[1]) console.log(`FAILED some tests did not run; ${report} names them`);
  tally(ok, counts);
}

/** @type {(name: string, project: string) => Promise<void>} */
const vitest = (name, project) =>
  suite(
    project,
    (report) => run(name, `npx vitest run --project ${project} --reporter=dot --reporter=json --outputFile=${report}`),
    (report) => [report.numPassedTests, report.numTotalTests],
  );

/** @type {(project: string, chromium: string) => Promise<void>} */
const playwright = (project, chromium) =>
  suite(
    project,
    (report) =>
      run(`${project} tests`, `npx playwright test --project=${project} --reporter=dot,json`, {
        CHROMIUM_PATH: chromium,
        PLAYWRIGHT_JSON_OUTPUT_FILE: report,
      }),
    ({ stats }) => [stats.expected, stats.expected + stats.unexpected + stats.flaky + stats.skipped],
  );

/** @type {(tool: string) => string} */
const cached = (tool) => `npx ${tool} --cache --cache-strategy content --cache-location .cache/${tool}.json`;

const lint = () => check('lint', `${cached('eslint')} --max-warnings 0 .`);
const unitTests = () => vitest('unit tests', 'unit');

await ensurePackages();
const postgres = await startPostgres();
console.log(`The database is ${postgres?.description ?? 'PGlite, since no PostgreSQL is to be had'}.`);
if (postgres) process.env[SETTING] = postgres.url;

if (process.argv.includes('--quick')) {
  await Promise.all([lint(), unitTests()]);
} else {
  const chromium = await ensureChromium();
  console.log('Building and testing. This takes some minutes, and each stage reports as it ends.');
  // Two lanes keep two cores busy. The browser tests come last, because their two workers can fill both to the end.
  const checksOfSource = async () => {
    await check('format', `${cached('prettier')} --check --log-level warn .`);
    await check('generated files', 'npm run --silent generate -- --check');
    await lint();
    await unitTests();
  };
  const checksOfBuild = async () => {
    tally(await build());
    await check('types', 'npm run --silent types -- --noSync');
    await vitest('tests of the built files', 'built');
    await playwright('package', chromium);
    await playwright('browser', chromium);
  };
  await Promise.all([checksOfSource(), checksOfBuild()]);
}
await postgres?.stop();

console.log(`\n${totals.passed} passed, ${totals.failed} failed`);
process.exitCode = totals.failed > 0 ? 1 : 0;
