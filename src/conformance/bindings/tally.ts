import { CLOSED_SETS_TOPIC, RESERVED_CODES, SUCCESS } from '../../server/index.ts';
import type { Caller, CatalogEntry, GuideSource, Language, OwnTool, ServerDefinition } from '../../server/index.ts';
import { isArray } from '../../protocol/json.ts';
import type { Binding, Promoted, Tools } from '../binding.ts';

// Harborview cannot edit an entry, and Logbook keeps no Run and promotes nothing. The rules that need both at once are
// tried on this Language: a list of counters to add one to, in a catalog that all Sessions share.

const LANGUAGE = 'tally/1';
const HIDDEN = 'flares';
const WRITE = { risk: 'write', risk_hints: { readOnly: false, destructive: false, openWorld: false } };

const GUIDES: readonly GuideSource[] = [
  {
    id: 'tally',
    title: 'Writing a tally',
    level: 'core',
    sections: [{ topic: 'grammar', text: 'A program is an array of counters. A Run adds one to each.' }],
  },
  {
    id: 'tally-reference',
    title: 'Tally reference',
    level: 'reference',
    sections: [{ topic: CLOSED_SETS_TOPIC, text: `Codes: ${RESERVED_CODES.join(', ')}. Every Run is a success.` }],
  },
];

interface Counter {
  count: number;
  edits: number;
  /** Shows in `output_schema`, which is a field of the baseline. */
  isFractional: boolean;
}

function entryOf([id, { edits, isFractional }]: [string, Counter]): CatalogEntry {
  const output_schema = { type: isFractional ? 'number' : 'integer' };
  return {
    id,
    kind: 'counter',
    name: id,
    description: `Edition ${edits + 1}.`,
    input_schema: {},
    output_schema,
    ...WRITE,
  };
}

function tool(name: string, description: string, call: OwnTool<string[]>['call']): OwnTool<string[]> {
  const inputSchema = { type: 'object', properties: {} } as const;
  const annotations = { readOnlyHint: name === 'read_counters' };
  return { name, title: name, description, inputSchema, results: [{ type: 'object' }], annotations, call };
}

function createLanguage(counters: Map<string, Counter>): Language<string[]> {
  const visible = ({ roles }: Caller) => [...counters].filter(([id]) => id !== HIDDEN || roles.includes('auditor'));
  const editing = (edit: (counter: Counter) => void) => (args: Record<string, unknown>) => {
    const counter = counters.get(String(args.id));
    if (counter) edit(counter);
    return { id: args.id };
  };
  return {
    declaration: {
      name: LANGUAGE,
      title: 'Tallies of counters',
      argument: 'tally',
      loop: { validate: 'validate_tally', execute: 'run_tally', trace: 'trace_tally' },
      capabilities: { guides: true, catalog: true, validate: true, execute: true, trace_fetch: true },
      locator: 'json-pointer',
      execution: 'immediate',
      trace: 'summary',
      retention: 'session',
      codes: RESERVED_CODES,
      kinds: ['counter', 'promoted'],
      promotes: true,
    },
    guides: () => GUIDES,
    catalog: (caller) => visible(caller).map(entryOf),
    check(source, { catalog }) {
      const ids = isArray(source) ? source.map(String) : [''];
      if (ids.every((id) => catalog.get(id)?.kind === 'counter')) return { diagnostics: [], program: ids };
      return {
        diagnostics: [{ severity: 'error', code: 'constraint', path: '', message: 'List counters of the catalog.' }],
      };
    },
    references: (ids) => ids,
    run(ids, _request, trace) {
      for (const [index, id] of ids.entries()) {
        const counter = counters.get(id);
        trace.step({ id: `add-${index + 1}`, calls: id, output: counter && ++counter.count });
      }
      return { outcome: SUCCESS };
    },
    tools: [
      tool('read_counters', 'Gives the counts.', (_, { caller }) =>
        Object.fromEntries(visible(caller).map(([id, { count }]) => [id, count])),
      ),
      tool(
        'describe_counter',
        'Rewrites the description of the counter "id".',
        editing((counter) => counter.edits++),
      ),
      tool(
        'retype_counter',
        'Switches the type of the counter "id".',
        editing((counter) => (counter.isFractional = !counter.isFractional)),
      ),
      tool('promote_ropes', 'Promotes the tally of ropes.', async (_, core) => {
        const valid = await core.validate(['ropes']);
        const entry = { id: 'add_rope', kind: 'promoted', name: 'Add a rope', input_schema: {}, ...WRITE };
        return 'error' in valid ? valid : core.promote(valid, entry);
      }),
    ],
  };
}

/** Makes the server, with counters that all its Sessions share. */
export function createTally(): ServerDefinition {
  const counters = new Map(['ropes', HIDDEN].map((id) => [id, { count: 0, edits: 0, isFractional: false }]));
  return { name: 'tally', title: 'Tally', version: '1.0.0', open: () => [createLanguage(counters)] };
}

const retypeRopes = (server: Tools): Promise<unknown> => server.call('retype_counter', { id: 'ropes' });

export const tallyBinding: Binding = {
  name: 'tally',
  language: LANGUAGE,
  hidden: { id: HIDDEN, nearMiss: { program: ['flare'] }, uses: { program: [HIDDEN] } },
  state: (server) => server.call('read_counters'),
  changeEntry: (server) => server.call('describe_counter', { id: 'ropes' }),
  changeHidden: (server) => server.call('describe_counter', { id: HIDDEN }),
  promote: async (server): Promise<Promoted> => ({ ref: String((await server.call('promote_ropes')).ref) }),
  breakPromotion: retypeRopes,
  mendPromotion: retypeRopes,
};
