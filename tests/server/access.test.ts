import { describe, expect, it } from 'vitest';
import { openSession } from '../../src/server/index.ts';
import { connect } from '../support/client.ts';
import { toyServer } from '../support/toy.ts';

async function open() {
  const { definition, state } = toyServer();
  const { call } = await connect(definition);
  const lookup = (args) => call('pilotage_catalog', { language: 'toy/1', ...args });
  return { state, lookup, learn: (args) => call('pilotage_get_guide', { language: 'toy/1', ...args }) };
}

describe('learn', () => {
  it('states the size in UTF-8', async () => {
    const { guide } = await (await open()).learn({ id: 'start' });
    expect([guide.body, guide.size_bytes]).toEqual(['About shape: é', 15]);
  });

  it.each([
    [{ language: 'toy/2' }, 'not_found', '"toy/1"'],
    [{ id: 'core' }, 'not_found', '"start", "sets"'],
    [{ topic: 'core' }, 'invalid_request', '"start", "sets"'],
  ])('answers %j with the choices', async (args, kind, choices) => {
    expect((await (await open()).learn(args)).error).toEqual({ kind, message: expect.stringContaining(choices) });
  });
});

describe('lookup', () => {
  it.each([
    { verb: 'get' },
    { verb: 'changed_since' },
    { verb: 'list', id: 'read' },
    { verb: 'get', id: 'read', limit: 1 },
    { verb: 'list', q: 'r' },
    { verb: 'list', kind: 'device' },
    { verb: 'list', tag: 'loud' },
    { verb: 'list', cursor: 'x.read' },
  ])('refuses %j, with the token', async (args) => {
    const answer = await (await open()).lookup(args);
    expect([answer.error.kind, answer.catalog_version]).toEqual([
      'invalid_request',
      expect.stringMatching(/^cv_[\da-f]{16}$/),
    ]);
  });

  it('goes on after a cursor even if its entry has gone', async () => {
    const { lookup, state } = await open();
    const { next_cursor } = await lookup({ verb: 'list', limit: 1 });
    state.entries.shift();
    expect(await lookup({ verb: 'list', cursor: next_cursor })).toEqual({
      items: state.entries,
      catalog_version: expect.any(String),
    });
  });

  it('moves the token for every field but revision, and lists the changes', async () => {
    const { lookup, state } = await open();
    const { catalog_version } = await lookup({ verb: 'list' });
    state.entries[0].revision = '2';
    expect(await lookup({ verb: 'changed_since', catalog_version })).toEqual({ changes: [], catalog_version });
    state.entries[0].description = 'New';
    state.entries[1].id = 'zap';
    expect((await lookup({ verb: 'changed_since', catalog_version })).changes).toEqual([
      { id: 'read', change: 'modified' },
      { id: 'wipe', change: 'removed' },
      { id: 'zap', change: 'added' },
    ]);
  });
});

it.each([
  [{ declaration: { name: 'toy' } }, 'manifest/languages/0/name'],
  [{ declaration: { retention: 'P1D' } }, 'duration-is-durable'],
  [{ declaration: { retention: 'none' } }, 'retention-obligation'],
  [{ declaration: { argument: 'input' } }, 'reserved name'],
  [{ declaration: { codes: [] } }, 'input_binding'],
  [{ declaration: { loop: { validate: 'run', execute: 'run', trace: 'fetch' } } }, 'the tool run exists twice'],
  [{ run: undefined }, 'no method run()'],
  [{ references: undefined }, 'references()'],
  [{ guides: () => [] }, 'core-guide-exists'],
])('will not open a server that could not keep its word: %#', (overrides, fault) => {
  expect(() => openSession(toyServer(overrides).definition)).toThrow(fault);
});

it('will not open a server whose instructions lead nowhere', () => {
  expect(() => openSession({ ...toyServer().definition, instructions: 'Hello' })).toThrow('welcome-text');
});
