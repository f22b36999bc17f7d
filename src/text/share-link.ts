import { deflateSync, Inflate } from 'fflate';
import { MODES, TRACE_LEVELS, type Mode, type TraceLevel } from '../protocol/constants.ts';
import { isArray, isObject, isOneOf, parseJson, utf8Size, type JsonObject } from '../protocol/json.ts';
import { lostNumberFault, parseRequest } from '../protocol/numbers.ts';
import { quote, quoteAll } from '../protocol/suggest.ts';
import { withCommas } from '../protocol/wording.ts';
import { MAX_TEXT_BYTES } from './text.ts';

/** Chat programs cut or refuse messages from about this many characters. */
const CHAT_LINK_LENGTH = 2000;

/** The server of a link, draft or file that names none. */
export const DEFAULT_SERVER = 'harborview';

/** The arguments of an execute call that are set by hand, in their wire names (III 4.4). */
export interface OptionArguments {
  test_run?: boolean;
  trace_level?: TraceLevel;
  store?: boolean;
  idempotency_key?: string;
  /** A catalog token to send in place of the one that validation has just given. */
  expected_catalog_version?: string;
}

export interface ToolCall {
  tool: string;
  arguments: JsonObject;
}

/** What a link carries. `flow`, `input` and `context` are texts, exactly as typed. */
export interface Shared {
  server?: string;
  /** An address to fill in. Nothing connects to it until the reader says so. */
  endpoint?: string;
  language?: string;
  /** The program, in any Language. */
  flow?: string;
  input?: string;
  context?: string;
  mode?: Mode;
  options?: OptionArguments;
  /** The calls that came before. The first press of Run makes them. */
  calls?: ToolCall[];
  /** The call that a page showed. Run makes it in place of the ordinary Run, until the work is edited. */
  call?: ToolCall;
}

/** What the fragment of a playground address says. A link of the kind `server` has no program. */
export type Link =
  | { kind: 'none' }
  | ({ kind: 'example'; name: string } & Shared)
  | ({ kind: 'flow'; flow: string } & Shared)
  | ({ kind: 'server' } & Shared)
  | { kind: 'damaged' | 'too-large'; message: string };

class BadLink extends Error {
  readonly kind: 'damaged' | 'too-large';

  constructor(kind: BadLink['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

const damaged = (what: string): BadLink =>
  new BadLink(
    'damaged',
    `The ${what} in this link is cut short or damaged. Ask for the whole link, or for the program as a file.`,
  );

/** DEFLATE expands at most 1,032-fold, so a slice of this size overshoots the limit by at most a quarter. */
const SLICE_BYTES = 256;

function pack(text: string): string {
  const bytes = deflateSync(new TextEncoder().encode(text), { level: 9 });
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function unpack(packed: string, what: string): string {
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  let text = '';
  let size = 0;
  try {
    const binary = atob(packed.replaceAll('-', '+').replaceAll('_', '/'));
    const bytes = Uint8Array.from(binary, (character) => character.charCodeAt(0));
    if (bytes.length === 0) throw new RangeError('no data');
    const inflate = new Inflate((chunk, final) => {
      size += chunk.length;
      text += decoder.decode(chunk, { stream: !final });
    });
    for (let at = 0; at < bytes.length && size <= MAX_TEXT_BYTES; at += SLICE_BYTES) {
      inflate.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
    }
  } catch {
    throw damaged(what);
  }
  if (size <= MAX_TEXT_BYTES) return text;
  throw new BadLink('too-large', `The ${what} in this link is too large: it unpacks to more than 1 MiB.`);
}

/** Picks the options out of the arguments of an execute call, or out of a stored record. */
export function runOptionsOf(args: JsonObject): OptionArguments {
  const { test_run, trace_level, store, idempotency_key, expected_catalog_version } = args;
  return {
    ...(test_run === true && { test_run }),
    ...(isOneOf(TRACE_LEVELS, trace_level) && { trace_level }),
    ...(typeof store === 'boolean' && { store }),
    ...(typeof idempotency_key === 'string' && idempotency_key !== '' && { idempotency_key }),
    ...(typeof expected_catalog_version === 'string' && { expected_catalog_version }),
  };
}

/** Writes the fragment, with its `#`, that opens some work. What is empty or at its default is left out. */
export function flowFragment(shared: Shared): string {
  const { server, endpoint, language, flow, input, context, mode, options = {}, calls = [], call } = shared;
  // The options come before the program, so that no cut can turn a test run into a real one.
  const parameters = {
    server: server === DEFAULT_SERVER ? undefined : server,
    endpoint,
    language,
    ...runOptionsOf({ ...options }),
    flow: flow === undefined ? undefined : pack(flow),
    input: input && pack(input),
    context: context && pack(context),
    mode: mode === 'immediate' ? undefined : mode,
    calls: calls.length > 0 ? pack(JSON.stringify(calls)) : undefined,
    call: call && pack(JSON.stringify(call)),
  };
  const written = Object.entries(parameters).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [`${name}=${encode(String(value))}`],
  );
  return `#${written.join('&')}`;
}

/** Percent-encodes a value, with the punctuation that a reader of links would take for the end of a sentence. */
function encode(value: string): string {
  const encoded = new URLSearchParams({ v: value }).toString().slice('v='.length);
  return encoded.replaceAll('+', '%20').replace(/\.$/, '%2E');
}

/** Writes the fragment, with its `#`, that opens a built-in example. */
export function exampleFragment(name: string, server = DEFAULT_SERVER): string {
  return `#${server === DEFAULT_SERVER ? '' : `server=${encode(server)}&`}example=${encode(name)}`;
}

function toolCallOf(value: unknown): ToolCall {
  if (!isObject(value) || typeof value.tool !== 'string' || !isObject(value.arguments)) throw damaged('tool call');
  return { tool: value.tool, arguments: value.arguments };
}

function unpackJson(packed: string): unknown {
  const value = parseJson(unpack(packed, 'tool call'), parseRequest);
  if (value === undefined || lostNumberFault({ value })) throw damaged('tool call');
  return value;
}

function readShared(parameters: Record<string, string | undefined>): Shared {
  function oneOf<Member extends string>(name: string, set: readonly Member[]): Member | undefined {
    const value = parameters[name];
    if (value === undefined || isOneOf(set, value)) return value;
    const fault = `its ${name} is ${quote(value)}, and not one of ${quoteAll(set)}`;
    throw new BadLink('damaged', `This link is cut short or damaged: ${fault}.`);
  }
  const flag = (name: string): boolean | undefined =>
    name in parameters ? oneOf(name, ['true', 'false']) === 'true' : undefined;
  const text = (name: string): string | undefined =>
    parameters[name] === undefined ? undefined : unpack(parameters[name], name);

  const options = runOptionsOf({
    ...parameters,
    test_run: flag('test_run'),
    trace_level: oneOf('trace_level', TRACE_LEVELS),
    store: flag('store'),
  });
  const calls = parameters.calls === undefined ? undefined : unpackJson(parameters.calls);
  if (calls !== undefined && !isArray(calls)) throw damaged('tool call');
  return {
    server: parameters.server,
    endpoint: parameters.endpoint,
    language: parameters.language,
    flow: text('flow'),
    input: text('input'),
    context: text('context'),
    mode: oneOf('mode', MODES),
    options: Object.keys(options).length > 0 ? options : undefined,
    calls: calls?.map(toolCallOf),
    call: parameters.call === undefined ? undefined : toolCallOf(unpackJson(parameters.call)),
  };
}

/** Reads a fragment, with or without its `#`. Parameters that it does not know are ignored. */
export function readFragment(fragment: string): Link {
  // A link in a sentence often takes the full stop or the bracket with it; a "+" is base64, and no space.
  const bare = fragment.replace(/^#/, '').replace(/[.,;!)\]>]{1,3}$/, '');
  const parameters = Object.fromEntries(new URLSearchParams(bare.replaceAll('+', '%2B').replaceAll('&amp;', '&')));
  try {
    const shared = readShared(parameters);
    const { flow, server, endpoint, calls, call } = shared;
    if (flow !== undefined) return { kind: 'flow', ...shared, flow };
    if (parameters.example !== undefined) return { kind: 'example', name: parameters.example, ...shared };
    return (server ?? endpoint ?? calls ?? call) === undefined ? { kind: 'none' } : { kind: 'server', ...shared };
  } catch (error) {
    if (error instanceof BadLink) return { kind: error.kind, message: error.message };
    throw error;
  }
}

/** A link to pass on, and why it may not arrive whole. Work that no link could open gets only the warning. */
export interface ShareLink {
  link?: string;
  warning?: string;
}

/** Makes the link that opens some work in the playground at an address. */
export function shareLink(address: string, shared: Shared): ShareLink {
  const advice = 'Download the program from Drafts, and send the file instead.';
  if ([shared.flow, shared.input, shared.context].some((text = '') => utf8Size(text) > MAX_TEXT_BYTES)) {
    return { warning: `A link holds at most 1 MiB. ${advice}` };
  }
  const link = address + flowFragment(shared);
  if (link.length <= CHAT_LINK_LENGTH) return { link };
  const length = withCommas(link.length);
  return { link, warning: `At ${length} characters this link is too long for some chat programs. ${advice}` };
}
