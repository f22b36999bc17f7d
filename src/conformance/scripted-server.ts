import { MCP_REVISIONS, portPair, type TextPort } from '../mcp/index.ts';
import { EXTENSION_KEY, GUIDE_TOOL, MANIFEST_TOOL, PILOTAGE_VERSION } from '../protocol/constants.ts';
import { isObject, type JsonObject } from '../protocol/json.ts';
import { isRequestError } from '../protocol/results.ts';
import type { Manifest } from '../protocol/wire.ts';
import { valueAt } from '../protocol/pointer.ts';
import type { RecordedExchange } from './report.ts';

const LANGUAGE = 'script/1';

const MANIFEST: Manifest = {
  pilotage: PILOTAGE_VERSION,
  languages: [
    {
      name: LANGUAGE,
      title: 'A scripted Language',
      guides: GUIDE_TOOL,
      loop: { validate: 'validate_script', execute: 'execute_script' },
      capabilities: { guides: true, validate: true, plan: true, execute: true },
      locator: 'json-pointer',
      execution: 'immediate',
      trace: 'summary',
      retention: 'none',
    },
  ],
};

const loopTool = (name: string): JsonObject => ({
  name,
  inputSchema: { type: 'object', properties: { script: {}, trace_level: { type: 'string' } } },
  _meta: { [EXTENSION_KEY]: { argument: 'script', language: LANGUAGE } },
});

const OPENING: Record<string, JsonObject> = {
  initialize: {
    protocolVersion: MCP_REVISIONS[0],
    capabilities: { tools: {}, extensions: { [EXTENSION_KEY]: {} } },
    serverInfo: { name: 'scripted', version: PILOTAGE_VERSION },
  },
  'tools/list': {
    tools: [
      { name: MANIFEST_TOOL, inputSchema: { type: 'object' } },
      loopTool('validate_script'),
      loopTool('execute_script'),
    ],
  },
};

/** The `structuredContent` with which each loop tool answers a program, the first time, the second time, and so on. */
export type Script = Record<'validate' | 'execute', (program: unknown, earlierCalls: number) => object>;

/** A server that says what a Client vector needs it to say, even what no real server of this version would. */
export interface ScriptedServer {
  readonly port: TextPort;
  /** The programs that each loop tool has received. */
  readonly received: Record<keyof Script, unknown[]>;
}

/** Starts a scripted server on a port, and writes its exchanges to a log. */
export function scriptedServer(script: Script, log: RecordedExchange[]): ScriptedServer {
  const [port, own] = portPair();
  const received: ScriptedServer['received'] = { validate: [], execute: [] };

  function answer(request: JsonObject): { role: RecordedExchange['role']; result?: JsonObject } {
    const tool = valueAt(request, '/params/name');
    const stage = (['validate', 'execute'] as const).find((name) => MANIFEST.languages[0]?.loop[name] === tool);
    if (!stage) {
      return { role: 'opening', result: tool === MANIFEST_TOOL ? envelope(MANIFEST) : OPENING[String(request.method)] };
    }
    const program = valueAt(request, '/params/arguments/script');
    return { role: 'action', result: envelope(script[stage](program, received[stage].push(program) - 1)) };
  }

  own.listen((text) => {
    const request: unknown = JSON.parse(text);
    if (!isObject(request) || request.id === undefined) return;
    const { role, result } = answer(request);
    const outcome = result ? { result } : { error: { code: -32601, message: 'The script has no answer to this.' } };
    const response = { jsonrpc: '2.0', id: request.id, ...outcome };
    log.push({ role, request, response, read: [] });
    own.send(JSON.stringify(response));
  });
  return { port, received };
}

function envelope(answer: object): JsonObject {
  const content = [{ type: 'text', text: JSON.stringify(answer) }];
  return { content, structuredContent: answer, isError: isRequestError(answer) };
}
