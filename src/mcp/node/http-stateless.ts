import type { IncomingMessage, ServerResponse } from 'node:http';
import type { RequestId } from '@modelcontextprotocol/sdk/types.js';
import { isObject } from '../../protocol/json.ts';
import type { Caller, ServerDefinition } from '../../server/language.ts';
import type { StatelessOptions } from '../../server/options.ts';
import { NO_ROOM, openStateless } from '../../server/stateless.ts';
import { parseMessage } from '../client/carrier.ts';
import { isEventStream } from '../client/http-reply.ts';
import { CARRIER_CODES } from '../revisions.ts';
import { answerStateless } from '../server/stateless.ts';
import { headersOf, refuse, whenLeft, type HttpReply } from './http-reply.ts';

/** A request that has been read, and whose caller is known. */
interface Admitted {
  readonly request: IncomingMessage;
  readonly response: ServerResponse;
  readonly message: object;
  readonly id: RequestId | undefined;
  readonly caller: Caller;
}

/** The half of an endpoint that serves MCP 2026-07-28. */
export interface StatelessEndpoint {
  answer(admitted: Admitted): Promise<HttpReply>;
  close(): void;
}

export function statelessEndpoint(definition: ServerDefinition, options: StatelessOptions): StatelessEndpoint {
  const callers = openStateless(definition, options);
  return {
    async answer({ request, response, message, id, caller }) {
      const state = callers.serve(caller);
      if (!state) return refuse(503, NO_ROOM, id);
      // The body has been read as JSON whatever its type, as in a Session.
      const headers = headersOf(request, /^mcp-/);
      headers.set('content-type', 'application/json');
      const asked = new Request('http://localhost/', { method: 'POST', headers, signal: whenLeft(response) });
      const reply = await answerStateless(definition, state, asked, message);
      if (reply.body && isEventStream(reply)) return { status: reply.status, events: reply.body };
      const body = parseMessage(await reply.text());
      // The SDK gives 404 only for a method that no handler has seen.
      const isUnknown = isObject(body?.error) && body.error.code === CARRIER_CODES.noSuchMethod;
      return { status: isUnknown ? 404 : reply.status, body: body && { ...body, id } };
    },
    close: () => callers.close(),
  };
}
