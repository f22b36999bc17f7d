import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { CallToolRequestSchema, ListToolsRequestSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import { createServer } from 'node:http';

// A conforming server that shares no code with ours, and takes every liberty that the specification allows: it replies
// as an event stream, has no Sessions, pages its tool list, ends a catalog walk with an empty page, declares its
// capabilities for the whole Server, leaves out `isError` and the inline manifest, and words its signposts its own way.

const KEY = 'io.github.jafarsa0/pilotage';
const LANGUAGE = 'chime/2';
const RING = { risk: 'loud', risk_hints: { readOnly: false, destructive: false, openWorld: false } };
const BELLS = ['alto', 'bass', 'tenor'].map((id) => ({ id, kind: 'bell', name: id, input_schema: {}, ...RING }));
const TOKEN = '7';

const MANIFEST = {
  pilotage: '1.1',
  vendor: 'a member that nobody knows',
  capabilities: { guides: {}, catalog: true, validate: true, execute: { test_run: false }, plan: false },
  languages: [
    {
      name: LANGUAGE,
      title: 'Chimes',
      guides: 'pilotage_get_guide',
      catalog: 'pilotage_catalog',
      loop: { validate: 'listen', execute: 'ring' },
      locator: 'text-range',
      execution: 'immediate',
      trace: 'summary',
      retention: 'none',
    },
  ],
};

const SETS = [
  'Codes: no\\_bell, constraint, input\\_binding, context\\_binding. The one kind is _bell_, which is callable.',
  'The one risk level is *loud*, with every hint false. Runs and steps have the reserved statuses and no output.',
  'Steps are called line-1, line-2 and so on. A tune takes no input.',
].join('\n');

const GUIDES = [
  ['intro', 'core', [], 'Write one bell on each line.'],
  ['sets', 'reference', ['closed-sets'], SETS],
].map(([id, level, topics, body]) => {
  return { id, title: id, level, topics, language: LANGUAGE, version: '1', size_bytes: body.length, body };
});

const TEXT = { type: 'string' };

const tool = (name, description, properties = {}, required = []) => ({
  name,
  description,
  inputSchema: { type: 'object', properties, required },
  ...(properties.tune && { _meta: { [KEY]: { argument: 'tune', language: LANGUAGE } } }),
});

const TOOLS = [
  tool('pilotage_manifest', 'Use me before anything else.'),
  tool('pilotage_get_guide', 'Teaches the notation.', { language: TEXT, id: TEXT, topic: TEXT }, ['language']),
  tool('pilotage_catalog', 'Looks up bells.', { language: TEXT, verb: { enum: ['list', 'get', 'changed_since'] } }, [
    'language',
    'verb',
  ]),
  tool('listen', 'Checks a chime tune.', { tune: TEXT }, ['tune']),
  tool('ring', 'Runs a tune of Chimes.', { tune: TEXT, trace_level: TEXT, expected_catalog_version: TEXT }),
  tool('count_rings', 'Says how often a bell has rung.'),
];

const refuse = (kind, more) => ({ error: { kind, message: 'That cannot be done.' }, ...more });
const failed = (status) => ({
  ok: false,
  status,
  error: status === 'catalog_drift' ? 'catalog version mismatch' : 'No.',
});

function findings({ tune, context, input }) {
  const finding = (code, path) => ({ severity: 'error', code, path, message: 'Change this.' });
  const lines = String(tune).split('\n');
  const range = (line) => ({ start: { line, column: 1 }, end: { line, column: lines[line - 1].length + 1 } });
  return [
    ...lines.flatMap((bell, index) =>
      BELLS.some(({ id }) => id === bell) ? [] : finding('no_bell', range(index + 1)),
    ),
    ...(context === undefined ? [] : [finding('context_binding', '')]),
    ...(input === undefined ? [] : [finding('input_binding', '')]),
  ];
}

function handlers() {
  let [rings, runs] = [0, 0];
  return {
    pilotage_manifest: () => MANIFEST,
    count_rings: () => ({ rings }),
    pilotage_get_guide({ language, id, topic }) {
      if (language !== LANGUAGE) return refuse('not_found');
      if (topic !== undefined) return refuse('invalid_request');
      if (id === undefined) return { guides: GUIDES.map(({ body, ...guide }) => guide) };
      const guide = GUIDES.find((it) => it.id === id);
      return guide ? { guide } : refuse('not_found');
    },
    pilotage_catalog({ verb, id, q, cursor = '0', limit = 2 }) {
      const version = { catalog_version: TOKEN };
      if (verb === 'changed_since' || q !== undefined) return refuse('invalid_request');
      const entry = BELLS.find((bell) => bell.id === id);
      if (verb === 'get') return entry ? { entry, ...version } : refuse('not_found', version);
      const items = BELLS.slice(Number(cursor), Number(cursor) + limit);
      return { items, ...(items.length === limit && { next_cursor: String(Number(cursor) + limit) }), ...version };
    },
    listen(args) {
      if (String(args.tune).length > 1000) return refuse('bounds_exceeded');
      const diagnostics = findings(args);
      return { valid: diagnostics.length === 0, diagnostics, catalog_version: TOKEN };
    },
    ring(args) {
      const { tune, trace_level: level = 'summary', expected_catalog_version: token = TOKEN } = args;
      const isKnown = ['none', 'summary', 'full'].includes(level);
      if (tune === undefined || args.program_ref || args.test_run || args.idempotency_key || args.mode || !isKnown)
        return refuse('invalid_request');
      if (args.store) return refuse('unsupported');
      const [run_id, diagnostics] = [String(++runs), findings(args)];
      if (token !== TOKEN) return { run_id, outcome: failed('catalog_drift') };
      if (diagnostics.length > 0) return { run_id, outcome: failed('validation_error'), diagnostics };
      const outcome = { status: 'success', error: null, ok: true, vendor: true };
      const steps = tune
        .split('\n')
        .map((calls, index) => ({ id: `line-${index + 1}`, calls, outcome, t_ms: ++rings }));
      return { run_id, outcome, ...(level !== 'none' && { trace: { run_id, level: 'summary', steps } }) };
    },
  };
}

/** Listens on a free port of this machine, and gives the address of the endpoint. */
export async function listen(handle) {
  const server = createServer(handle);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, close };
}

/** Starts the server. Without `pilotage`, it is a plain MCP server. */
export function startStranger({ pilotage = true } = {}) {
  const tools = pilotage ? handlers() : {};
  return listen(async (request, response) => {
    const capabilities = { tools: {}, ...(pilotage && { extensions: { [KEY]: {} } }) };
    const instructions = `Speaks ${KEY}; begin with pilotage_manifest.`;
    const server = new Server({ name: 'belfry', version: '9' }, { capabilities, instructions });
    server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
      if (!pilotage) return { tools: [] };
      return params?.cursor ? { tools: TOOLS.slice(3) } : { tools: TOOLS.slice(0, 3), nextCursor: 'more' };
    });
    server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
      if (!tools[params.name]) throw new McpError(-32602, 'Unknown tool');
      const structuredContent = tools[params.name](params.arguments);
      const content = [{ type: 'text', text: 'See structuredContent.' }];
      return { content, structuredContent, ...(structuredContent.error && { isError: true }) };
    });
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    response.on('close', () => void server.close());
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
}

export const STRANGER_BINDING = {
  name: 'belfry',
  language: LANGUAGE,
  lacks: ['branches', 'loops', 'promotion', 'step-ids', 'warnings', 'hidden-entries'],
  programs: {
    valid: {
      program: 'alto\nbass',
      steps: [
        { id: 'line-1', calls: 'alto' },
        { id: 'line-2', calls: 'bass' },
      ],
    },
    invalid: { program: 'alto\ngong' },
    unknownName: { program: 'gong' },
    unclassifiable: 'native',
    pathological: { program: 'alto\n'.repeat(500) },
  },
  state: (server) => server.call('count_rings'),
};
