import { canonicalJson, isObject } from '../../../../protocol/json.ts';
import type { TraceStep } from '../../../../protocol/wire.ts';
import { hasStarted, isTestRun, traceOf, type Run } from '../../../session/run.ts';
import type { ObservedBuilding } from './building.ts';
import { METER, NOTIFIER } from './devices.ts';
import { momentBefore, replay, type Moment } from './replay.ts';

/** A message to facilities. A `summary` trace leaves a long text out, and level `none` every text. */
export interface FacilitiesMessage {
  /** The number of the Run that sent it. */
  readonly run: number;
  readonly time: string;
  readonly text?: string;
  readonly isRehearsed: boolean;
}

/** What the floor plan shows: the present, or the building just after one entry of a trace. */
export interface Picture {
  readonly tense: 'now' | 'past' | 'rehearsal';
  readonly moment: Moment;
  /** Oldest first. */
  readonly messages: readonly FacilitiesMessage[];
  /** The id of that trace entry. */
  readonly after?: string;
}

/** Works out what to draw, given the Run on show and the cursor in its trace. */
export function sceneOf(building: ObservedBuilding, shown: Run | undefined, cursor: number | undefined): Picture {
  // The trace of the Run on show may have been fetched again, with more in it.
  const known = shown && isReal(shown) && traceOf(shown) ? messagesIn(shown) : [];
  const messages = building.messages.value.map((message) => {
    const fuller = message.run === shown?.number ? known.shift() : undefined;
    return fuller?.text === undefined ? message : fuller;
  });
  const entries = cursor === undefined ? [] : (traceOf(shown)?.steps.slice(0, cursor + 1) ?? []);
  if (!shown || entries.length === 0) return { tense: 'now', moment: building.world.value, messages };

  // A replayed result tells of the Run that first gave it.
  const number = shown.replayOf ?? shown.number;
  return {
    tense: isTestRun(shown) ? 'rehearsal' : 'past',
    moment: replay(momentBefore(shown), entries),
    messages: [...messages.filter(({ run }) => run < number), ...messagesIn(shown, entries)],
    after: entries.at(-1)?.id,
  };
}

/** Tells a Run that acted on the real building from a test run and from the replay of an earlier result. */
export function isReal(run: Run): boolean {
  return !isTestRun(run) && run.replayOf === undefined;
}

/** Tells whether a Run left any device otherwise than it found it. `now` stands in for a trace that it lacks. */
export function changesBuilding(run: Run, now: Moment): boolean {
  if (!hasStarted(run) || !isReal(run)) return false;
  const [before, trace] = [momentBefore(run), traceOf(run)];
  // The meter only follows the other devices.
  const states = ({ devices }: Moment): unknown => canonicalJson(devices.filter(({ id }) => id !== METER));
  return states(before) !== states(trace ? replay(before, trace.steps) : now);
}

/** Picks the trace entries that called a device and succeeded. */
export function callsTo(id: string, entries: readonly TraceStep[] = []): TraceStep[] {
  return entries.filter(({ calls, outcome }) => calls === id && outcome.ok);
}

/** Gives the building's clock during a Run. */
export function timeOf(run: Run): string {
  return momentBefore(run).time;
}

export function messagesIn(
  run: Run,
  entries: readonly TraceStep[] | undefined = traceOf(run)?.steps,
): FacilitiesMessage[] {
  return callsTo(NOTIFIER, entries).map(({ output }) => ({
    run: run.number,
    time: timeOf(run),
    text: isObject(output) ? String(output.message) : undefined,
    isRehearsed: isTestRun(run),
  }));
}
