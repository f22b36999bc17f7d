import type { WorldStatus } from '../../engines/harborview/grammar/wire.ts';
import { isObject } from '../../protocol/json.ts';
import type { TraceStep } from '../../protocol/wire.ts';
import type { ToolCall } from '../state/engine.ts';
import type { Playground } from '../state/playground.ts';
import { resultOf, traceOf, type Run } from '../state/run.ts';
import { NOTIFIER } from './devices.ts';
import { replay, startOf, type Moment } from './replay.ts';

/** All that tool calls have told the page in one Session. */
export interface Evidence {
  readonly world: WorldStatus;
  readonly runs: readonly Run[];
  readonly calls: readonly ToolCall[];
}

/** A message to facilities. A `summary` trace leaves a long text out. */
export interface Message {
  readonly time: string;
  readonly text: string | undefined;
  readonly isRehearsed: boolean;
}

/** What the floor plan shows: the present, or the building just after one entry of a trace. */
export interface Scene {
  readonly tense: 'now' | 'past' | 'rehearsal';
  readonly moment: Moment;
  /** Oldest first. */
  readonly messages: readonly Message[];
  /** The id of that trace entry. */
  readonly after?: string;
}

/** Gathers the evidence. A computed signal that calls this follows it. */
export function evidenceOf({ server, history, engine }: Playground): Evidence {
  return {
    world: server.world.value,
    runs: history.runs.value,
    // Every keystroke adds a call, so only those who look at the calls follow them.
    get calls() {
      return engine.calls.value;
    },
  };
}

/** Works out what to draw, given the Run on show and the cursor in its trace. */
export function sceneOf(evidence: Evidence, shown: Run | undefined, cursor: number | undefined): Scene {
  const { world, runs } = evidence;
  const entries = cursor === undefined ? [] : (traceOf(shown)?.steps.slice(0, cursor + 1) ?? []);
  if (!shown || entries.length === 0) return { tense: 'now', moment: world, messages: realMessages(runs) };

  // A replayed result tells of the Run that first gave it.
  const run = runs.find(({ number }) => number === shown.replayOf) ?? shown;
  return {
    tense: run.testRun ? 'rehearsal' : 'past',
    moment: replay(startOf(run, runs, evidence.calls), entries),
    messages: [...realMessages(runs.filter(({ number }) => number < run.number)), ...messagesIn(run, entries)],
    after: entries.at(-1)?.id,
  };
}

/** Tells a Run that acted on the real building from a test run and from the replay of an earlier result. */
export function isReal(run: Run): boolean {
  return !run.testRun && run.replayOf === undefined;
}

/** Picks the trace entries that called a device and succeeded. */
export function callsTo(id: string, entries: readonly TraceStep[] = []): TraceStep[] {
  return entries.filter(({ calls, outcome }) => calls === id && outcome.ok);
}

/** Gives the building's clock during a Run. A firing brings its own. */
export function timeOf(run: Run): string {
  const result = resultOf(run);
  return result && 'time' in result ? String(result.time) : run.before.time;
}

function realMessages(runs: readonly Run[]): Message[] {
  return runs.filter(isReal).flatMap((run) => messagesIn(run, traceOf(run)?.steps));
}

function messagesIn(run: Run, entries: readonly TraceStep[] | undefined): Message[] {
  return callsTo(NOTIFIER, entries).map(({ output }) => ({
    time: timeOf(run),
    text: isObject(output) ? String(output.message) : undefined,
    isRehearsed: run.testRun,
  }));
}
