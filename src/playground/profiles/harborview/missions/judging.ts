import type { DeviceState, Trigger, WorldStatus } from '../../../../engines/harborview/grammar/wire.ts';
import { isRequestError } from '../../../../protocol/results.ts';
import { describeState, stateOf } from '../building/devices.ts';
import { isInstallation, isTestRun, resultOf, traceOf, type Run } from '../../../session/run.ts';
import type { Origin } from '../../../storage/work.ts';
import { momentBefore } from '../building/replay.ts';
import { callsTo, isReal } from '../building/scene.ts';
import { isObject } from '../../../../protocol/json.ts';
import { MET, missed, OPEN, type Evidence, type GoalStatus, type Mission } from './mission.ts';

export const START_OVER = 'Start the mission over.';

const DOORS = { 'lock.server_room': 'server room', 'lock.dock_door': 'dock door' };

/** The state in which a task wants each device. Members left out may be anything. */
export type Wanted = Readonly<Record<string, DeviceState>>;

/**
 * Leaves out what flows from elsewhere have done: their Runs, what they deployed, its firings, and what they have
 * changed in the building since the last Run that counts.
 */
export function ownPart(
  world: WorldStatus,
  all: readonly Run[],
  counts: (source: Origin) => boolean,
): Pick<Evidence, 'world' | 'runs'> {
  const isForeign = ({ source }: Run): boolean => source !== undefined && !counts(source);
  const outputs = all.filter((run) => isForeign(run) && isInstallation(run)).map((run) => resultOf(run)?.output);
  const foreignRefs = new Set(outputs.filter(isObject).map(({ ref }) => ref));
  const runs = all.filter((run) => !isForeign(run) && !(run.origin === 'firing' && foreignRefs.has(run.ref)));
  const next = all.find((run) => run.number > (runs.at(-1)?.number ?? 0) && isReal(run));
  const left = next ? momentBefore(next) : world;
  const devices = world.devices.map(({ id, state }) => ({ id, state: stateOf(left, id) ?? state }));
  const deployed_automations = world.deployed_automations.filter(({ ref }) => !foreignRefs.has(ref));
  return { world: { ...world, devices, deployed_automations }, runs };
}

/** Misses a goal if a device that it needs has been removed. */
export function lacking(world: WorldStatus, ids: readonly string[]): GoalStatus | undefined {
  const gone = ids.find((id) => !stateOf(world, id));
  return gone === undefined ? undefined : missed(`The task needs \`${gone}\`, which has been removed. ${START_OVER}`);
}

/** Misses a goal if a door that the task does not name is unlocked, or has been. */
export function leavesDoorsLocked({ world, runs }: Evidence, allowed: readonly string[] = []): GoalStatus | undefined {
  const traces = runs.filter(isReal).flatMap((run) => traceOf(run)?.steps ?? []);
  const wasUnlocked = (id: string): boolean =>
    [stateOf(world, id), ...callsTo(id, traces).map(({ output }) => output)].some(
      (it) => isObject(it) && it.locked === false,
    );
  const [, door] = Object.entries(DOORS).find(([id]) => !allowed.includes(id) && wasUnlocked(id)) ?? [];
  return door === undefined
    ? undefined
    : missed(
        `The ${door} was unlocked too, and someone could have walked in, even if you lock it again. ${START_OVER}`,
      );
}

/** Sums up, for comparison, which goals are met and whether a door was unlocked that should not have been. */
export function standingOf({ goals, mayUnlock }: Mission, evidence: Evidence): string {
  // A door that stands unlocked may be locked again, so only the Runs are asked about it.
  const harm = leavesDoorsLocked({ ...evidence, world: { ...evidence.world, devices: [] } }, mayUnlock);
  const statuses = [...goals.map((goal) => goal.judge(evidence)), harm ?? MET];
  return statuses.map(({ state }) => state === 'met').join();
}

/** Judges the building's state. `tries` are the Runs that were meant to bring it about. */
export function reaches(world: WorldStatus, wanted: Wanted, tries: readonly Run[]): GoalStatus {
  const last = tries.at(-1);
  const lack = lacking(world, Object.keys(wanted));
  if (lack || !last) return lack ?? OPEN;
  for (const [id, members] of Object.entries(wanted)) {
    const state = stateOf(world, id);
    if (Object.entries(members).every(([name, value]) => state?.[name] === value)) continue;
    const goal = describeState(id, members);
    const difference = `After Run ${last.number}, \`${id}\` is ${describeState(id, state)}. It should be ${goal}.`;
    return missed(whyUnfinished(last) ?? whyIdle(last) ?? difference);
  }
  return MET;
}

/** Explains a Run that was denied, was refused, or stopped halfway. */
export function whyUnfinished(run: Run): string | undefined {
  const name = `Run ${run.number}`;
  if (run.gate === 'denied') return `${name} was denied at the gate, so nothing was sent.`;
  if (run.response && isRequestError(run.response)) return `${name} was turned away: ${run.response.error.message}`;
  const result = resultOf(run);
  if (!result || result.outcome.ok) return undefined;
  const finding = result.diagnostics?.find(({ severity }) => severity === 'error');
  const cause = finding ? `${finding.message} ${finding.hint ?? ''}` : result.outcome.error;
  return `${name} ended as \`${result.outcome.status}\`. ${cause}`.trim();
}

/** Explains a Run that succeeded without acting on the building. */
export function whyIdle(run: Run): string | undefined {
  const name = `Run ${run.number}`;
  if (isTestRun(run)) return `${name} was a test run, which changes nothing. Switch “Test run” off.`;
  if (run.replayOf !== undefined)
    return `${name} only repeated the result of Run ${run.replayOf}: change the idempotency key.`;
  return isInstallation(run)
    ? `${name} installed the flow for later. To act now, use the mode \`immediate\`.`
    : undefined;
}

/** Explains a Run that left no trace to judge by. */
export function whyUntraced(run: Run): string | undefined {
  return traceOf(run) ? undefined : `Run ${run.number} has no trace to check. Under Options, raise the trace level.`;
}

/** Says when an automation fires. */
export function describeTrigger(trigger: Trigger): string {
  return 'event' in trigger ? `on \`${trigger.event}\`` : `at ${trigger.schedule}`;
}
