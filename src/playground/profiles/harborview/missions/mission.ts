import type { WorldStatus } from '../../../../engines/harborview/grammar/wire.ts';
import type { Run } from '../../../session/run.ts';
import type { SampleFlow } from '../steps.ts';
import type { AlarmTrial } from './trial.ts';

/** A goal is met, still open, or was tried and missed for a reason. In all texts here, backticks mark code. */
export type GoalStatus = { readonly state: 'met' | 'open' } | { readonly state: 'missed'; readonly why: string };

export const MET: GoalStatus = { state: 'met' };
export const OPEN: GoalStatus = { state: 'open' };

export function missed(why: string): GoalStatus {
  return { state: 'missed', why };
}

/** What a mission is judged on. All of it is true now. */
export interface Evidence {
  /** Here and in the Runs, the doings of examples, links and other missions are left out. */
  readonly world: WorldStatus;
  readonly runs: readonly Run[];
  /** How each deployed automation behaved when it was tried. */
  readonly trials: ReadonlyMap<string, AlarmTrial | undefined>;
  readonly hasReadCoreGuide: boolean;
  /** Whether the editor holds a flow of this mission, and that flow is valid. */
  readonly holdsValidFlow: boolean;
  readonly holdsStaleToken: boolean;
}

/** A part of the screen that a goal sends one to. */
export type ScreenPart = 'guides' | 'catalog' | 'controls';

export interface Goal {
  readonly text: string;
  readonly place?: ScreenPart;
  judge(evidence: Evidence): GoalStatus;
}

/** A guided task. It begins on a freshly booted building. */
export interface Mission {
  /** Stored with the progress, so it never changes. */
  readonly id: string;
  readonly title: string;
  /** The part of Pilotage that it teaches. */
  readonly subject: string;
  readonly brief: string;
  readonly start: SampleFlow;
  readonly goals: readonly Goal[];
  /** The doors that the task is to unlock. */
  readonly mayUnlock?: readonly string[];
  /** Whether its goals need the deployed automations to be tried. */
  readonly needsTrials?: boolean;
  /** From a nudge to nearly the answer. */
  readonly hints: readonly string[];
  readonly solution: readonly { readonly text: string; readonly sample?: SampleFlow }[];
  /** One sentence on what was learnt, and the id of the requirement behind it. */
  readonly lesson: string;
  readonly rule: string;
}
