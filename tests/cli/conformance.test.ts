import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { chooseTargets } from '../../src/cli/conformance-targets.ts';
import { VECTORS } from '../../src/conformance/index.ts';
import { logbook } from '../../src/engines/logbook/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { listen } from '../conformance/stranger.ts';
import { CLI, runCli } from '../support/cli.ts';

const folder = mkdtempSync(join(tmpdir(), 'pilotage-binding-'));
afterAll(() => rmSync(folder, { recursive: true }));

function fileOf(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const conformance = (...args) => runCli(['conformance', ...args]);

test('with no flags, each of the 54 vectors gets a line that says PASS', async () => {
  const { stdout, stderr, status } = await conformance();
  expect(stdout.match(/^(PASS|FAIL|SKIP) \S+/gm)).toEqual(VECTORS.map(({ id }) => `PASS ${id}`));
  expect(stdout).toMatch(/\n54 passed, 0 failed, 0 skipped, of 54 vectors\n$/);
  expect(stdout).toMatch(/^Rules: \d+ passed, 0 failed, \d+ not applicable, 0 not tested, \d+ to attest, of 275$/m);
  expect({ stderr, status }).toEqual({ stderr: '', status: 0 });
});

test('a copy of the template is loaded, and a FAIL exits with 1, whatever the binding leaves open', async () => {
  const template = (await conformance('--template')).stdout;
  const file = fileOf('copy.mjs', `${template.replace('light.loby', 'light.lobby')}setInterval(() => {}, 1000);`);
  const only = ['--only', 'validate-good-g', '--only', 'PIL-VALIDATE-UNKNOWN-NAME-B'];
  const { stdout, status } = await conformance('--binding', file, ...only, '--reporter', 'json');
  expect(JSON.parse(stdout).results.map(({ verdict }) => verdict)).toEqual(['PASS', 'FAIL']);
  expect(status).toBe(1);
});

test('the binding in the guide works on an endpoint that wants a header', async () => {
  const identify = ({ headers }) => (headers.authorization === 'Bearer a:b' ? { id: 'me', roles: [] } : undefined);
  const server = await serveHttp(logbook, { port: 0, identify });
  onTestFinished(() => server.close());
  const [, code] = /title="logbook.mjs"\n(.*?)```/s.exec(readFileSync('content/build/test-a-server.md', 'utf8'));
  const flags = ['--binding', fileOf('logbook.mjs', code), '--header', 'Authorization: Bearer a:b'];
  const { stdout, status } = await conformance('--endpoint', server.url, ...flags, '--reporter', 'junit');
  expect(stdout).toMatch(
    /^<\?xml.*\n<testsuites .*failures="0".*\n *<testsuite .*tests="54" failures="0" errors="0" skipped="25"/,
  );
  expect(status).toBe(0);
});

test('--stateless speaks that revision alone, and --reporter markdown writes the statement', async () => {
  const revisions = new Set();
  const identify = ({ headers }) => (revisions.add(headers['mcp-protocol-version']), { id: 'me', roles: [] });
  const server = await serveHttp(logbook, { port: 0, stateless: true, identify });
  onTestFinished(() => server.close());
  const flags = ['--stateless', '--only', 'learn-index-g', '--reporter', 'markdown'];
  const { stdout, status } = await conformance('--endpoint', server.url, ...flags);
  expect([status, [...revisions]]).toEqual([0, ['2026-07-28']]);
  expect(stdout).toMatch(/^# [^]*\d{4}-\d\d-\d\d[^]*\/r\/guide-tool\//);
});

test('a hanging endpoint exits with 2 once the timeout is over', async () => {
  const server = await listen(() => undefined);
  onTestFinished(() => server.close());
  const { stdout, stderr, status } = await conformance('--endpoint', server.url, '--timeout', '1');
  expect(stderr).toContain(`pilotage: Cannot test ${server.url}. No answer came within 1000 ms.`);
  expect({ stdout, status }).toEqual({ stdout: '', status: 2 });
});

test('a server that dies midway leaves a JUnit report with the error, and exits with 2', async () => {
  let sessions = 0;
  const open = (caller) => (++sessions === 5 && void server.close(), logbook.open(caller));
  const server = await serveHttp({ ...logbook, open }, { port: 0 });
  const { stdout, stderr, status } = await conformance('--endpoint', server.url, '--reporter', 'junit');
  expect(stdout).toMatch(
    /<testcase name="PIL-DISCOVER-MANIFEST-G" [^>]*\/>[^]*<error message="Cannot test [^]*<\/testsuites>\n$/,
  );
  expect({ stderr, status }).toEqual({ stderr: expect.stringContaining('Cannot test'), status: 2 });
});

test('a baseline lets known failures pass, and a closed pipe changes no exit status', async () => {
  const lying = readFileSync('vectors/binding.mjs', 'utf8').replace("other: 'light_off'", "other: 'unplanned'");
  const flags = ['--binding', fileOf('lying.mjs', lying), '--only', 'learn-index-g,plan-all-arms'];
  const child = spawn(process.execPath, [...CLI, 'conformance', ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
  child.stdout.destroy();
  expect((await once(child, 'exit'))[0]).toBe(1);

  const baseline = fileOf('known.txt', '# Ours\r\nPIL-LEARN-INDEX-G\r\n');
  const { stdout, status } = await conformance(...flags, '--baseline', baseline, '--update-baseline');
  expect(stdout).toMatch(/^BROKEN plan-all-arms [^]*^Baseline: 1 known failure, and no new failures\.$/m);
  expect({ status, file: readFileSync(baseline, 'utf8') }).toEqual({ status: 0, file: '# Ours\nplan-all-arms\n' });
});

describe('audit', () => {
  const lines = [
    { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'pilotage_manifest', arguments: {} } },
    { jsonrpc: '2.0', id: 1, result: { content: [], structuredContent: { pilotage: '1.1', languages: [] } } },
  ].map((message) => JSON.stringify(message));

  test('names a broken rule and its line, in a file as PowerShell saves it', async () => {
    const file = fileOf('wire.jsonl', Buffer.from(`\uFEFF\r\n${lines.join('\r\n')}\r\n`, 'utf16le'));
    const { stdout, status } = await runCli(['audit', file]);
    expect(stdout).toMatch(/^BROKEN manifest-fields .*\n.*\n *From line 2:/m);
    expect(status).toBe(1);
  });

  test('gives every rule a status, and exits with 2 if it could not read a message', async () => {
    const { stdout, status } = await runCli(
      ['audit', '-', '--reporter', 'json'],
      `${lines[0]}\n${lines[1].slice(0, 50)}`,
    );
    const { requirements, notices } = JSON.parse(stdout);
    expect(requirements).toHaveLength(275);
    expect(notices).toContainEqual(expect.stringContaining('Could not read line 2'));
    expect(status).toBe(2);
  });

  test('refuses what is no wire log', async () => {
    const { stderr, stdout, status } = await runCli(['audit', 'package.json']);
    expect(stderr).toContain('package.json has no JSON-RPC message');
    expect({ stdout, status }).toEqual({ stdout: '', status: 2 });
  });
});

test('an unknown id exits with 2, naming the nearest', async () => {
  const { stderr, status } = await conformance('--only', 'PIL-EXECUTE-GAURD-B');
  expect(stderr).toContain('Did you mean "PIL-EXECUTE-GUARD-B"?');
  expect(status).toBe(2);
});

describe('bad usage names its repair, and repeats no secret', () => {
  // Each is refused before any connection is made.
  const endpoint = 'http://127.0.0.1:8787/mcp';

  test.each([
    [{ endpoint: 'localhost:8787/mcp?key=hush' }, 'starts with http:// or https://'],
    [{ endpoint: 'http://me:hush@127.0.0.1/mcp' }, 'takes no user name or password'],
    [{ endpoint, header: ['Bearer hush'] }, '--header number 1 is not a header'],
    [{ endpoint, header: ['A: b', 'Authorization: hush\nhush'] }, '--header number 2 is not a header'],
    [{ header: ['Authorization: hush'] }, 'Add --endpoint URL.'],
    [{ binding: 'harbourview' }, 'Did you mean "harborview"?'],
    [{ binding: './missing.mjs' }, 'No binding or file "./missing.mjs"'],
    [{ binding: fileOf('bare.mjs', 'export const name = "x";') }, 'A binding is an object: export default'],
    [{ binding: fileOf('throws.mjs', 'throw new Error("No database.");') }, 'No database.'],
    [{ binding: fileOf('other.mjs', 'export default { name: "x", language: "sql/1" };') }, 'Add --endpoint URL.'],
  ])('%j', async (options, message) => {
    const error = await chooseTargets({ timeout: 1, ...options }).catch((thrown) => thrown);
    expect(error).toMatchObject({ name: 'UsageError', message: expect.stringContaining(message) });
    expect(error.message).not.toContain('hush');
  });
});
