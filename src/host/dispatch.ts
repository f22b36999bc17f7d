import { MODES, TRACE_LEVELS } from '../protocol/constants.ts';
import { isBlank } from '../protocol/host-habits.ts';
import { isArray, isObject, isOneOf, type JsonObject } from '../protocol/json.ts';
import { requestError } from '../protocol/results.ts';
import { quoteAll } from '../protocol/suggest.ts';
import { notSent, type Failure } from './answers.ts';
import type { Reply } from './connection.ts';
import type { LanguageClient, RunReport, RunSettings } from './language-client.ts';
import { optionFault, type OptionTypes } from './options.ts';

/** An MCP tool result, for a model. */
export interface ToolResult {
  readonly content: readonly { readonly type: string; readonly text?: string; readonly [member: string]: unknown }[];
  readonly structuredContent?: JsonObject;
  readonly isError?: boolean;
  readonly [member: string]: unknown;
}

const RESERVED_TYPES: OptionTypes = {
  program_ref: 'string',
  input: 'any',
  context: 'any',
  mode: 'string',
  test_run: 'boolean',
  trace_level: 'string',
  store: 'boolean',
  idempotency_key: 'string',
  expected_catalog_version: 'string',
};

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** Takes a model's call of an execute tool through the standard loop. */
export async function runArguments(
  language: LanguageClient,
  given: JsonObject,
  onEvent: RunSettings['onEvent'],
): Promise<RunReport> {
  const tool = language.manifestEntry?.loop.execute ?? 'The execute tool';
  const argument = language.programArgument('execute');
  if (argument === undefined) return notSent(`${tool} does not declare which argument takes ${language.name}.`);
  const own = language.ownArgumentNames;
  const args = Object.fromEntries(Object.entries(given).filter(([, value]) => !isBlank(value)));
  const untyped: OptionTypes = Object.fromEntries([argument, ...own].map((name) => [name, 'any']));
  const misuse = optionFault(tool, args, { ...untyped, ...RESERVED_TYPES });
  if (misuse) return misuse;

  const { [argument]: program, program_ref: ref, mode, trace_level: traceLevel, store } = args;
  if ((program === undefined) === (ref === undefined)) {
    return notSent(`Send exactly one of "${argument}" and "program_ref". Nothing was sent.`);
  }
  const isMode = isOneOf(MODES, mode);
  if (!isMode && (mode !== undefined || language.manifestEntry?.execution === 'both')) {
    return notSent(`"mode" must be one of ${quoteAll(MODES)}. Nothing was sent.`);
  }
  const isLevel = isOneOf(TRACE_LEVELS, traceLevel);
  if (!isLevel && traceLevel !== undefined) {
    return notSent(`"trace_level" must be one of ${quoteAll(TRACE_LEVELS)}. Nothing was sent.`);
  }
  return language.run({
    ...(typeof ref === 'string' ? { ref } : { program }),
    ...(isMode && { mode }),
    ...(isLevel && { traceLevel }),
    ...(typeof store === 'boolean' && { store }),
    input: args.input,
    context: args.context,
    testRun: args.test_run === true,
    idempotencyKey: textOf(args.idempotency_key),
    catalogVersion: textOf(args.expected_catalog_version),
    ownArguments: Object.fromEntries(Object.entries(args).filter(([name]) => own.includes(name))),
    onEvent,
  });
}

/** Puts a value in the envelope of III 6. A `note` is the Host's own word to the model. */
function envelope(value: object, isError: boolean, note?: string): ToolResult {
  const texts = [JSON.stringify(value), ...(note ? [note] : [])];
  return { content: texts.map((text) => ({ type: 'text', text })), structuredContent: { ...value }, isError };
}

const DENIED =
  'Approval for this Run was denied, so nothing was run. Do not send it again, or work around the denial: tell the user, and ask how to go on.';
const INVALID = 'The program is invalid, so nothing was run. Repair what the diagnostics name, and call again.';
const MAY_HAVE_RUN =
  'If this is a retry, the earlier call with this idempotency_key may have run: check for its effects.';
const UNKNOWN =
  'It is not known whether the program ran. Check for its effects before you send it again, unless you repeat its idempotency_key.';

/** Words the end of the loop for a model. `wasSent` says whether an execute request left. */
export function reportResult(
  report: RunReport,
  { wasSent, hasKey }: { wasSent: boolean; hasKey: boolean },
): ToolResult {
  switch (report.type) {
    case 'ran':
      return envelope(report.response, false);
    case 'invalid':
      return envelope(report.validation, false, hasKey ? `${INVALID} ${MAY_HAVE_RUN}` : INVALID);
    case 'denied':
      return envelope({ ...requestError('invalid_request', DENIED), denied: true }, true);
    default:
      return failureResult(
        report,
        report.type === 'carrier-error' && wasSent && !isRefusedCall(report.code) ? UNKNOWN : undefined,
      );
  }
}

/** The JSON-RPC codes that say that a call never reached its tool. */
const isRefusedCall = (code: number | undefined): boolean => isOneOf([-32700, -32600, -32601, -32602], code);

/** Words a failure for a model, which has no channel for a carrier error. */
export function failureResult(failure: Failure, note?: string): ToolResult {
  if (failure.type === 'request-error') {
    return envelope(isObject(failure.value) ? failure.value : requestError(failure.kind, failure.message), true);
  }
  const message = note ? `${failure.message} ${note}` : failure.message;
  return envelope(requestError(isRefusedCall(failure.code) ? 'invalid_request' : 'internal', message), true);
}

/** Gives the Server's own tool result, untouched. */
export function passedResult(reply: Reply): ToolResult {
  if (reply.type === 'carrier-error') return failureResult(reply);
  const { result, structuredContent, isError } = reply;
  if (!result) return envelope(isObject(structuredContent) ? structuredContent : {}, isError);
  return { ...result, content: isArray(result.content) ? result.content.filter(isBlock) : [] };
}

function isBlock(block: unknown): block is ToolResult['content'][number] {
  return isObject(block) && typeof block.type === 'string';
}
