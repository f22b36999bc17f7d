import { introductionOf } from '../mcp/client/endpoint.ts';
import { MCP_REVISIONS, STATELESS_REVISION, WireError, type Era } from '../mcp/index.ts';
import { UNSUPPORTED_REVISION } from '../mcp/revisions.ts';
import { EXTENSION_KEY, MANIFEST_TOOL, PILOTAGE_VERSION } from '../protocol/constants.ts';
import { appendPointer, valueAt } from '../protocol/pointer.ts';
import { isObject, type JsonObject } from '../protocol/json.ts';
import { isShape } from '../protocol/schema.ts';
import { quoteAll } from '../protocol/suggest.ts';
import type { Manifest } from '../protocol/wire.ts';
import { messageOf } from '../protocol/wording.ts';
import type { Binding } from './binding.ts';
import type { ObservedReply } from './reply.ts';
import type { RecordedExchange, Report, TestedServer } from './report.ts';
import { Redactor } from './secrets.ts';
import { RecordedSession } from './session.ts';
import type { ServerTarget } from './targets.ts';

/** What a first Session tells about a target: enough to know which vectors apply. */
export interface Survey {
  readonly target: ServerTarget;
  /** The era of MCP in which every Session of the run is opened. */
  readonly era: Era;
  /** The result of `initialize`, or of `server/discover`. */
  readonly greeting: JsonObject;
  readonly exchanges: readonly RecordedExchange[];
  readonly tools: readonly JsonObject[];
  /** Absent if the server claims Pilotage but gives no valid manifest. */
  readonly manifest?: Manifest;
  /** The target's binding, if it fits. */
  readonly binding?: Binding;
  /** Why it does not. */
  readonly misfit?: string;
}

/** Thrown when a target cannot be tested at all: it is dead, silent, closed to this caller, or not Pilotage. */
export class UnreachableError extends Error {
  override name = 'UnreachableError';
  /** What the run had found until then. */
  report: Report | undefined;

  constructor(target: Pick<ServerTarget, 'name' | 'secrets' | 'hasProcessPerSession'>, cause: unknown) {
    const { name, secrets = [], hasProcessPerSession } = target;
    const advice = cause instanceof WireError ? ` ${adviceOn(cause, hasProcessPerSession)}` : '';
    super(`Cannot test ${name}. ${new Redactor(secrets).text(messageOf(cause))}${advice}`);
  }
}

function adviceOn({ reason, status }: WireError, isCommand = false): string {
  if (isCommand && (reason === 'timeout' || reason === 'connection'))
    return 'Check that the command starts an MCP server on stdio, and that the server writes one message per line and flushes its output.';
  if (reason === 'timeout') return 'Check that the server is not stuck, or allow it a longer timeout.';
  if (reason === 'too-large' || reason === 'too-deep')
    return 'No answer of a Pilotage server should come near that limit.';
  if (status === undefined) return 'Check the address, and that the server is running.';
  if (status === 401 || status === 403)
    return 'The server requires authorisation: send a valid credential in a header.';
  if (status >= 300 && status < 400)
    return 'The harness follows only 307 and 308 redirects within the same origin. Give the final address.';
  if (status >= 500) return 'The server failed, or a proxy in front of it did.';
  return 'This is not an MCP endpoint over Streamable HTTP. Check the path, which is often /mcp.';
}

/** Throws if the server has refused to open a Session. */
export function accepted(greeting: ObservedReply): ObservedReply {
  if (isObject(greeting.inMessage('/result'))) return greeting;
  const method = valueAt(greeting.exchange.request, '/method');
  if (greeting.error === undefined)
    throw new Error(`Its answer to ${String(method)} has neither a result object nor an error.`);
  const advice =
    greeting.inMessage('/error/code') === UNSUPPORTED_REVISION
      ? `The harness speaks the MCP revisions ${[...MCP_REVISIONS, STATELESS_REVISION].toSorted().join(', ')}.`
      : method === 'initialize'
        ? 'Check the path, and whether the server needs a header for authorisation.'
        : `Check that it speaks MCP ${STATELESS_REVISION}.`;
  throw new Error(`It refused ${String(method)} with ${JSON.stringify(greeting.error)}. ${advice}`);
}

/** Opens one Session to learn what a target is. */
export async function survey(target: ServerTarget): Promise<Survey> {
  const exchanges: RecordedExchange[] = [];
  const session = new RecordedSession(target.connect(), (exchange) => exchanges.push(exchange));
  try {
    const greeting = accepted(await session.open(target.era));
    const { era } = session;
    const tools = await session.listTools();
    const answer = await session.callTool(MANIFEST_TOOL);
    const manifest = answer.at();
    const declared = greeting.inMessage(appendPointer('/result/capabilities/extensions', EXTENSION_KEY));
    const found = { target, era, greeting: isObject(greeting.answer) ? greeting.answer : {}, exchanges, tools };
    if (!isShape('Manifest', manifest)) {
      if (declared !== undefined || tools.some(({ name }) => name === MANIFEST_TOOL)) return found;
      throw new Error(`It speaks MCP but not Pilotage: it neither declares ${EXTENSION_KEY} nor has ${MANIFEST_TOOL}.`);
    }
    // higher-major-refused
    if (parseInt(manifest.pilotage) > parseInt(PILOTAGE_VERSION)) {
      throw new Error(`It speaks Pilotage ${manifest.pilotage}, and these vectors are for ${PILOTAGE_VERSION}.`);
    }
    const misfit = target.binding && misfitOf(target.binding, manifest, tools);
    return { ...found, manifest, ...(misfit ? { misfit } : { binding: target.binding }) };
  } catch (error) {
    throw new UnreachableError(target, error);
  } finally {
    await session.close();
  }
}

/** Gives what a statement says of a server. */
export function describeServer({ target, greeting, manifest, binding }: Survey): TestedServer {
  const { revision, server } = introductionOf(greeting);
  const languages = manifest?.languages.map(({ name }) => name) ?? [];
  const name = server.title ?? server.name;
  return { target: target.name, name, version: server.version, revision, languages, binding: binding?.name };
}

/** Says why a binding cannot be used on a server, if it cannot. */
export function misfitOf(
  binding: Binding,
  manifest: Manifest,
  tools: readonly { name?: unknown }[],
): string | undefined {
  const languages = manifest.languages.map(({ name }) => name);
  const missing = (binding.tools ?? []).filter((wanted) => !tools.some(({ name }) => name === wanted));
  const head = `The binding "${binding.name}" does not fit`;
  if (!languages.includes(binding.language)) {
    return `${head}: it is for "${binding.language}", and the server has ${quoteAll(languages)}.`;
  }
  return missing.length > 0 ? `${head}: the server lacks the tools ${quoteAll(missing)}.` : undefined;
}
