// What the gate tells its page, and writes into its log. The playground reads it, so nothing here may need Node.
import type { ApprovalRequest } from '../host/gate.ts';
import type { JsonObject } from '../protocol/json.ts';
import type { ExecuteToolOutput, Manifest, ValidateResponse } from '../protocol/wire.ts';

/** How many of the agent's calls the gate and its page keep, and how much of them. The oldest go first. */
export const CALL_LIMITS = { calls: 1000, characters: 32_000_000, charactersEach: 2_000_000 } as const;

/** The method of the notification that holds an `AgentCall` in a wire log. It is written there, and never sent. */
export const CALL_NOTE = 'notifications/pilotage-gate/call';

/** One tool call of the agent, as far as it has come. */
export interface AgentCall {
  /** Counts from 1. */
  readonly number: number;
  readonly tool: string;
  readonly arguments: JsonObject;
  state: 'running' | 'asking' | 'answered' | 'cancelled';
  /** For an execute tool: what the Host's own validation gave. */
  validation?: ValidateResponse;
  /** For an execute tool: how the latest question to a person ended, and why if it was not by their answer. */
  approval?: { readonly approved: boolean; readonly reason?: string };
  /** For an execute tool: each request that the Host sent. */
  attempts?: { readonly request: JsonObject; response?: ExecuteToolOutput }[];
  /** What the agent was given: the `structuredContent`, or else the text. */
  answer?: { readonly isError: boolean; readonly value?: unknown; readonly text?: string };
  /** For a server that the playground can draw: its state after this call. */
  world?: unknown;
}

/** A risky Run that waits for an answer on the page. */
export interface PageQuestion {
  readonly id: string;
  readonly call: number;
  readonly request: ApprovalRequest;
  readonly afterDrift: boolean;
}

export interface GateStatus {
  /** Names the server, with nothing in it that could be a secret. */
  readonly server: string;
  readonly manifest?: Manifest;
  /** The argument that takes a program, by tool and then by Language. */
  readonly programArguments?: Record<string, Record<string, string>>;
  /** The state of the server when the gate last connected. */
  readonly world?: unknown;
  /** What is wrong with the server, or has happened to it. */
  readonly trouble?: string;
}

/** One event of the page's stream. Each replaces what was known of its subject. */
export type GateEvent =
  { readonly status: GateStatus } | { readonly call: AgentCall } | { readonly questions: readonly PageQuestion[] };

/** Where the page finds the gate, on its own origin. Both need the key as a bearer token. */
export const GATE_PATHS = { events: '/gate/events', answer: '/gate/answer' } as const;
