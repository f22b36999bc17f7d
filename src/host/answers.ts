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
export function readReply<Value>(reply: Reply, fits: Guard<Value>): Answer<Value> {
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
  const fault = fits.fault?.(value) ?? 'it must be an object';
  return {
    type: 'carrier-error',
    message: `The structuredContent of the answer does not have the shape that Pilotage requires: ${fault}.`,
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

/** Tells whether a value has a shape. `fault` names the member that is wrong. */
export type Guard<Value> = ((value: unknown) => value is Value) & { fault?(value: unknown): string | undefined };

type Outline = 'string' | 'boolean' | readonly [item: Outline] | { readonly [member: string]: Outline };

function outlineFault(value: unknown, outline: Outline, path: string): string | undefined {
  const wrong = (wanted: string): string => `${path || 'it'} must be ${wanted}${value === null ? ', not null' : ''}`;
  if (typeof outline === 'string') return typeof value === outline ? undefined : wrong(`a ${outline}`);
  const [item] = isArray(outline) ? Object.values(outline) : [];
  if (item ? !isArray(value) : !isObject(value)) return wrong(item ? 'an array' : 'an object');
  for (const key of Object.keys(item ? Object(value) : outline)) {
    const fault = outlineFault(Object(value)[key], item ?? Object(outline)[key], `${path}/${key}`);
    if (fault) return fault;
  }
  return undefined;
}

function guard<Value>(outline: Outline): Guard<Value> {
  const fault = (value: unknown): string | undefined => outlineFault(value, outline, '');
  return Object.assign((value: unknown): value is Value => fault(value) === undefined, { fault });
}

const WITH_ID = { id: 'string' } as const;
const RUN = { run_id: 'string', outcome: { ok: 'boolean' } } as const;

export const isManifest = guard<Wire.Manifest>({ pilotage: 'string', languages: [{ name: 'string', loop: {} }] });
export const isGuideIndex = guard<Wire.GuideIndexResult>({ guides: [WITH_ID] });
export const isGuideFetch = guard<Wire.GuideFetchResult>({ guide: { body: 'string' } });
export const isCatalogPage = guard<Wire.CatalogListResult>({ items: [WITH_ID] });
export const isCatalogEntry = guard<Wire.CatalogGetResult>({ entry: WITH_ID });
export const isCatalogChanges = guard<Wire.CatalogChangedResult>({ changes: [WITH_ID] });
export const isValidation = guard<Wire.ValidateResponse>({ valid: 'boolean', diagnostics: [{ code: 'string' }] });
export const isRun = guard<Wire.ExecuteResponse>(RUN);
export const isStoredRun = guard<Wire.TraceFetchResponse>({ ...RUN, trace: { steps: [WITH_ID] } });
