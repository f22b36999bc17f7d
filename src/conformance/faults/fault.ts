import type { JsonObject } from '../../protocol/json.ts';
import type { BuiltInServer } from '../bindings/built-in.ts';
import type { HostOutput, Turn } from '../judging/stage.ts';
import type { WireLog } from '../rules/log.ts';
import type { RuleVerdict } from '../rules/verdict.ts';
import type { ScenarioCall, SceneName } from './scenes.ts';
import type { SmallHost } from './small-host.ts';

/**
 * One edit to a message. A path is a JSON Pointer, in which `*` stands for every item or member, `-` for the end of an
 * array, and `name=value` for the items that have that member. It starts at the arguments of a tool call or at the
 * `structuredContent` of its result; for other methods, at `params` or `result`. With `^` in front, it starts at the
 * whole JSON-RPC message.
 */
export type MessageEdit =
  | { readonly set: string; readonly to: unknown }
  | { readonly remove: string }
  | { readonly copy: string; readonly to: string }
  | { readonly move: string; readonly to: string }
  /** Replaces every occurrence of `text` in the string at the path. */
  | { readonly within: string; readonly text: string; readonly to: string }
  /** What no path can say. It gets what a path starts at, and the whole message. */
  | ((body: unknown, message: JsonObject) => unknown);

/** What goes wrong in some of the exchanges of a Session. */
export interface Change {
  /** An operation (`discover`, `learn`, `lookup`, `validate`, `execute`, `trace`), a tool, a method, or `junk`. */
  readonly on: string;
  /** Only requests that have these values at these paths. `ANY` asks for a value, and `undefined` for none. */
  readonly when?: Readonly<Record<string, unknown>>;
  /** Only the nth request that matches, counted from 1. */
  readonly nth?: number;
  /** The Server acts as if the request had been edited so. The log shows the request as it was sent. */
  readonly hears?: readonly MessageEdit[];
  /** The Server first makes this call of its own, which the log does not show. */
  readonly alsoCalls?: { readonly name: string; readonly arguments: object };
  /** The Server first acts on the request as edited so, and keeps that answer to itself. */
  readonly actsFirst?: readonly MessageEdit[];
  /** The Server gives the answer that it gave to the first request that matched. */
  readonly repeats?: true;
  /** The Server's answer is edited so. */
  readonly answers?: readonly MessageEdit[];
}

/** In `when`: any value at all. */
export const ANY = '<any>';

/** A small, believable way to break one rule. */
export interface Fault {
  /** One sentence, with the party as its subject: "The Server calls a program valid although it has an error." */
  readonly story: string;
  readonly changes: readonly Change[];
}

/** A fault that shows in a wire log, with the scene in which to see it. */
export interface LogFault extends Fault {
  readonly scene: SceneName;
  /** A fault of the Client: it sends some requests edited, or not at all. */
  readonly slip?: Pick<Change, 'on' | 'when'> & { readonly sends: readonly MessageEdit[] | 'nothing' };
  /** A fault of the Client: it goes on where the scene ends. */
  readonly goesOn?: ScenarioCall;
}

/** A fault that a probe catches, on the built-in server that can show it. */
export interface ProbeFault extends Fault {
  readonly server: BuiltInServer;
}

/** A fault of a Host: the small Host with one of its steps replaced. No message is edited. */
export interface HostFault extends Pick<Fault, 'story'> {
  readonly Host: typeof SmallHost;
}

/** What passed between two parties, and what the check of one rule made of it. The marks point into this log. */
export interface JudgedLog {
  readonly log: WireLog;
  readonly verdict: RuleVerdict;
  readonly told?: readonly HostOutput[];
  readonly turns?: readonly Turn[];
}

/** One rule, kept and then broken. The two logs should differ only through the fault. */
export interface Demonstration {
  /** Who was tried, such as "Harborview" or "Pilotage Host". */
  readonly subject: string;
  readonly story: string;
  /** What in the logs the harness edited or scripted, and so is not a party's own behaviour. */
  readonly staging?: string;
  readonly kept: JudgedLog;
  readonly broken: JudgedLog;
}
