import { ERROR_KINDS, RESERVED_STATUSES, type ErrorKind, type ReservedStatus } from '../protocol/constants.ts';
import { isArray, isObject, isOneOf, type JsonObject } from '../protocol/json.ts';
import { requestError } from '../protocol/results.ts';
import type * as Wire from '../protocol/wire.ts';
import type { CarrierError, Reply } from './connection.ts';

/** A request that the Server could not serve. `value` is its `structuredContent`, untouched. */
export interface Rejection {
  readonly type: 'request-error';
  readonly kind: ErrorKind;
  readonly message: string;
  readonly value: unknown;
}

/** What the Host adds to the failure of an execute request that may have been served all the same. */
interface Doubt {
  readonly mayHaveRun?: true;
  /** Whether the request had a key that the Server is bound to remember, so that to repeat it is safe. */
  readonly canRepeat?: boolean;
}

export type Failure = (Rejection | CarrierError) & Doubt;

/** Tells the JSON-RPC codes which say that a call never reached its tool. */
export function isRefusedCall(code: number | undefined): boolean {
  return isOneOf([-32700, -32600, -32601, -32602], code);
}

/** The answer to a call, by channel (II 8). An invalid program and a failed Run are results (values-not-failures). */
export type Answer<Value> = { readonly type: 'result'; readonly value: Value } | Failure;

const NO_MESSAGE = 'The server reported an error without a message.';

/** Sorts a reply into its channel, from `structuredContent` alone (client-reads-structured-content). */
export function readReply<Value>(reply: Reply, fits: (value: unknown) => value is Value): Answer<Value> {
  if (reply.type === 'carrier-error') return reply;
  const value = reply.structuredContent;
  if (reply.isError) {
    const { kind, message }: JsonObject = isObject(value) && isObject(value.error) ? value.error : {};
    return {
      type: 'request-error',
      kind: isOneOf(ERROR_KINDS, kind) ? kind : 'internal', // unknown-kind-is-internal
      message: typeof message === 'string' ? message : NO_MESSAGE,
      value,
    };
  }
  if (fits(value)) return { type: 'result', value };
  return {
    type: 'carrier-error',
    message: 'The structuredContent of the answer does not have the shape that Pilotage gives it.',
  };
}

/** Reads the reply of a tool that Pilotage does not define. If it has no object to give, its value is `{ content }`. */
export function readOrdinaryReply(reply: Reply): Answer<JsonObject> {
  if (reply.type === 'carrier-error') return reply;
  const { isError, structuredContent: value, result } = reply;
  const content = isArray(result?.content) ? result.content : [];
  if (!isError) return { type: 'result', value: isObject(value) ? value : { content } };
  if (isObject(value) && isObject(value.error)) return readReply(reply, isObject);
  const texts = content.flatMap((block) => (isObject(block) && typeof block.text === 'string' ? block.text : []));
  return { type: 'request-error', kind: 'internal', message: texts.join('\n') || NO_MESSAGE, value };
}

/** Answers for the Server when a request is ruled out, so that it is never sent. */
export function notSent(message: string): Rejection {
  return { type: 'request-error', kind: 'invalid_request', message, value: requestError('invalid_request', message) };
}

/** Reads a status as one of the reserved ones. An unknown failure may have had effects (unknown-status-is-partial). */
export function reservedStatus({ ok, status }: Wire.Outcome): ReservedStatus {
  if (ok) return 'success';
  return status !== 'success' && isOneOf(RESERVED_STATUSES, status) ? status : 'partial';
}

// These guards check what the Host itself reads. They are lenient on purpose: the closed enums of the 1.1 schema
// would refuse a later minor version (unknown-value-no-failure), and damaged risk data must reach the gate.

const each = (value: unknown, member: string): boolean =>
  isArray(value) && value.every((item) => isObject(item) && typeof item[member] === 'string');

export function isManifest(value: unknown): value is Wire.Manifest {
  if (!isObject(value) || typeof value.pilotage !== 'string' || !isArray(value.languages)) return false;
  return (
    value.languages.length > 0 &&
    value.languages.every((it) => isObject(it) && typeof it.name === 'string' && isObject(it.loop))
  );
}

export function isGuideIndex(value: unknown): value is Wire.GuideIndexResult {
  return isObject(value) && each(value.guides, 'id');
}

export function isGuideFetch(value: unknown): value is Wire.GuideFetchResult {
  return isObject(value) && each([value.guide], 'body');
}

export function isCatalogPage(value: unknown): value is Wire.CatalogListResult {
  return isObject(value) && each(value.items, 'id');
}

export function isCatalogEntry(value: unknown): value is Wire.CatalogGetResult {
  return isObject(value) && each([value.entry], 'id');
}

export function isCatalogChanges(value: unknown): value is Wire.CatalogChangedResult {
  return isObject(value) && each(value.changes, 'id');
}

export function isValidation(value: unknown): value is Wire.ValidateResponse {
  return isObject(value) && typeof value.valid === 'boolean' && each(value.diagnostics, 'code');
}

export function isRun(value: unknown): value is Wire.ExecuteResponse {
  return (
    isObject(value) &&
    typeof value.run_id === 'string' &&
    isObject(value.outcome) &&
    typeof value.outcome.ok === 'boolean'
  );
}

export function isStoredRun(value: unknown): value is Wire.TraceFetchResponse {
  return isRun(value) && isObject(value.trace) && each(value.trace.steps, 'id');
}
