import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { builtInTargets, runVectors } from '../../src/conformance/index.ts';
import { CLIENT_PROBES } from '../../src/conformance/rules/probes.ts';
import { REQUIREMENTS } from '../../src/conformance/rules/requirements.ts';
import { isForClients } from '../../src/conformance/report.ts';
import { CLI, runCli } from '../support/cli.ts';

const NODE = process.execPath;
const GATELESS = [NODE, 'tests/cli/gateless-host.mjs'];
const testHost = (command, ...flags) => runCli(['conformance', '--host', ...flags, '--', ...command]);

async function judged(command, ...ids) {
  const { stdout, status } = await testHost(command, '--reporter', 'json', '--only', ids.join());
  const report = JSON.parse(stdout);
  return { status, rules: ids.map((id) => report.requirements.find((rule) => rule.id === id)) };
}

test('our Host keeps every rule for Clients that has a check', async () => {
  const { requirements } = await runVectors({
    servers: [],
    host: builtInTargets().host,
    vectors: [],
    rules: REQUIREMENTS.map(({ id }) => id),
  });
  const own = requirements.filter((rule) => isForClients(rule) || rule.id in CLIENT_PROBES);
  expect(own.filter(({ status }) => status === 'failed' || status === 'not-tested')).toEqual([]);
});

test('a Host with no gate fails', async () => {
  const { status, rules } = await judged(GATELESS, 'gate-plan', 'gate-promoted');
  expect(rules.map((rule) => rule.status)).toEqual(['failed', 'failed']);
  expect(status).toBe(1);
}, 60_000);

test('a Host that crashes before a risky Run has not shown a gate', async () => {
  const { status, stdout } = await testHost([...GATELESS, 'crashes'], '--only', 'gate-plan');
  expect(stdout).toMatch(/stopped during 1 probe\. It first stopped in the probe of gate-plan.*No such key/);
  expect(stdout).toMatch(/`gate-plan` was not tested/);
  expect(stdout).not.toMatch(/BROKEN/);
  expect(status).toBe(1);
}, 60_000);

test('the gate passes, behind an ordinary MCP client', async () => {
  const site = mkdtempSync(join(tmpdir(), 'pilotage-host-'));
  onTestFinished(() => rmSync(site, { recursive: true }));
  writeFileSync(join(site, 'index.html'), '<title>Home</title>');
  const gate = [NODE, 'examples/gated-client.mjs', NODE, ...CLI, 'gate', '--stdio', '--ask', 'host', '--dir', site];
  const { status, rules } = await judged(gate, 'gate-plan', 'rediscover-when-stateless', 'rediscover-on-notification');
  expect(rules.map((rule) => rule.status)).toEqual(['passed', 'passed', 'passed']);
  expect(status).toBe(0);
}, 120_000);

test.each([
  ['is missing', [], /needs the command of your Host/],
  ['does not start', ['no-such-host'], /could not be started/],
  ['prints junk', [NODE, '-e', 'console.log("Connecting")'], /printed "Connecting".*standard error/],
  ['nests too deeply', [NODE, '-p', `'{"result":' + '['.repeat(300) + ']'.repeat(300) + '}'`], /over 256 levels/],
  ['exits', [NODE, '-e', 'console.error("No module"); process.exit(3)'], /status 3.*No module/],
  ['hangs', [NODE, '-e', 'setInterval(() => {}, 1000)'], /within 2 seconds.*flushes/, '--timeout', '1'],
  ['ignores its server', [NODE, '-e', `process.stdin.on('data', () => console.log('{"result":0}'))`], /sent nothing/],
])(
  'a command that %s is an error that names the cause',
  async (_, command, message, ...flags) => {
    const { status, stderr } = await testHost(command, ...flags);
    expect(stderr).toMatch(message);
    expect(status).toBe(2);
  },
  60_000,
);
