import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { runCli } from '../support/cli.ts';

const FOLDER = 'tests/conformance/fixtures/planted';
const bugs = JSON.parse(readFileSync(`${FOLDER}/bugs.json`, 'utf8'));

async function brokenRules(bug, ...only) {
  const env = { ...process.env, BUG: bug };
  const server = spawn('python3', ['-B', `${FOLDER}/server.py`, '--port', '0'], {
    env,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void server.kill());
  const endpoint = String(await once(server.stdout, 'data')).trim();
  const flags = ['--header', 'Authorization: Bearer clerk-token', '--binding', `${FOLDER}/binding.mjs`, ...only];
  const { stdout, status } = await runCli(['conformance', '--reporter', 'json', '--endpoint', endpoint, ...flags]);
  return { status, rules: JSON.parse(stdout).requirements.flatMap((it) => (it.status === 'failed' ? it.id : [])) };
}

test('an honest server in Python passes', async () => {
  expect(await brokenRules('')).toEqual({ status: 0, rules: [] });
});

// No single sample of the binding shows any of these. `npm run planted` tries all the bugs.
test.each([
  'code_missing_from_guide',
  'max_risk_by_level',
  'test_run_shares_orders',
  'nested_loop_single_suffix',
  'promoted_risk_top_level_only',
])('combining its samples finds the bug %s', async (name) => {
  const { rule } = bugs.find((bug) => bug.name === name);
  expect((await brokenRules(name, '--only', rule)).rules).toContain(rule);
});
