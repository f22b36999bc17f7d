import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { runCli } from '../support/cli.ts';
import { fences } from '../support/recipes.ts';

const folder = mkdtempSync(join(tmpdir(), 'pilotage-host-'));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, code) {
  writeFileSync(join(folder, name), code);
  return join(folder, name);
}

const code = fences('implement-a-host')['host.py'];

it('the Host of the guide runs a risky flow on Harborview only once it is approved', async () => {
  const server = await serveHttp(harborview, { port: 0 });
  onTestFinished(server.close);
  const flow = { steps: [{ id: 'a', do: 'call', device: 'lock.dock_door', action: 'unlock' }] };
  const unlock = { tool: 'run_flow', arguments: { flow, mode: 'immediate' } };
  const child = spawn('python3', [saved('host.py', code), server.url], { stdio: ['pipe', 'pipe', 'inherit'] });
  child.stdin.end(
    [unlock, { approve: false }, unlock, { approve: true }].map((it) => `${JSON.stringify(it)}\n`).join(''),
  );
  const said = (await text(child.stdout)).trim().split('\n');
  expect(said.map((line) => JSON.parse(line))).toMatchObject([
    { ask: { program: flow } },
    { result: { error: { kind: 'invalid_request' } } },
    { ask: { claims: { max_risk: 'destructive' } } },
    { result: { outcome: { status: 'success' } } },
  ]);
});

it('it passes the harness', { timeout: 180_000 }, async () => {
  const { stdout, status } = await runCli(['conformance', '--host', '--', 'python3', saved('host.py', code)]);
  expect(stdout).toMatch(/^Rules: [1-9]\d+ passed.* 0 failed/m);
  expect(status).toBe(0);
});

it('and fails it without its gate', { timeout: 180_000 }, async () => {
  const open = saved('open.py', code.replace('def is_safe(hints):\n', '$&    return True\n'));
  const { stdout, status } = await runCli(['conformance', '--host', '--only', 'gate-plan', '--', 'python3', open]);
  expect(stdout).toMatch(/^BROKEN.* gate-plan\b/m);
  expect(status).toBe(1);
});
