import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import manifest from '../../package.json';
import { createProgram } from '../../src/cli/program.ts';
import { connectHost, httpTransport } from '../../src/mcp/index.ts';
import { listen } from '../../src/mcp/node/listen.ts';
import { LIGHT } from '../mcp/servers.ts';
import { CLI, runCli, startServing } from '../support/cli.ts';
import { testDatabase } from '../support/postgres.ts';

it('has --help and --version on every command', async () => {
  for (const command of ['', ...(await createProgram()).commands.map((it) => it.name())]) {
    for (const [flag, text] of [
      ['--help', `Usage: pilotage ${command}`],
      ['--version', manifest.version],
    ]) {
      const program = await createProgram(command);
      let printed = '';
      for (const each of [program, ...program.commands])
        each.configureOutput({ writeOut: (more) => (printed += more) });
      await expect(program.parseAsync([command, flag].filter(Boolean), { from: 'user' })).rejects.toMatchObject({
        exitCode: 0,
      });
      expect(printed).toContain(text);
    }
  }
});

it.each([
  [['serve', 'harbourview'], 'harborview, logbook'],
  [['serve', '--port', '80a'], 'from 0 to 65535'],
  [['serve', '--stdio', '--port', '1'], 'cannot be used with'],
  [['serve', '--allow-origin', 'localhost:4321'], 'as in "http://localhost:4321"'],
  [['serve', '--store', 'runs.db'], 'postgres://'],
  [['site', '--dir', 'tests'], 'npm run build'],
])('ends %j with status 2 and the repair', async (args, repair) => {
  expect(await runCli(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(repair) });
});

it('serves on loopback, names a busy port, and stops cleanly with a client attached', async () => {
  const { url, stop } = await startServing([...CLI, 'serve', 'logbook', '--port', '0', '--role', 'auditor']);
  const { hostname, port } = new URL(url);
  const host = await connectHost(httpTransport(url));
  const seen = await host.language().entry('badges');
  const second = await runCli(['serve', '--port', port]);
  expect([await stop(), hostname, seen.type]).toEqual([0, '127.0.0.1', 'result']);
  expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining(`Port ${port} on 127.0.0.1 is in use`) });
  await host.close();
});

it('writes only JSON-RPC on stdio, and answers all that was sent before the input ended', async () => {
  const ping = (id) => JSON.stringify({ jsonrpc: '2.0', id, method: 'ping' });
  const { stdout, status } = await runCli(['serve', '--stdio'], `\ufeff${ping(1)}\r\n\n${'x'.repeat(2e6)}\n${ping(2)}`);
  const messages = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([status, messages.map(({ id, error }) => id ?? error.code).sort()]).toEqual([0, [-32600, 1, 2]]);
});

it('keeps Runs and keys in a store, for another process and the other era', async () => {
  const database = await testDatabase();
  onTestFinished(() => database.close());
  const flags = ['serve', '--port', '0', '--stateless', '--store', database.url, '--retention', 'PT1H'];
  const reports = [];
  for (const era of ['session', 'stateless']) {
    const { url, stop } = await startServing([...CLI, ...flags]);
    const host = await connectHost(httpTransport(url), { era });
    reports.push(await host.language().run({ program: LIGHT, idempotencyKey: 'once' }));
    const fetched = await host.language().fetchTrace(reports[0].response.run_id);
    expect([host.manifest.languages[0].retention, fetched.type, await stop()]).toEqual(['PT1H', 'result', 0]);
    await host.close();
  }
  // The second process has another building, in which the first Run has changed nothing.
  expect([reports[0].status, JSON.stringify(reports[1])]).toEqual(['success', expect.stringContaining('a new key')]);

  const gone = await listen(createServer(), '127.0.0.1', 0);
  await gone.close();
  const { status, stderr } = await runCli(['serve', '--store', gone.url.replace('http://', 'postgres://ada:hunter2@')]);
  expect([status, stderr.includes('hunter2'), stderr]).toEqual([2, false, expect.stringContaining('--store')]);
});
