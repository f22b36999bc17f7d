import { isObject, parseJson, type JsonObject } from '../../protocol/json.ts';

/** A message from the Client and the answer to it, as whole JSON-RPC messages. Either may be missing. */
export interface LoggedExchange {
  /** A string if what was sent is not a JSON object. Absent for a message that the Server sent unasked. */
  readonly request?: JsonObject | string;
  readonly response?: JsonObject;
  /** Tells Sessions apart where they interleave. Without it, each `initialize` opens the next Session. */
  readonly session?: string | number;
  /** Set on the exchanges of a second caller, who may see other entries and Runs. */
  readonly otherCaller?: boolean;
  /** Set where a saved log mixes several clients, and does not say whose this exchange is. */
  readonly isMixed?: boolean;
  /** Set on a request that a tester wrote, perhaps badly on purpose. The rules for Clients pass over it. */
  readonly byTester?: boolean;
}

/** Exchanges in the order of their requests. A log may start midway, have gaps and hold junk. */
export type WireLog = readonly LoggedExchange[];

/** Reads one line of a log. What is not a JSON object stays text. */
export function parseMessage(text: string): JsonObject | string {
  const message = parseJson(text);
  return isObject(message) ? message : text;
}
