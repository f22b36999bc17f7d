import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import { requestError } from '../protocol/results.ts';
import { isRefusedCall, type Failure } from './answers.ts';
import type { Reply } from './connection.ts';
import type { RunReport } from './language-client.ts';

/** An MCP tool result, for a model. */
export interface ToolResult {
  readonly content: readonly { readonly type: string; readonly text?: string; readonly [member: string]: unknown }[];
  readonly structuredContent?: JsonObject;
  readonly isError?: boolean;
  readonly [member: string]: unknown;
}

/** Puts a value in the envelope of III 6. A `note` is the Host's own word to the model. */
function envelope(value: object, isError: boolean, note?: string): ToolResult {
  const texts = [JSON.stringify(value), ...(note ? [note] : [])];
  return { content: texts.map((text) => ({ type: 'text', text })), structuredContent: { ...value }, isError };
}

const DENIED =
  'Approval for this Run was denied, so nothing was run. Do not send the request again, and do not work around the denial. Tell the user, and ask how to continue.';
const INVALID = 'The program is invalid, so nothing was run. Fix the errors in the diagnostics, and call again.';
const MAY_HAVE_RUN =
  'If this is a retry, the earlier call with this idempotency_key may have run: check for its effects.';
const UNKNOWN = 'It is not known whether the program ran.';
const REPEAT =
  'To find out, repeat this call with the same idempotency_key. That does not run the program a second time.';
const CHECK = 'Check for the program’s effects before you send it again, because it could run a second time.';

/** Words the end of the loop for a model. */
export function reportResult(report: RunReport, hasKey: boolean): ToolResult {
  switch (report.type) {
    case 'ran':
      return envelope(report.response, false);
    case 'invalid':
      return envelope(report.validation, false, hasKey ? `${INVALID} ${MAY_HAVE_RUN}` : INVALID);
    case 'denied':
      return envelope({ ...requestError('invalid_request', DENIED), denied: true }, true);
    default:
      return failureResult(report);
  }
}

/** Words a failure for a model, which has no channel for a carrier error. */
export function failureResult(failure: Failure): ToolResult {
  const note = failure.mayHaveRun && `${UNKNOWN} ${failure.canRepeat ? REPEAT : CHECK}`;
  if (failure.type === 'request-error') {
    return envelope(isObject(failure.value) ? failure.value : requestError(failure.kind, failure.message), true, note);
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
