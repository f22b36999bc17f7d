import { MINUTES_A_DAY, parseTime } from '../../engines/harborview/grammar/time.ts';
import { isWorldAdvance, type DeviceState, type WorldStatus } from '../../engines/harborview/grammar/wire.ts';
import { canonicalJson, isObject } from '../../protocol/json.ts';
import type { TraceStep } from '../../protocol/wire.ts';
import type { ToolCall } from '../state/engine.ts';
import { resultOf, traceOf, type Run } from '../state/run.ts';
import { DOCK_OPENED, DOCK_SENSOR, HEAD_COUNT, METER, NOTIFIER, stateOf } from './devices.ts';

/** The building at one moment. A trace does not record the power, so a change leaves it unknown until it is read. */
export interface Moment extends Pick<WorldStatus, 'time' | 'occupancy' | 'devices'> {
  readonly power_kw?: number;
}

/** Applies trace entries to the building as it was before them. */
export function replay(before: Moment, entries: readonly TraceStep[]): Moment {
  return entries.reduce(applyEntry, before);
}

function applyEntry(moment: Moment, { calls, outcome, output }: TraceStep): Moment {
  const state = calls === undefined ? undefined : stateOf(moment, calls);
  if (calls === undefined || !state || !outcome.ok) return moment;
  if (calls === NOTIFIER) return withState(moment, calls, { sent_today: Number(state.sent_today) + 1 });
  if (!isState(output)) return moment;
  const next = withState(moment, calls, output);
  if (calls === METER) return { ...next, power_kw: Number(output.kw) };
  const drawsPower = 'brightness' in state || 'eco' in state;
  return drawsPower && canonicalJson(state) !== canonicalJson(output) ? { ...next, power_kw: undefined } : next;
}

/**
 * Gives the building as a Run found it. For a firing, that is partway through a `world_advance`: after what the
 * request itself did, and after the firings that came earlier.
 */
export function startOf(run: Run, runs: readonly Run[], calls: readonly ToolCall[]): Moment {
  const runId = resultOf(run)?.run_id;
  const cause = calls.find(({ result }) => isWorldAdvance(result) && result.fired.some((it) => it.run_id === runId));
  if (!cause || !isWorldAdvance(cause.result)) return run.before;
  const { remove_device, set_occupancy, minutes, fire_event } = cause.arguments;

  let moment: Moment = run.before;
  if (remove_device !== undefined) {
    moment = { ...moment, devices: moment.devices.filter(({ id }) => id !== remove_device), power_kw: undefined };
  }
  if (typeof set_occupancy === 'number') {
    moment = {
      ...withState(moment, HEAD_COUNT, { count: set_occupancy }),
      occupancy: set_occupancy,
      power_kw: undefined,
    };
  }

  const start = parseTime(run.before.time) ?? 0;
  const lastDay = typeof minutes === 'number' ? Math.floor((start + minutes) / MINUTES_A_DAY) : 0;
  const timesFired = new Map<string, number>();
  let today = 0;
  for (const { ref, run_id, time } of cause.result.fired) {
    const isScheduled = run.before.deployed_automations.some((it) => it.ref === ref && 'schedule' in it.trigger);
    const earlier = timesFired.get(ref) ?? 0;
    timesFired.set(ref, earlier + 1);
    // A schedule fires once a day, and not before tomorrow if its time had already come.
    const day = isScheduled ? earlier + Number(time <= run.before.time) : lastDay;
    if (day > today) moment = withState(moment, NOTIFIER, { sent_today: 0 });
    if (!isScheduled) moment = withState(moment, DOCK_SENSOR, { open: fire_event === DOCK_OPENED });
    today = day;
    moment = { ...moment, time };
    if (run_id === runId) break;
    moment = replay(moment, traceOf(runs.find((other) => resultOf(other)?.run_id === run_id))?.steps ?? []);
  }
  return moment;
}

function withState(moment: Moment, id: string, state: DeviceState): Moment {
  return { ...moment, devices: moment.devices.map((device) => (device.id === id ? { id, state } : device)) };
}

function isState(value: unknown): value is DeviceState {
  return isObject(value) && Object.values(value).every((member) => typeof member !== 'object');
}
