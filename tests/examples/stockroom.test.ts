import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serveOverHttp } from '../../examples/stockroom/http.ts';
import { LAST_STEP } from '../../examples/stockroom/stockroom.ts';
import { rawHttp, runCli, startServing } from '../support/cli.ts';

const SERVE = ['--import', 'tsx', 'examples/stockroom/serve.ts'];
const page = readFileSync('content/build/implement.md', 'utf8');
const steps = page.split(/^## /m).filter((section) => section.startsWith('Step '));

async function listening(options) {
  const server = await serveOverHttp(options);
  onTestFinished(server.close);
  return server.url;
}

/** Starts the first step as the page tells a reader to, and the others in this process. */
async function serverAfter(step) {
  if (step > 1) return listening({ step });
  const [, command] = /^npx tsx (.*)$/m.exec(page);
  const { url, stop } = await startServing(['--import', 'tsx', ...command.split(' '), '--port', '0']);
  onTestFinished(stop);
  return url;
}

describe('the guide to implementing Pilotage', () => {
  it('has a section for each step of the server', () => {
    expect(steps).toHaveLength(LAST_STEP);
  });

  it.each(steps.map((text, index) => [index + 1, text]))(
    'step %i ends with a command that passes',
    async (step, text) => {
      const [, command, promise] = /```sh\npilotage ([^`]*)```([^]*)$/.exec(text);
      const args = command.replace(/http:\S+/, await serverAfter(step)).match(/"[^"]*"|[^\s\\]+/g);
      const { stdout, status } = await runCli(args.map((word) => word.replaceAll('"', '')));
      expect(stdout).not.toMatch(/^(FAIL|BROKEN)/m);
      expect(stdout).toMatch(/^Rules: [1-9]\d* passed, 0 failed/m);
      expect(status).toBe(0);
      const passed = [...stdout.matchAll(/^PASS (\S+)/gm)].map(([, id]) => id);
      expect(passed).toEqual(expect.arrayContaining(promise.match(/PIL-[A-Z-]+/g)));
    },
  );
});

describe('Stockroom', () => {
  it('uses nothing of this package', () => {
    for (const file of readdirSync('examples/stockroom')) {
      expect(readFileSync(`examples/stockroom/${file}`, 'utf8'), file).not.toMatch(/from '(\.\.|pilotage)/);
    }
  });

  it('answers the preflight of an allowed page, and refuses any other page', async () => {
    const url = await listening({ allowOrigins: ['http://localhost:4321'] });
    const preflight = (origin) => rawHttp(url, { method: 'OPTIONS', headers: { origin } });
    expect(await preflight('http://localhost:4321')).toMatchObject({
      status: 204,
      headers: {
        'access-control-allow-origin': 'http://localhost:4321',
        'access-control-expose-headers': 'Mcp-Session-Id',
      },
    });
    const refused = await preflight('http://localhost:4322');
    expect([refused.status, refused.headers['access-control-allow-origin']]).toEqual([403, undefined]);
  });

  it('serves stdio, and answers a line that is no message', async () => {
    const child = spawn(process.execPath, [...SERVE, '--stdio']);
    onTestFinished(() => void child.kill());
    const lines = createInterface(child.stdout);
    const send = async (text) => {
      child.stdin.write(`${text}\n`);
      return JSON.parse((await once(lines, 'line'))[0]);
    };
    const call = (name, args) =>
      send(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } }));

    expect((await send('{')).error.code).toBe(-32700);
    expect((await send('{"a": 1}')).error.code).toBe(-32600);
    expect((await call('validate_order', {})).error.code).toBe(-32602);
    const { result } = await call('run_order', { order: { steps: [{ id: 'a', do: 'scrap', item: 'lamp' }] } });
    expect(result.structuredContent.trace.steps[0].output).toEqual({ stock: 0 });
  });
});
