import { readWireFile, type FiledExchange } from '../../conformance/wire-file.ts';
import { CALL_NOTE, type AgentCall, type GateStatus } from '../../gate/calls.ts';
import { isManifest, isRun } from '../../host/answers.ts';
import type { ListedTool } from '../../host/connection.ts';
import { programArguments } from '../../host/discovery.ts';
import { EXTENSION_KEY, MANIFEST_TOOL } from '../../protocol/constants.ts';
import { isArray, isObject, isOneOf } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';

/** The tool calls of a wire log. */
export interface LoggedCalls {
  readonly status: GateStatus;
  readonly calls: AgentCall[];
  /** The lines that look like a message and could not be read. */
  readonly damaged: readonly number[];
}

const STATES = ['running', 'asking', 'answered', 'cancelled'];

const isTool = (value: unknown): value is ListedTool => isObject(value) && typeof value.name === 'string';

const isCall = (value: unknown): value is AgentCall =>
  isObject(value) && typeof value.tool === 'string' && isObject(value.arguments) && isOneOf(STATES, value.state);

/**
 * Reads the agent's calls from a wire log. The gate's log has a note of each, which tells them from the Host's own
 * calls. In any other log every tool call counts. `isWorld` tells an answer that holds all of a server's state.
 */
export function readLoggedCalls(text: string, isWorld: (value: unknown) => boolean): LoggedCalls {
  const { log, damaged } = readWireFile(text);
  const results = (pointer: string): unknown[] => log.map(({ response }) => valueAt(response, `/result${pointer}`));
  const sent = log.flatMap(callOf);
  const declared = results('/capabilities/extensions').map((it) => isObject(it) && it[EXTENSION_KEY]);
  const fetched = sent.filter(({ tool }) => tool === MANIFEST_TOOL).map(({ answer }) => answer?.value);
  const manifest = [...declared, ...fetched].findLast(isManifest);
  const tools = results('/tools').flatMap((listed) => (isArray(listed) ? listed.filter(isTool) : []));
  const runs = ({ tool }: AgentCall): boolean => manifest?.languages.some(({ loop }) => loop.execute === tool) ?? false;

  const noted = notedCalls(log);
  const calls = noted.length > 0 ? noted : sent.map((call) => (runs(call) ? withAttempt(call) : call));
  const first = sent.find((call) => runs(call) || isWorld(call.answer?.value))?.answer?.value;
  const status = {
    server: results('/serverInfo/name').find((name) => typeof name === 'string') ?? 'a server',
    manifest,
    programArguments: manifest && programArguments({ manifest, tools }),
    world: isWorld(first) ? first : undefined,
  };
  return { status, calls: calls.map((call, index) => ({ ...call, number: index + 1 })), damaged };
}

/** A note is written when its call ends. Each start of a gate that appends to the log counts from 1 again. */
function notedCalls(log: readonly FiledExchange[]): AgentCall[] {
  const starts = [new Map<number, AgentCall>()];
  for (const { response } of log) {
    if (response?.method !== CALL_NOTE || !isCall(response.params)) continue;
    if (starts.at(-1)?.has(response.params.number)) starts.push(new Map());
    starts.at(-1)?.set(response.params.number, response.params);
  }
  return starts.flatMap((calls) => [...calls.values()].sort((one, other) => one.number - other.number));
}

function callOf({ request, response }: FiledExchange): AgentCall[] {
  const [tool, args] = [valueAt(request, '/params/name'), valueAt(request, '/params/arguments')];
  if (valueAt(request, '/method') !== 'tools/call' || typeof tool !== 'string') return [];
  const [value, content] = [valueAt(response, '/result/structuredContent'), valueAt(response, '/result/content')];
  const texts = isArray(content) ? content.map((it) => valueAt(it, '/text')) : [valueAt(response, '/error/message')];
  const answer = response && {
    isError: 'error' in response || valueAt(response, '/result/isError') === true,
    ...(value === undefined ? { text: texts.join('\n') } : { value }),
  };
  return [{ number: 0, tool, arguments: isObject(args) ? args : {}, state: answer ? 'answered' : 'cancelled', answer }];
}

function withAttempt(call: AgentCall): AgentCall {
  const value = call.answer?.value;
  return { ...call, attempts: [{ request: call.arguments, response: isRun(value) ? value : undefined }] };
}
