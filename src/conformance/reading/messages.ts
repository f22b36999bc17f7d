import { EXTENSION_KEY } from '../../protocol/constants.ts';
import { isObject } from '../../protocol/json.ts';
import type { WireLog } from '../rules/log.ts';
import { LoggedValue } from './field.ts';

const MCP_META = 'io.modelcontextprotocol/';

/** One Session or, on the stateless revision, the requests of one Client. */
export interface LoggedSession {
  /** What the Server calls itself. Sessions of one Server share what is known about it. */
  server: string;
  /** Whether the Client declared the extension, if the log shows that. */
  declares?: boolean;
}

/** How a request was answered (II 8). `bare` is a result without `structuredContent`. */
export type Channel = 'unanswered' | 'carrier' | 'request-error' | 'answer' | 'bare';

/** One exchange, as far as MCP alone explains it. */
export interface LoggedMessage {
  readonly index: number;
  readonly session: LoggedSession;
  readonly otherCaller: boolean;
  readonly byTester: boolean;
  readonly isStateless: boolean;
  /** The log holds this Session from its handshake up to here. */
  readonly isWhole: boolean;
  /** The request ids skip just before it, so the log has lost something. */
  readonly followsGap: boolean;
  readonly method?: string;
  /** The name of the tool, for `tools/call`. */
  readonly tool?: string;
  readonly channel: Channel;
  readonly request: LoggedValue;
  readonly response: LoggedValue;
  readonly args: LoggedValue;
  readonly result: LoggedValue;
  /** The `structuredContent` of the result. */
  readonly body: LoggedValue;
}

function channelOf(response: LoggedValue, result: LoggedValue, body: LoggedValue): Channel {
  if (response.at('error').exists) return 'carrier';
  const isInterim = (result.at('resultType').value ?? 'complete') !== 'complete' || result.at('task').exists;
  if (!result.exists || isInterim) return 'unanswered';
  const isVerdict = body.at('valid').exists || body.at('outcome').exists;
  const isRefusal = isObject(body.at('error').value) || (result.at('isError').value === true && !isVerdict);
  if (isRefusal) return 'request-error';
  return isObject(body.value) ? 'answer' : 'bare';
}

/** Sorts the exchanges of a log into Sessions. */
export function readMessages(log: WireLog): LoggedMessage[] {
  const open = new Map<unknown, { session: LoggedSession; isWhole: boolean; lastId?: number }>();
  return log.map((exchange, index) => {
    const request = new LoggedValue(exchange.request, { exchange: index, side: 'request' });
    const response = new LoggedValue(exchange.response, { exchange: index, side: 'response' });
    const [params, result] = [request.at('params'), response.at('result')];
    const method = request.at('method').text;
    const isHandshake = method === 'initialize';

    let state = open.get(exchange.session);
    const serverInfo = isHandshake ? result.at('serverInfo') : result.at('_meta', `${MCP_META}serverInfo`);
    const server = serverInfo.at('name').text;
    const isOtherServer = server !== undefined && state?.session.server !== '' && state?.session.server !== server;
    if (!state || isHandshake || isOtherServer) {
      open.set(exchange.session, (state = { session: { server: '' }, isWhole: isHandshake }));
    }
    const { session } = state;
    session.server = server ?? session.server;
    const capabilities = isHandshake ? params.at('capabilities') : params.at('_meta', `${MCP_META}clientCapabilities`);
    if (capabilities.exists) session.declares = capabilities.at('extensions', EXTENSION_KEY).exists;

    const id = method === undefined ? undefined : request.at('id').value;
    const followsGap = typeof id === 'number' && state.lastId !== undefined && id !== state.lastId + 1;
    if (typeof id === 'number') state.lastId = id;
    if (followsGap) state.isWhole = false;

    const body = result.at('structuredContent');
    return {
      index,
      session,
      otherCaller: exchange.otherCaller ?? false,
      byTester: exchange.byTester ?? false,
      isStateless: params.at('_meta', `${MCP_META}protocolVersion`).exists && result.at('resultType').exists,
      isWhole: state.isWhole,
      followsGap,
      method,
      tool: method === 'tools/call' ? params.at('name').text : undefined,
      channel: channelOf(response, result, body),
      request,
      response,
      args: params.at('arguments'),
      result,
      body,
    };
  });
}

/** Tells a request of the stateless revision that lacks a part of its envelope. */
export function hasBrokenEnvelope({ request }: LoggedMessage): boolean {
  const meta = request.at('params', '_meta');
  const isHalfStateless =
    meta.at(`${MCP_META}protocolVersion`).exists !== meta.at(`${MCP_META}clientCapabilities`).exists;
  return isHalfStateless || request.at('jsonrpc').value !== '2.0';
}

/** Groups things by a key, keeping their order. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/**
 * Makes a function that finds what held at the time of a message: the last thing learnt before it in its Session, or
 * else the first after it, or else the like from another Session of the same Server.
 */
export function nearestOf<Known extends { readonly from: LoggedMessage }>(
  all: readonly Known[],
): (to: LoggedMessage) => Known | undefined {
  const likeness = (it: LoggedMessage): string => `${it.otherCaller} ${it.isStateless} ${it.session.server}`;
  const bySession = groupBy(all, ({ from }) => from.session);
  const byLikeness = groupBy(all, ({ from }) => likeness(from));
  return (to) => {
    const known = bySession.get(to.session) ?? byLikeness.get(likeness(to)) ?? [];
    // They are in the order of the log, so the last one up to the message is found by halving.
    let [low, high] = [0, known.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((known[middle]?.from.index ?? Infinity) <= to.index) low = middle;
      else high = middle - 1;
    }
    return known[low];
  };
}
