// An honest server that takes the liberties which the belfry of stranger.ts is too small for. It speaks only the
// stateless revision, shares its tools between two Languages, leaves pure steps out of plans, sums up a loop in one
// decision, traces the inside of a sub-program, has statuses of its own, keeps Runs for a duration and narrates them,
// lists less of an entry than it gets, repeats ids in its errors, refuses faults in another order than ours, writes
// empty arrays and unknown members, and words a signpost in French.

const KEY = 'io.github.jafarsa0/pilotage';
const [RECIPE, MENU] = ['recipe/v3', 'menu/2026'];
const hints = (readOnly, destructive) => ({ openWorld: false, destructive, readOnly, smoky: false });
const RISKS = { L0: hints(true, false), L1: hints(false, false), L2: hints(false, true) };
const rated = (risk) => ({ risk, risk_hints: RISKS[risk] });
const STATIONS = { taste: 'L0', stir: 'L1', plate: 'L1', bin: 'L2', flambe: 'L1', stock: 'L1' };
const TOKEN = 'W/"1"';

const MANIFEST = {
  capabilities: { guides: { topic_fetch: true }, validate: {}, teleport: true },
  languages: [
    {
      name: RECIPE,
      title: 'Recipes',
      guides: 'pilotage_get_guide',
      catalog: 'pilotage_catalog',
      loop: { validate: 'review', execute: 'cook', trace: 'recall' },
      capabilities: {
        catalog: { changed_since: true },
        plan: {},
        execute: { idempotency: true },
        trace_fetch: { narrate: true },
      },
      locator: 'json-pointer',
      execution: 'immediate',
      trace: 'full',
      trace_subprogram: 'expanded',
      retention: 'P1DT12H',
    },
    {
      name: MENU,
      title: 'Menus',
      guides: 'pilotage_get_guide',
      loop: { validate: 'review' },
      locator: 'text-range',
      context_schema: { type: 'object', properties: { day: { type: 'string', format: 'date' } }, required: ['day'] },
    },
  ],
  pilotage: '1.1',
};

const SETS = {
  codes: ['E100', 'E200', 'constraint', 'input_binding', 'context_binding'],
  kinds: ['station'],
  risk: RISKS,
  statuses: { run: 'the reserved ones, and\nburnt (not ok; effects possible)', step: ['done', 'burnt'] },
  loops: 'one decision, "N times"',
  input: 'none',
};

const GUIDES = [RECIPE, MENU].flatMap((language) =>
  [
    ['sets', 'reference', ['closed-sets'], JSON.stringify(SETS)],
    ['basics', 'core', ['à-la-carte'], '"Écrivez une étape par élément."'],
  ].map(([id, level, topics, body]) => {
    const size_bytes = Buffer.byteLength(body);
    return {
      id: `${language}:${id}`,
      title: id,
      level,
      topics,
      language,
      version: 'r1',
      size_bytes,
      format: 'application/json',
      body,
    };
  }),
);

const TEXT = { anyOf: [{ type: 'string' }, { type: 'null' }], description: 'Anything.' };
const tool = (name, description, properties, required = [], declaration = undefined) => ({
  name,
  description,
  inputSchema: { type: 'object', properties, required, additionalProperties: {} },
  outputSchema: { type: 'object' },
  ...(declaration && { _meta: { [KEY]: declaration, 'com.example/pilotage': 1 } }),
});

const TOOLS = [
  tool('recall', 'Fetches the trace of a recipe.', { run_id: TEXT, trace_level: TEXT, question: TEXT }, ['run_id']),
  tool(
    'cook',
    'Executes a recipe.',
    {
      recipe: { type: ['array', 'string'] },
      ...Object.fromEntries(['trace_level', 'expected_catalog_version', 'idempotency_key'].map((name) => [name, TEXT])),
      store: { type: 'boolean' },
      chef: TEXT,
    },
    [],
    { argument: 'recipe', language: RECIPE },
  ),
  tool(
    'review',
    'Validates a recipe or a menu.',
    { recipe: {}, menu: {}, context: { type: 'object', properties: {} } },
    [],
    {
      languages: [
        { argument: 'menu', language: MENU },
        { argument: 'recipe', language: RECIPE },
      ],
    },
  ),
  tool('pilotage_catalog', 'Le garde-manger.', { language: TEXT, verb: TEXT }, ['language', 'verb']),
  tool('pilotage_get_guide', 'The guides.', { language: TEXT, id: TEXT, topic: TEXT }, ['language']),
  tool('pilotage_manifest', 'Start here.', {}),
  tool('count_dishes', 'Counts.', {}),
];

const refuse = (kind, message = 'Non.', more = {}) => ({ ...more, error: { message, kind, retry: false } });
const outcome = (status, ok = false) => ({ status, error: ok ? null : 'It went wrong.', ok });
const finding = (code, path) => ({ code, path, severity: 'error', message: 'Look here.' });
const sorted = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);
const inner = (step) => [step.yes, step.no, step.body].flatMap((steps) => steps ?? []);
const flat = (steps) => steps.flatMap((step) => [step, ...flat(inner(step))]);

const areSteps = (steps) =>
  Array.isArray(steps) &&
  steps.every(
    (step) =>
      step instanceof Object &&
      ['undefined', 'string'].includes(typeof step.use) &&
      [step.yes, step.no, step.body].every((it) => it === undefined || areSteps(it)),
  );

function findings({ recipe, context, input }) {
  const steps = areSteps(recipe) ? flat(recipe) : [{}];
  return [
    ...steps.flatMap(({ id, use }) => [
      ...(typeof id === 'string' && !/[#/]/.test(id) ? [] : [finding('E100', '')]),
      ...(use === undefined || use in STATIONS ? [] : [finding('E200', '')]),
    ]),
    ...(context === undefined ? [] : [finding('context_binding', '')]),
    ...(input === undefined ? [] : [finding('input_binding', '')]),
  ];
}

function planned(steps, around = {}) {
  return steps.flatMap((step) => {
    const { id, use, yes, no = [], body } = step;
    if (!use && !yes && !body) return [];
    return [
      { ...around, id, calls: use, ...rated(STATIONS[use] ?? 'L0') },
      ...planned(no, { ...around, arm: { branch: id, label: 'B' } }),
      ...planned(yes ?? [], { ...around, arm: { branch: id, label: 'A' } }),
      ...planned(body ?? [], { ...around, loop: id }),
    ];
  });
}

function atLevel({ trace, ...rest }, level) {
  if (level === 'none') return rest;
  const steps = level === 'full' ? trace.steps : trace.steps.map(({ input, output, ...step }) => step);
  return { ...rest, trace: { ...trace, level, steps } };
}

function handlers() {
  let [dishes, runs] = [0, 0];
  const [stored, keys] = [new Map(), new Map()];

  /** Gives false as soon as a step fails. */
  function cook(steps, entries, counters = []) {
    return steps.every(({ id: base, use, yes, no = [], body, times, when }) => {
      const id = [base, ...counters].join('#');
      const decide = (took) =>
        entries.push({
          id,
          outcome: outcome('done', true),
          decisions: [{ at: id, took, because: 'So it is written.' }],
        });
      if (yes) {
        const isYes = when ?? counters.at(-1) % 2 === 0;
        return decide(isYes ? 'A' : 'B') && cook(isYes ? yes : no, entries, counters);
      }
      if (body)
        return (
          decide(times === 0 ? 'exit' : `${times} times`) &&
          Array.from({ length: times }).every((_, n) => cook(body, entries, [...counters, n + 1]))
        );
      const isOk = use !== 'flambe';
      if (use && use !== 'taste') dishes++;
      const entry = {
        decisions: [],
        input: null,
        ...(isOk && { output: null }),
        outcome: outcome(isOk ? 'done' : 'burnt', isOk),
      };
      entries.push(
        { id, calls: use, ...entry },
        ...(use === 'stock' ? [{ id: `${id}/boil`, calls: 'stir', ...entry }] : []),
      );
      return isOk;
    });
  }

  return {
    pilotage_manifest: () => MANIFEST,
    count_dishes: () => ({ dishes }),
    pilotage_get_guide({ language, id, topic }) {
      const own = GUIDES.filter((guide) => guide.language === language);
      if (own.length > 0 && id === undefined) return { guides: own.map(({ body, ...guide }) => guide) };
      const guide = own.find((it) => it.id === id && (topic === undefined || it.topics.includes(topic)));
      return guide ? { guide } : refuse('not_found', `No ${id}.`);
    },
    pilotage_catalog({ language, verb, id, q, cursor = 'a', limit = 4, catalog_version: since }) {
      const version = { catalog_version: TOKEN };
      const entries = Object.entries(STATIONS).map(([id, risk]) => ({
        id,
        kind: 'station',
        name: id,
        input_schema: {},
        output_schema: null,
        ...rated(risk),
      }));
      if (language !== RECIPE) return refuse('not_found');
      if (q !== undefined) return refuse('invalid_request');
      if (verb === 'changed_since') return since === TOKEN ? { changes: [], ...version } : refuse('unknown_baseline');
      const entry = entries.find((it) => it.id === id);
      if (verb === 'get')
        return entry
          ? { entry: { ...entry, description: 'A station.', tags: [] }, ...version }
          : refuse('not_found', `No ${id}.`, version);
      const [start, size] = [cursor.length - 1, Math.min(limit, 4)];
      return {
        items: entries.slice(start, start + size),
        ...(start + size < entries.length && { next_cursor: cursor + 'a'.repeat(size) }),
        ...version,
      };
    },
    review(args) {
      if ('recipe' in args === 'menu' in args) return refuse('invalid_request');
      if ('menu' in args) {
        const diagnostics = typeof args.context?.day === 'string' ? [] : [finding('context_binding', '')];
        return { diagnostics, valid: diagnostics.length === 0 };
      }
      const diagnostics = findings({ ...args, input: undefined });
      const verdict = { diagnostics, valid: diagnostics.length === 0, catalog_version: TOKEN };
      if (!verdict.valid) return verdict;
      const steps = planned(args.recipe);
      const max =
        steps
          .map(({ risk }) => risk)
          .sort()
          .at(-1) ?? 'L0';
      return { ...verdict, references: [], plan: { steps, max_risk: max, max_risk_hints: RISKS[max] } };
    },
    cook(args) {
      const {
        recipe,
        trace_level: level = 'full',
        expected_catalog_version: token = TOKEN,
        idempotency_key: key,
      } = args;
      if (args.program_ref !== undefined) return refuse(recipe === undefined ? 'not_found' : 'invalid_request');
      if (recipe === undefined || args.mode || args.test_run || !['none', 'summary', 'full'].includes(level))
        return refuse('invalid_request');
      const [first, asked] = [keys.get(key), JSON.stringify([recipe, args.input], sorted)];
      if (first) return first.asked === asked ? first.answer : refuse('idempotency_conflict');
      const [run_id, diagnostics, steps] = [String(++runs), findings(args), []];
      if (token !== TOKEN) return { run_id, outcome: outcome('catalog_drift'), diagnostics: [] };
      if (diagnostics.length > 0) return { run_id, outcome: outcome('validation_error'), diagnostics };
      const isOk = cook(recipe, steps);
      const record = {
        outcome: outcome(isOk ? 'success' : 'burnt', isOk),
        trace: { steps, run_id, stats: {} },
        run_id,
      };
      if (args.store !== false) stored.set(run_id, record);
      if (key !== undefined) keys.set(key, { asked, answer: atLevel(record, level) });
      return atLevel(record, level);
    },
    recall({ run_id, trace_level: level = 'full', question }) {
      if (!stored.has(run_id)) return refuse('not_found', 'No such Run.');
      if (level !== 'summary' && level !== 'full') return refuse('invalid_request');
      return { ...atLevel(stored.get(run_id), level), ...(question && { narration: 'It went as it went.' }) };
    },
  };
}

function respond(tools, text) {
  let request;
  try {
    request = JSON.parse(text);
  } catch {
    return { error: { code: -32700, message: 'Pardon?' } };
  }
  const { id, method, params } = request;
  const result = (members) => ({
    id,
    result: {
      ...members,
      resultType: 'complete',
      _meta: { 'io.modelcontextprotocol/serverInfo': { name: 'kitchen', version: '0' } },
    },
  });
  if (method === 'server/discover') {
    const instructions = `First call \`pilotage_manifest\`: this is ${KEY}.`;
    return result({
      supportedVersions: ['2026-07-28'],
      capabilities: { tools: {}, extensions: { [KEY]: {} } },
      instructions,
      ttlMs: 0,
      cacheScope: 'public',
    });
  }
  if (method === 'tools/list') {
    const start = Number(params?.cursor ?? 0);
    return result({
      tools: TOOLS.slice(start, start + 3),
      ...(start + 3 < TOOLS.length && { nextCursor: String(start + 3) }),
      ttlMs: 0,
      cacheScope: 'public',
    });
  }
  if (method !== 'tools/call') return { id, error: { code: -32601, message: 'Non.' } };
  if (!Object.hasOwn(tools, params.name)) return { id, error: { code: -32602, message: 'Non.' } };
  const structuredContent = tools[params.name](params.arguments ?? {});
  return result({
    content: [{ type: 'text', text: 'Voilà.' }],
    structuredContent,
    ...(structuredContent.error && { isError: true }),
  });
}

const use = (id, station = id) => ({ id, use: station });
const NESTED = [
  { id: 'think' },
  {
    id: 'courses',
    times: 2,
    body: [
      {
        id: 'even',
        yes: [{ id: 'bites', times: 2, body: [use('taste')] }],
        no: [{ id: 'never', times: 0, body: [use('bin')] }],
      },
      use('stock'),
    ],
  },
];

const BINDING = {
  name: 'kitchen',
  language: RECIPE,
  lacks: ['warnings', 'hidden-entries'],
  programs: {
    valid: {
      program: [use('one', 'stir'), use('two', 'plate')],
      steps: [
        { id: 'one', calls: 'stir' },
        { id: 'two', calls: 'plate' },
      ],
    },
    invalid: { program: [use('stir'), use('fry')] },
    unknownName: { program: [use('fry')] },
    unclassifiable: 'native',
    withStepId: (id) => ({ program: [use(id, 'stir')] }),
    readOnly: { program: [use('taste')] },
    branching: {
      program: [{ id: 'if', when: true, yes: [use('stir')], no: [use('bin')] }],
      chosen: 'stir',
      other: 'bin',
    },
    looping: { program: NESTED },
    emptyLoop: { program: [{ id: 'each', times: 0, body: [use('stir')] }], loop: 'each', body: ['stir'] },
    secondStepFails: { program: [use('stir'), use('flambe'), use('plate')], steps: ['stir', 'flambe', 'plate'] },
  },
  state: (server) => server.call('count_dishes'),
};

/** Makes a target of a new kitchen. */
export function kitchen() {
  const tools = handlers();
  const exchange = async (text) => JSON.parse(JSON.stringify({ ...respond(tools, text), jsonrpc: '2.0' }));
  return {
    name: 'kitchen',
    binding: BINDING,
    isAnonymous: true,
    connect: () => ({ exchange, notify: async () => {}, close: async () => {} }),
  };
}
