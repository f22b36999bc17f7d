import type { Mode } from '../../protocol/constants.ts';
import type { JsonObject } from '../../protocol/json.ts';
import type { Evidence } from '../building/scene.ts';
import type { DrawerName } from '../state/view.ts';
import type { Trial } from './trial.ts';

/** A goal is met, still open, or was tried and missed for a reason. In all texts here, backticks mark code. */
export type Verdict = { readonly state: 'met' | 'open' } | { readonly state: 'missed'; readonly why: string };

export const MET: Verdict = { state: 'met' };
export const OPEN: Verdict = { state: 'open' };

export function missed(why: string): Verdict {
  return { state: 'missed', why };
}

/** What a mission is judged on: the Session, and how each deployed automation behaved when it was tried. */
export interface Findings extends Evidence {
  readonly trials: ReadonlyMap<string, Trial>;
}

/** A part of the screen that a goal sends one to. */
export type Place = DrawerName | 'controls';

export interface Goal {
  readonly text: string;
  readonly place?: Place;
  judge(findings: Findings): Verdict;
}

/** A flow to put in the editor, with how to run it. */
export interface Sheet {
  readonly flow: JsonObject;
  readonly input?: JsonObject;
  readonly mode?: Mode;
  readonly testRun?: boolean;
}

/** A guided task. It begins on a freshly booted building. */
export interface Mission {
  /** Stored with the progress, so it never changes. */
  readonly id: string;
  readonly title: string;
  /** The part of Pilotage that it teaches. */
  readonly subject: string;
  readonly brief: string;
  readonly start: Sheet;
  readonly goals: readonly Goal[];
  /** Whether its goals need the deployed automations to be tried. */
  readonly needsTrials?: boolean;
  /** From a nudge to nearly the answer. */
  readonly hints: readonly string[];
  readonly solution: readonly { readonly text: string; readonly sheet?: Sheet }[];
  /** One sentence on what was learnt, and the id of the requirement behind it. */
  readonly lesson: string;
  readonly rule: string;
}
