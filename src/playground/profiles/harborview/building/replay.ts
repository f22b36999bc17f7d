import { MINUTES_A_DAY, parseTime } from '../../../../engines/harborview/grammar/time.ts';
import type { DeviceState, Firing, WorldStatus } from '../../../../engines/harborview/grammar/wire.ts';
import { canonicalJson, isArray, isObject, isOneOf, type JsonObject } from '../../../../protocol/json.ts';
import type { Trace, TraceStep } from '../../../../protocol/wire.ts';
import type { Run } from '../../../session/run.ts';
import { DOCK_OPENED, DOCK_SENSOR, HEAD_COUNT, kindOf, METER, NOTIFIER, stateOf } from './devices.ts';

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
  const drawsPower = isOneOf(['light', 'hvac'], kindOf(calls));
  return drawsPower && canonicalJson(state) !== canonicalJson(output) ? { ...next, power_kw: undefined } : next;
}

/** Gives the building as a Run found it. A test run may have been told another time or head count. */
export function momentBefore({ before, attempts }: Run): Moment {
  if (!isMoment(before)) throw new Error('This Run is not one of Harborview.');
  const { test_time, test_occupancy } = attempts.at(-1)?.request ?? {};
  const moment = typeof test_occupancy === 'number' ? withOccupancy(before, test_occupancy) : before;
  return typeof test_time === 'string' ? { ...moment, time: test_time } : moment;
}

/** Gives the building as each firing of one `world_advance` found it: after the request's own changes, and earlier firings. */
export function startsOfFirings(
  before: WorldStatus,
  { remove_device, set_occupancy, minutes, fire_event }: JsonObject,
  fired: readonly Firing[],
  traces: readonly (Trace | undefined)[],
): Moment[] {
  let moment: Moment = before;
  if (remove_device !== undefined) {
    moment = { ...moment, devices: moment.devices.filter(({ id }) => id !== remove_device), power_kw: undefined };
  }
  if (typeof set_occupancy === 'number') moment = withOccupancy(moment, set_occupancy);

  const start = parseTime(before.time) ?? 0;
  const lastDay = typeof minutes === 'number' ? Math.floor((start + minutes) / MINUTES_A_DAY) : 0;
  const timesFired = new Map<string, number>();
  let today = 0;
  return fired.map(({ ref, time }, index) => {
    const isScheduled = before.deployed_automations.some((it) => it.ref === ref && 'schedule' in it.trigger);
    const earlier = timesFired.get(ref) ?? 0;
    timesFired.set(ref, earlier + 1);
    // A schedule fires once a day, and not before tomorrow if its time had already come.
    const day = isScheduled ? earlier + Number(time <= before.time) : lastDay;
    if (day > today) moment = withState(moment, NOTIFIER, { sent_today: 0 });
    if (!isScheduled) moment = withState(moment, DOCK_SENSOR, { open: fire_event === DOCK_OPENED });
    today = day;
    const found = { ...moment, time };
    moment = replay(found, traces[index]?.steps ?? []);
    return found;
  });
}

function withOccupancy(moment: Moment, count: number): Moment {
  return { ...withState(moment, HEAD_COUNT, { count }), occupancy: count, power_kw: undefined };
}

function isMoment(value: unknown): value is Moment {
  return isObject(value) && isArray(value.devices);
}

function withState(moment: Moment, id: string, state: DeviceState): Moment {
  return { ...moment, devices: moment.devices.map((device) => (device.id === id ? { id, state } : device)) };
}

function isState(value: unknown): value is DeviceState {
  return isObject(value) && Object.values(value).every((member) => typeof member !== 'object');
}
