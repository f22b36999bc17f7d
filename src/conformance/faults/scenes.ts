import type { Era } from '../../mcp/index.ts';
import { CATALOG_TOOL, EXTENSION_KEY, GUIDE_TOOL } from '../../protocol/constants.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { appendPointer } from '../../protocol/pointer.ts';
import type { Change } from './fault.ts';

/** One thing that the Client sends. An argument `{ latest: pointer }` is read from the last answer that has it. */
export type ScenarioCall =
  | { readonly tool: string; readonly args: JsonObject }
  | { readonly method: string; readonly params?: JsonObject }
  | { readonly text: string };

/** A short Session with a built-in server. It opens with the handshake, the tool list and the manifest. */
export interface Scenario {
  readonly server: 'harborview' | 'logbook';
  readonly era?: Era;
  readonly lines: readonly ScenarioCall[];
  /** For a rule that does not apply to that server as it is: how it is altered, both when kept and when broken. */
  readonly altered?: { readonly how: string; readonly changes: readonly Change[] };
}

/** The path of the Pilotage key in a `_meta`. */
export const META = appendPointer('/_meta', EXTENSION_KEY);

const FLOWS = { language: 'buildingflow/1' };
const QUERIES = { language: 'logquery/1' };
const TOKEN = { latest: '/catalog_version' };
const DAY = { context: { day: '2026-07-24' } };

const step = (id: string, device: string, action: string, more?: JsonObject): JsonObject => ({
  id,
  do: 'call',
  device,
  action,
  ...more,
});
const count = step('count', 'sensor.occupancy', 'read');
const on = step('on', 'light.lobby', 'turn_on');
const dim = step('dim', 'light.lobby', 'set_brightness', { with: { percent: '$.input.percent' } });
const takesPercent = { fields: [{ name: 'percent', type: 'number', required: true }] };
const each = (kind: string, devices: string, action: string): JsonObject => ({
  steps: [{ id: 'each', do: 'for_each', in: { devices, kind }, steps: [step('do', '$.item', action)] }],
});

const LIGHT = { steps: [count, on] };
const UNLOCK = { steps: [count, step('open', 'lock.dock_door', 'unlock')] };
const MISSPELT = { steps: [step('on', 'light.loby', 'turn_on')] };
const DIM = { input: takesPercent, steps: [on, dim] };
const BRANCH = {
  steps: [
    {
      id: 'busy',
      do: 'branch',
      when: { gt: ['$.world.occupancy', 0] },
      then: [on],
      else: [step('off', 'light.lobby', 'turn_off')],
    },
  ],
};

const call = (tool: string, args: JsonObject): ScenarioCall => ({ tool, args });
const guide = (args: JsonObject, of = FLOWS): ScenarioCall => call(GUIDE_TOOL, { ...of, ...args });
const lookup = (verb: string, args: JsonObject = {}, of = FLOWS): ScenarioCall =>
  call(CATALOG_TOOL, { ...of, verb, ...args });
const validate = (flow: unknown, args?: JsonObject): ScenarioCall => call('validate_flow', { flow, ...args });
const run = (flow: unknown, args?: JsonObject): ScenarioCall => call('run_flow', { flow, mode: 'immediate', ...args });
const checkAndRun = (flow: unknown, args?: JsonObject): ScenarioCall[] => [
  validate(flow),
  run(flow, { expected_catalog_version: TOKEN, ...args }),
];
const fetch = (args?: JsonObject): ScenarioCall => call('trace_run', { run_id: { latest: '/run_id' }, ...args });
const query = (tool: 'validate' | 'run', text: string, args: JsonObject = DAY): ScenarioCall =>
  call(`${tool}_query`, { query: text, ...args });

const closedSets = guide({ id: 'reference' });
const promote = [call('promote_flow', { flow: DIM, name: 'Dim the lobby' }), lookup('get', { id: { latest: '/ref' } })];
const runRef = (percent: unknown): ScenarioCall =>
  run(undefined, { program_ref: { latest: '/ref' }, input: { percent } });
const KEY = { idempotency_key: 'evening-1' };
const STALE = { expected_catalog_version: 'from-yesterday' };

const harborview = (...lines: ScenarioCall[]): Scenario => ({ server: 'harborview', lines });
const logbook = (...lines: ScenarioCall[]): Scenario => ({ server: 'logbook', lines });

const SHARED_TOOLS: Change[] = [
  {
    on: 'discover',
    answers: [
      { copy: '/languages/0', to: '/languages/-' },
      { set: '/languages/1/name', to: 'logquery/2' },
    ],
  },
  {
    on: 'tools/list',
    answers: [
      ...['validate_query', 'run_query'].flatMap((name) => [
        {
          set: `/tools/name=${name}${META}`,
          to: {
            languages: [
              { argument: 'query', ...QUERIES },
              { argument: 'query2', language: 'logquery/2' },
            ],
          },
        },
        { set: `/tools/name=${name}/inputSchema/properties/query2`, to: {} },
      ]),
      { set: '/tools/name=validate_query/inputSchema/required', to: [] },
    ],
  },
];

// The SDK that really serves that revision would more than double what a page loads to run a scene.
const STATELESS = ['server/discover', 'tools/list', 'discover'].map((on): Change => ({
  on,
  hears: [{ remove: '^/params/_meta' }, ...(on === 'server/discover' ? [{ set: '^/method', to: 'ping' }] : [])],
  answers: [{ set: '^/result/resultType', to: 'complete' }],
}));

const NO_INLINE_MANIFEST: Change = { on: 'initialize', answers: [{ remove: '/_meta' }] };

/** Every scene in which a rule is shown kept and broken. */
export const SCENES = {
  opening: harborview(),
  stateless: {
    ...logbook(),
    era: 'stateless',
    altered: { how: 'behind an adapter for the stateless revision', changes: STATELESS },
  },
  twoLanguages: { ...logbook(), altered: { how: 'with a second Language on the same tools', changes: SHARED_TOOLS } },
  toolOnly: {
    ...harborview(guide({})),
    altered: { how: 'with no manifest in its handshake', changes: [NO_INLINE_MANIFEST] },
  },
  nextMajor: {
    ...harborview(),
    altered: {
      how: 'claiming version 2.0',
      changes: [NO_INLINE_MANIFEST, { on: 'discover', answers: [{ set: '/pilotage', to: '2.0' }] }],
    },
  },
  junk: harborview({ text: '{"jsonrpc": "2.0", "id": 4, "method": ' }, call('run_flwo', {})),

  guideIndex: harborview(guide({})),
  guideTwice: logbook(guide({ id: 'logquery-basics' }, QUERIES), guide({ id: 'logquery-basics' }, QUERIES)),
  unknownGuide: harborview(guide({}), guide({ id: 'tutorial' })),
  closedSets: logbook(
    guide({ id: 'logquery-reference' }, QUERIES),
    lookup('get', { id: 'doors' }, QUERIES),
    query('run', 'average kw of power where kw > 999'),
  ),
  guideResource: logbook(guide({}, QUERIES), {
    method: 'resources/read',
    params: { uri: 'pilotage://guides/logquery%2F1' },
  }),

  entry: harborview(lookup('get', { id: 'lock.dock_door' })),
  unknownEntry: harborview(lookup('get', { id: 'light.loby' })),
  search: harborview(lookup('list', { q: 'dock' })),
  undeclaredSearch: logbook(lookup('list', { q: 'doors' }, QUERIES)),
  listTwice: logbook(lookup('list', {}, QUERIES), lookup('list', {}, QUERIES)),
  pages: logbook(
    lookup('get', { id: 'power' }, QUERIES),
    lookup('list', { limit: 1 }, QUERIES),
    lookup('list', { limit: 1, cursor: { latest: '/next_cursor' } }, QUERIES),
  ),
  changedEntry: logbook(
    lookup('get', { id: 'doors' }, QUERIES),
    call('describe_table', { table: 'doors', description: 'Every door event.' }),
    lookup('get', { id: 'doors' }, QUERIES),
  ),
  unknownBaseline: logbook(lookup('changed_since', { catalog_version: 'from-last-year' }, QUERIES)),
  snapshot: harborview(lookup('get', { id: 'light.lobby' }), validate(LIGHT), lookup('get', { id: 'light.lobby' })),

  valid: harborview(validate(UNLOCK)),
  invalid: harborview(closedSets, validate(MISSPELT)),
  invalidRun: harborview(...checkAndRun(MISSPELT)),
  unexpectedContext: harborview(validate(LIGHT), validate(LIGHT, DAY)),
  missingContext: logbook(query('validate', 'count doors'), query('validate', 'count doors', {})),
  badContextRun: logbook(query('run', 'count doors', { context: { day: 'someday' } })),
  queryTwice: logbook(
    query('validate', 'count doors'),
    query('run', 'count doors'),
    query('run', 'count doors'),
    query('validate', 'count doors'),
  ),
  storeUnsupported: logbook(query('run', 'count doors', { ...DAY, store: true })),

  run: harborview(closedSets, ...checkAndRun(LIGHT)),
  summary: harborview(...checkAndRun(LIGHT, { trace_level: 'summary' })),
  untraced: harborview(run(LIGHT, { trace_level: 'none' })),
  branch: harborview(...checkAndRun(BRANCH)),
  loop: harborview(...checkAndRun(each('light', 'floor2', 'turn_off'))),
  emptyLoop: harborview(...checkAndRun(each('lock', 'lobby', 'lock'))),
  badInput: harborview(run(DIM, { input: { percent: 'half' } })),
  failing: harborview(closedSets, ...checkAndRun(DIM, { input: { percent: 140 } })),
  stale: harborview(validate(LIGHT), run(LIGHT, STALE)),
  staleAndInvalid: harborview(validate(MISSPELT), run(MISSPELT, STALE)),
  afterDrift: harborview(
    run(LIGHT, { ...STALE, ...KEY }),
    ...checkAndRun({ steps: [on] }, { idempotency_key: 'evening-2' }),
  ),
  twoRunnables: harborview(run(LIGHT, { program_ref: 'flow.evening' })),
  noMode: harborview(run(LIGHT, { mode: undefined })),
  unknownLevel: harborview(run(LIGHT, { trace_level: 'verbose' })),
  promoted: harborview(...promote, runRef(40)),
  promotedBadInput: harborview(...promote, runRef('half')),

  repeated: harborview(run(LIGHT, KEY), run(LIGHT, KEY)),
  keyReused: harborview(run(LIGHT, KEY), run(UNLOCK, KEY)),
  fetched: harborview(run(LIGHT), fetch()),
  fetchedSummary: harborview(run(LIGHT), fetch({ trace_level: 'summary' })),
  stored: harborview(run(LIGHT, { store: true }), fetch()),
  storedUntraced: harborview(run(LIGHT, { store: true, trace_level: 'none' }), fetch()),
  discarded: harborview(run(LIGHT, { store: false }), fetch(), fetch({ run_id: 'run-0' })),
} satisfies Record<string, Scenario>;

export type SceneName = keyof typeof SCENES;
