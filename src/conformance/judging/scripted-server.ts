import { MCP_REVISIONS, META, stamped, STATELESS_REVISION, UNSUPPORTED_REVISION } from '../../mcp/revisions.ts';
import { CATALOG_TOOL, EXTENSION_KEY, GUIDE_TOOL, MANIFEST_TOOL } from '../../protocol/constants.ts';
import { PILOTAGE_VERSION } from '../../protocol/constants.ts';
import { isObject, isOneOf, type JsonObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { isRequestError, SUCCESS } from '../../protocol/results.ts';
import type { Outcome, RiskHints, ValidateResponse } from '../../protocol/wire.ts';

export const LANGUAGE = 'script/1';
export const TOKEN = 'token-1';

/** The tool of each operation. */
export const TOOLS = {
  discover: MANIFEST_TOOL,
  learn: GUIDE_TOOL,
  lookup: CATALOG_TOOL,
  validate: 'validate_script',
  execute: 'run_script',
} as const;
export type ScriptedOperation = keyof typeof TOOLS;

export const RISKS = {
  safe: { readOnly: true, destructive: false, openWorld: false },
  write: { readOnly: false, destructive: false, openWorld: false },
  outside: { readOnly: false, destructive: false, openWorld: true },
  destructive: { readOnly: false, destructive: true, openWorld: false },
} as const satisfies Record<string, RiskHints>;
export type Risk = keyof typeof RISKS;

/** Programs that a scripted server finds risky. Any other text is safe. */
export const ERASE = 'erase the archive';
export const MAIL = 'mail the archive';

/** The risk of a program, or of the entry with this id. */
export function riskOf(name: unknown): Risk {
  if (name === ERASE || name === 'furnace') return 'destructive';
  return name === MAIL || name === 'mailer' ? 'outside' : 'safe';
}

/** The answer to an execute request. A Run that was refused for drift has no trace. */
export function ran(outcome: Outcome = SUCCESS, run_id = 'run_1'): JsonObject {
  const steps = [{ id: 'only', outcome }];
  return { run_id, outcome, ...(outcome.status !== 'catalog_drift' && { trace: { run_id, level: 'summary', steps } }) };
}

/** The answer for a valid program with a plan of one step. */
export function planned(risk: Risk, catalog_version = TOKEN): ValidateResponse {
  const steps = [{ id: 'only', risk, risk_hints: RISKS[risk] }];
  return {
    valid: true,
    diagnostics: [],
    catalog_version,
    plan: { steps, max_risk: risk, max_risk_hints: RISKS[risk] },
  };
}

/** The answer to a catalog `get`. */
export function entry(
  id: unknown,
  risk: Risk,
  catalog_version = TOKEN,
): { entry: JsonObject; catalog_version: string } {
  return { entry: { id, kind: 'thing', name: id, input_schema: {}, risk, risk_hints: RISKS[risk] }, catalog_version };
}

/** The answer of the guide tool, for the index or for the one guide. */
export function guide({ id }: JsonObject, body: string, more: JsonObject = {}): JsonObject {
  const fields = { id: 'basics', title: 'Basics', level: 'core', topics: [], language: LANGUAGE, version: '1' };
  const described = { ...fields, size_bytes: body.length, ...more };
  return id === undefined ? { guides: [described] } : { guide: { ...described, body } };
}

/** An answer given as the members of its JSON-RPC message, where `structuredContent` alone cannot say it. */
export class Verbatim {
  readonly members: JsonObject;

  constructor(members: JsonObject) {
    this.members = members;
  }
}

/** Gives the `structuredContent` for a call, knowing how many calls of that tool came before. */
export type ScriptedAnswer = (args: JsonObject, earlier: number) => object;

/** What a scripted server says, even what no real server of this version would. All else is a harmless default. */
export interface Script extends Partial<Record<ScriptedOperation, ScriptedAnswer>> {
  /** Laid over the Language's entry in the manifest. */
  readonly language?: JsonObject;
  /** Laid over its capabilities. */
  readonly capabilities?: JsonObject;
  /** Laid over the `tools/list` entry of each loop tool. */
  readonly loopTool?: JsonObject;
  /** Further arguments in the `inputSchema` of each loop tool. */
  readonly listed?: JsonObject;
  /** The capabilities of the initialize result. */
  readonly declares?: JsonObject;
  /** Set if the server speaks only MCP's stateless revision. */
  readonly isStateless?: boolean;
}

/** The manifest of a scripted server. */
export function manifestOf({ language, capabilities }: Script): JsonObject {
  const described = {
    name: LANGUAGE,
    title: 'A scripted Language',
    guides: GUIDE_TOOL,
    catalog: CATALOG_TOOL,
    loop: { validate: TOOLS.validate, execute: TOOLS.execute },
    capabilities: {
      guides: true,
      catalog: { changed_since: true },
      validate: true,
      plan: true,
      execute: true,
      ...capabilities,
    },
    locator: 'text-range',
    execution: 'immediate',
    trace: 'summary',
    retention: 'none',
  };
  return { pilotage: PILOTAGE_VERSION, languages: [{ ...described, ...language }] };
}

function toolsOf({ loopTool, listed }: Script): JsonObject[] {
  const text = { type: 'string' };
  const properties = {
    script: {},
    program_ref: text,
    input: {},
    trace_level: text,
    expected_catalog_version: text,
    ...listed,
  };
  const declaration = { [EXTENSION_KEY]: { argument: 'script', language: LANGUAGE } };
  return [
    ...[MANIFEST_TOOL, GUIDE_TOOL, CATALOG_TOOL].map((name) => ({ name, inputSchema: { type: 'object' } })),
    ...[TOOLS.validate, TOOLS.execute].map((name) => ({
      name,
      inputSchema: { type: 'object', properties },
      _meta: declaration,
      ...loopTool,
    })),
  ];
}

/** Makes the function by which a script answers each request. */
export function scriptedServer(script: Script): (request: JsonObject) => JsonObject {
  const lines: Record<ScriptedOperation, ScriptedAnswer> = {
    discover: () => manifestOf(script),
    learn: (args) => guide(args, 'Any text is a program.'),
    lookup: ({ verb, id }) => (verb === 'get' ? entry(id, riskOf(id)) : { items: [], catalog_version: TOKEN }),
    validate: (args) => planned(riskOf(args.script)),
    execute: (_, earlier) => ran(SUCCESS, `run_${earlier + 1}`),
    ...script,
  };
  const capabilities = script.declares ?? { tools: {}, extensions: { [EXTENSION_KEY]: {} } };
  const serverInfo = { name: 'scripted', version: PILOTAGE_VERSION };
  const discovered = {
    supportedVersions: [STATELESS_REVISION],
    capabilities,
    _meta: { [META.serverInfo]: serverInfo },
  };
  const opening: Record<string, JsonObject> = {
    initialize: { protocolVersion: MCP_REVISIONS[0], capabilities, serverInfo },
    ...(script.isStateless && { 'server/discover': discovered }),
    ping: {},
    'tools/list': { tools: toolsOf(script) },
  };
  const counts = new Map<ScriptedOperation, number>();

  function answer(request: JsonObject): JsonObject {
    const operation = operationOf(request);
    if (!operation) {
      const result = opening[String(request.method)];
      const protocolVersion = valueAt(request, '/params/protocolVersion');
      if (isOneOf(MCP_REVISIONS, protocolVersion)) return { result: { ...result, protocolVersion } };
      return result ? { result } : { error: { code: -32601, message: 'The script has no answer to this.' } };
    }
    const earlier = counts.get(operation) ?? 0;
    counts.set(operation, earlier + 1);
    const args = valueAt(request, '/params/arguments');
    const said = lines[operation](isObject(args) ? args : {}, earlier);
    if (said instanceof Verbatim) return said.members;
    const content = [{ type: 'text', text: JSON.stringify(said) }];
    return { result: { content, structuredContent: said, isError: isRequestError(said) } };
  }

  function answerStatelessly(request: JsonObject): JsonObject {
    const meta = valueAt(request, '/params/_meta');
    if (!isObject(meta) || meta[META.revision] !== STATELESS_REVISION) {
      const requested = valueAt(request, '/params/protocolVersion');
      const data = { supported: [STATELESS_REVISION], requested };
      return {
        error: { code: UNSUPPORTED_REVISION, message: `This server speaks only MCP ${STATELESS_REVISION}.`, data },
      };
    }
    const members = answer(request);
    return isObject(members.result) ? { result: stamped(String(request.method), members.result) } : members;
  }
  return (request) => ({
    jsonrpc: '2.0',
    id: request.id,
    ...(script.isStateless ? answerStatelessly : answer)(request),
  });
}

/** Tells which operation a request asks for, if any. */
export function operationOf(request: unknown): ScriptedOperation | undefined {
  const operations = ['discover', 'learn', 'lookup', 'validate', 'execute'] as const;
  return operations.find((operation) => TOOLS[operation] === valueAt(request, '/params/name'));
}
