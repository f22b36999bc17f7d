import { failure, RESERVED_CODES, SUCCESS } from '../../src/server/index.ts';

export const SAFE = { readOnly: true, destructive: false, openWorld: false };
export const RISKY = { readOnly: false, destructive: true, openWorld: false };

const guide = (id, level, topic) => ({ id, title: id, level, sections: [{ topic, text: `About ${topic}: é` }] });

/**
 * A server whose programs are arrays of catalog ids, for testing the core apart from any real engine. `state` is
 * shared with the test: `entries` is the catalog, and `ran` lists what was called.
 */
export function toyServer({ declaration = {}, ...overrides } = {}) {
  const state = {
    entries: [
      { id: 'read', kind: 'op', name: 'Read', risk: 'safe', risk_hints: SAFE, tags: ['calm'] },
      { id: 'wipe', kind: 'op', name: 'Wipe', risk: 'risky', risk_hints: RISKY },
    ],
    ran: [],
  };
  const ownTool = (name, call) => ({
    name,
    title: name,
    description: name,
    inputSchema: { type: 'object', properties: {} },
    results: [{ type: 'object' }],
    annotations: { readOnlyHint: false },
    call,
  });
  const language = {
    declaration: {
      name: 'toy/1',
      title: 'Toy',
      argument: 'ops',
      loop: { validate: 'check', execute: 'run', trace: 'fetch' },
      capabilities: {
        guides: true,
        catalog: { changed_since: true },
        validate: true,
        execute: { idempotency: true },
        trace_fetch: true,
      },
      locator: 'json-pointer',
      execution: 'immediate',
      trace: 'full',
      retention: 'session',
      codes: RESERVED_CODES,
      kinds: ['op', 'saved'],
      promotes: true,
      ...declaration,
    },
    guides: () => [guide('start', 'core', 'shape'), guide('sets', 'reference', 'closed-sets')],
    catalog: () => state.entries,
    check(ops, { catalog }) {
      if (Array.isArray(ops) && ops.every((id) => catalog.get(id))) return { diagnostics: [], program: ops };
      return { diagnostics: [{ severity: 'error', code: 'unlisted_code', path: '', message: 'No such op.' }] };
    },
    references: (ops) => ops,
    async run(ops, _request, trace) {
      for (const [index, id] of ops.entries()) {
        const stop = trace.exhausted();
        if (stop) return { outcome: failure('partial', stop) };
        await Promise.resolve();
        state.ran.push(id);
        trace.step({ id: `op${index}`, calls: id, input: index, output: id.repeat(index * 20 + 1) });
      }
      return { outcome: SUCCESS, output: ops.length };
    },
    tools: [
      ownTool('save', async ({ ops, input_schema = { type: 'object' }, risk_hints = RISKY }, core) =>
        core.promote(await core.validate(ops), {
          id: 'mine',
          kind: 'saved',
          name: 'Mine',
          input_schema,
          risk: risk_hints.readOnly ? 'safe' : 'risky',
          risk_hints,
        }),
      ),
      ownTool('fire', async ({ times }, core) => {
        const runs = [];
        while (runs.length < times) {
          const answer = await core.startRun(['read']);
          if (answer.error) return answer;
          runs.push(answer.run_id);
        }
        return { runs };
      }),
    ],
    ...overrides,
  };
  return { state, language, definition: { name: 'toy', version: '1', open: () => [language] } };
}
