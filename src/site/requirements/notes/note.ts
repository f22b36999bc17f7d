import type { ByRule } from '../../../conformance/rules/method.ts';
import type { Premise } from '../browser/comparison.ts';

/** Where the answer of a tool is, in a JSON-RPC response. */
export const BODY = '/result/structuredContent';

/** An invented case that keeps a rule, and one that breaks it. A plain permission cannot be broken. */
export interface Illustration {
  readonly kept: string;
  readonly broken?: string;
}

/** What the page of a rule says beside the rule itself. */
export interface Note {
  /** One short sentence, which says "should" or "may" where the rule does. */
  readonly title: string;
  /** Why the rule matters, with one concrete case. An attested rule may say that in its illustration instead. */
  readonly reason?: string;
  /** Invented cases for the clauses and edges that the comparison does not show: what happens, and what the rule asks then. */
  readonly cases?: readonly (readonly [situation: string, ruling: string])[];
  /** What a reader must know to follow the comparison, and cannot see in its messages. */
  readonly scene?: string;
  /** What a reader must see to follow the fault, although the checker does not point at it. */
  readonly premises?: readonly Premise[];
  /** What an attested rule shows in place of a comparison. */
  readonly illustration?: Illustration;
}

export type Notes = ByRule<Note>;
