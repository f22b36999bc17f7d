import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { describe, expect, it } from 'vitest';
import { createMcpServer, mount, portPair, serveInMemory, servePort } from '../../src/mcp/index.ts';
import { guardRequests, serveHttp, serveStdio } from '../../src/mcp/node/index.ts';
import { openSession, openStateless } from '../../src/server/index.ts';
import { toyServer } from '../support/toy.ts';
import { openToy, statusOf } from './toy-session.ts';

const { definition, language } = toyServer();
const refusalOf = async (attempt) => {
  try {
    await attempt();
  } catch (error) {
    return error.message;
  }
};

describe.each(
  Object.entries({
    openSession: (options) => openSession(definition, options),
    openStateless: (options) => openStateless(definition, options),
    createMcpServer: (options) => createMcpServer(definition, options),
    servePort: (options) => servePort(definition, portPair()[0], options),
    serveInMemory: (options) => serveInMemory(definition, options),
    serveStdio: (options) => serveStdio(definition, options),
    mount: (options) => mount(new McpServer({ name: 'theirs', version: '1' }), definition, options),
    serveHttp: (session) => serveHttp(definition, { port: 0, session }),
  }),
)('%s', (name, open) => {
  it.each([
    [{ limit: {} }, '"limits"'],
    [Promise.resolve({}), 'written with braces'],
    [Object.create({ onError() {} }), 'written with braces'],
    [{ limits: { runms: 5 } }, '"runMs"'],
    [{ limits: { runMs: Infinity } }, '"runMs"'],
    [{ limits: { storedRuns: NaN } }, '"storedRuns"'],
    [{ store: 'postgres://localhost/shop' }, '"store"'],
    [{ retention: 'P7D' }, 'Add "store"'],
    [{ caller: { id: 'ada', role: ['admin'] } }, '"caller"|"roles"'],
  ])('refuses %o', async (options, named) => {
    const message = await refusalOf(() => open(options));
    expect(message).toMatch(new RegExp(named));
    expect(message).toContain(name);
  });
});

it.each([
  [() => serveHttp(definition, { port: 0, identity: () => undefined }), 'Did you mean "identify"?'],
  [() => serveHttp(definition, { port: 0, idleMs: 30 * 86_400_000 }), '"idleMs"'],
  [() => serveHttp(definition, { port: 0, host: '' }), '"host"'],
  [() => serveHttp(definition, { port: NaN }), '"port"'],
  [() => openStateless(definition, { callers: 0 }), '"callers"'],
  [() => guardRequests({ allowedOrigin: [] }), 'Did you mean "allowedOrigins"?'],
  [() => guardRequests({ allowedHosts: 'example.com' }), '"allowedHosts"'],
  [() => openSession({ ...definition, identify: () => undefined }), 'takes no "identify"'],
  [() => openSession({ ...definition, name: undefined }), '"name"'],
  [() => openToy({ declaration: { contextSchema: {} } }), 'Did you mean "context_schema"?'],
  [() => openToy({ declaration: { loop: { validate: 'check', execute: 'run', traces: 'fetch' } } }), '"traces"'],
  [() => openToy({ installedbytes: () => 0 }), 'Did you mean "installedBytes"?'],
  [
    () =>
      openToy({ declaration: { capabilities: { ...language.declaration.capabilities, execute: { testRun: true } } } }),
    'Did you mean "test_run"?',
  ],
])('names the slip: %#', async (attempt, repair) => {
  expect(await refusalOf(attempt)).toContain(repair);
});

it('takes undefined for the default', async () => {
  const { run } = openToy({}, { limits: { runMs: undefined, traceBytes: undefined }, caller: undefined });
  expect(statusOf(await run({ ops: ['read'] }))).toBe('success');
});
