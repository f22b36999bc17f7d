import {
  httpCarrier,
  portCarrier,
  serveInMemory,
  WireError,
  type Carrier,
  type Era,
  type TextPort,
} from '../mcp/index.ts';
import { CLIENT_OPTIONS } from '../mcp/client/client.ts';
import type { JsonObject } from '../protocol/json.ts';
import { checkOptions, HEADERS, OBJECT, wholeNumber } from '../protocol/options.ts';
import type { Caller, ServerDefinition, SessionOptions } from '../server/index.ts';
import type { Binding } from './binding.ts';
import type { Trouble } from './report.ts';
import { secretsOf, shownPath } from './secrets.ts';

/** A server under test. The harness reaches it only through a transport, never at handler level (IV 4.3). */
export interface ServerTarget {
  readonly name: string;
  readonly binding?: Binding;
  /** Connects anew. Each connection becomes one Session. */
  connect(): Carrier;
  /** Connects as a second caller, who can see the binding's hidden entry. */
  connectAsOther?(): Carrier;
  /** The era of MCP to speak. The default is Sessions if the server has them, and the stateless revision if not. */
  readonly era?: Era;
  /** Set if the harness presents no credentials, so that the server has only Sessions to tell callers apart by. */
  readonly isAnonymous?: boolean;
  /** The only vectors to try on it, and the only rules to probe, by their ids. */
  readonly only?: readonly string[];
  /** Set if each Session is a process of its own, so that two callers may have nothing in common. */
  readonly hasProcessPerSession?: boolean;
  /** Lists what has gone wrong beneath the messages, such as a process that died. */
  troubles?(): readonly Trouble[];
  /** Texts that no report may show. */
  readonly secrets?: readonly string[];
}

/** A Host, as a Model meets it. The harness assumes nothing about the form of what it gives back. */
export interface ConnectedHost {
  dispatch(tool: string, args: JsonObject): Promise<unknown>;
  close(): Promise<void>;
}

/** A Host under test. */
export interface HostTarget {
  readonly name: string;
  /** Set if each connection is a process of its own. Several then run at once, and none meets two Servers. */
  readonly isProcess?: boolean;
  connect(port: TextPort, approve: (shown: unknown) => boolean): Promise<ConnectedHost>;
}

export interface EndpointOptions {
  readonly binding?: Binding;
  readonly headers?: Readonly<Record<string, string>>;
  /** How long to wait for each answer. The default is 10 seconds. */
  readonly timeoutMs?: number;
  /** The most that is read of one answer. The default is 64 MiB. */
  readonly replyBytes?: number;
  readonly era?: Era;
}

/** Makes a target of a Streamable HTTP endpoint. */
export function endpointTarget(endpoint: string | URL, options: EndpointOptions = {}): ServerTarget {
  const {
    binding,
    headers = {},
    timeoutMs,
    replyBytes,
    era,
  } = checkOptions('endpointTarget', options, {
    ...CLIENT_OPTIONS,
    binding: OBJECT,
    headers: HEADERS,
    replyBytes: wholeNumber(1),
  });
  const url = new URL(endpoint);
  const other = binding?.otherCaller;
  return {
    name: url.origin + shownPath(url),
    binding,
    era,
    connect: () => httpCarrier(url, { headers, timeoutMs, replyBytes }),
    ...(other && {
      connectAsOther: () => httpCarrier(url, { headers: { ...headers, ...other }, timeoutMs, replyBytes }),
    }),
    isAnonymous: Object.keys(headers).length === 0 && url.search === '',
    secrets: secretsOf(url, [...Object.entries(headers), ...Object.entries(other ?? {})]),
  };
}

/** Makes a target that is sent nothing more, and is not waited for, once a signal aborts. Its Sessions still close. */
export function stoppable(target: ServerTarget, signal: AbortSignal): ServerTarget {
  const stopped = new Promise<never>((_, reject) =>
    signal.addEventListener('abort', () => reject(new WireError('The run was stopped.'))),
  );
  stopped.catch(() => undefined);
  async function unlessStopped<Result>(send: () => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    return Promise.race([stopped, send()]);
  }
  const guard = (carrier: Carrier): Carrier => ({
    ...carrier,
    exchange: (text, request) => unlessStopped(() => carrier.exchange(text, request)),
    notify: (text) => unlessStopped(() => carrier.notify(text)),
  });
  const { connectAsOther } = target;
  return {
    ...target,
    connect: () => guard(target.connect()),
    ...(connectAsOther && { connectAsOther: () => guard(connectAsOther()) }),
  };
}

export interface DefinitionOptions extends SessionOptions {
  readonly binding?: Binding;
  readonly otherCaller?: Caller;
}

/** Makes a target of a server built on this package, served in this thread over a port of JSON text. */
export function definitionTarget(definition: ServerDefinition, options: DefinitionOptions = {}): ServerTarget {
  const { binding, otherCaller, ...session } = options;
  const connectAs = (caller?: Caller): Carrier => portCarrier(serveInMemory(definition, { ...session, caller }));
  return {
    name: definition.title ?? definition.name,
    binding,
    connect: () => connectAs(session.caller),
    isAnonymous: session.caller === undefined,
    ...(otherCaller && { connectAsOther: () => connectAs(otherCaller) }),
  };
}
