import { expect, it } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { logbook } from '../../src/engines/logbook/index.ts';
import { portCarrier, RawClient, serveInMemory } from '../../src/mcp/index.ts';
import { toyServer } from '../support/toy.ts';
import { LIGHT } from './servers.ts';

async function open(definition) {
  const client = new RawClient(portCarrier(serveInMemory(definition)));
  await client.initialize();
  const call = async (name, args) => {
    const { result, error } = (await client.callTool(name, args)).response;
    return result?.structuredContent ?? error;
  };
  return { client, call };
}

it.each([harborview, logbook])('gives every argument of $name a type', async (definition) => {
  const { tools } = (await (await open(definition)).client.request('tools/list')).response.result;
  const schemas = tools.flatMap(({ inputSchema }) => Object.values(inputSchema.properties));
  expect(schemas.filter(({ type, items }) => !type || ([type].flat().includes('array') && !items))).toEqual([]);
});

it('unwraps a context, an input and a program that come as JSON text, and leaves a text program alone', async () => {
  const { call } = await open(logbook);
  const context = '{"day": "2026-07-24"}';
  expect((await call('run_query', { query: 'count doors', context })).outcome.ok).toBe(true);
  expect((await call('run_query', { query: '["a"]', context })).diagnostics[0].path).toHaveProperty('start');
  expect((await call('run_query', { query: 'count doors', context: '{day' })).diagnostics[0].code).toBe(
    'context_binding',
  );

  const toy = await open(
    toyServer({
      bind: () => [],
      run: (_, { input }) => ({ outcome: { ok: true, status: 'success', error: null }, output: input }),
    }).definition,
  );
  expect((await toy.call('run', { ops: ' ["read"]', input: '{"a": [1]}' })).output).toEqual({ a: [1] });
  expect((await toy.call('run', { ops: ['read'], input: '12' })).output).toBe('12');
});

it.each([
  [null, { code: -32602 }],
  ['', { error: { kind: 'invalid_request' } }],
])('names at once all the options that a host has filled with %j', async (blank, channel) => {
  const { call } = await open(harborview);
  const filled = { program_ref: blank, input: blank, context: blank, trace_level: blank, idempotency_key: blank };
  const answer = await call('run_flow', { flow: LIGHT, mode: 'immediate', ...filled });
  expect(answer).toMatchObject(channel);
  const { message } = answer.error ?? answer;
  for (const name of Object.keys(filled)) expect(message).toContain(`"${name}"`);
  expect(message).toContain('Leave out');
  const lookup = await call('pilotage_catalog', { language: 'buildingflow/1', verb: 'list', kind: blank, id: blank });
  expect((lookup.error ?? lookup).message).toContain('"kind", "id"');
  expect((await call('validate_flow', { flow: LIGHT, context: blank })).diagnostics[0].code).toBe('context_binding');
});

it.each([{}, { set_occupancy: '' }, { set_occupancy: null }])('does so for an own tool, beside %j', async (more) => {
  const filled = { to_time: '', fire_event: '', remove_device: '', ...more };
  const answer = await (await open(harborview)).call('world_advance', { minutes: 5, ...filled });
  for (const words of [...Object.keys(filled), 'Leave out']) expect((answer.error ?? answer).message).toContain(words);
});

it('names every structural fault of a call', async () => {
  const { message } = await (await open(harborview)).call('pilotage_catalog', { verb: 'find', limit: '3' });
  expect(message).toMatch(/"language" is missing.*"verb" must be one of.*"limit" must be of type integer/);
});

it('ignores task, and refuses a cursor that it never gave', async () => {
  const { client } = await open(harborview);
  const answer = async (...request) => (await client.request(...request)).response;
  expect((await answer('tools/call', { name: 'world_status', task: { ttl: 1 } })).result.isError).toBe(false);
  expect((await answer('tools/call', { name: 'nope', task: {} })).error.code).toBe(-32602);
  for (const method of ['tools/list', 'resources/list', 'resources/templates/list']) {
    for (const cursor of ['junk', 7]) expect((await answer(method, { cursor })).error.code).toBe(-32602);
    expect(await answer(method, { cursor: null })).toHaveProperty('result');
  }
});
