import { isObject } from '../../../../protocol/json.ts';
import { quote } from '../../../../protocol/suggest.ts';
import { TIME_PATTERN, TRIGGER_MEMBERS, type Trigger } from '../../grammar/index.ts';
import { child, ROOT } from '../places.ts';
import { list } from '../wording.ts';
import { respell } from './diagnostics.ts';
import { checkMembers, isAbsent } from './members.ts';
import type { Scope } from './scope.ts';
import { offerPadded } from './times.ts';

const AT = child(ROOT, 'trigger');

/** The two forms of a trigger, for hints. */
export const TRIGGER_FORMS = '{"event": "sensor.door_dock.opened"} or {"schedule": "22:00"}';

/** Reads a trigger. Every error in it is reported on the trigger as a whole. */
export function checkTrigger(source: unknown, scope: Scope): Trigger | undefined {
  if (isAbsent(source)) return undefined;
  if (isObject(source)) {
    const { event, schedule } = source;
    const trigger =
      (typeof event === 'string' && isAbsent(schedule) && checkEvent(event, scope)) ||
      (typeof schedule === 'string' && isAbsent(event) && checkSchedule(schedule, scope));
    if (trigger) {
      checkMembers(source, TRIGGER_MEMBERS, AT, scope);
      return trigger;
    }
  }
  const message = 'A trigger must be an object with exactly one of "event" and "schedule", as a string.';
  scope.diagnostics.error('bad_trigger', AT, message, `Write ${TRIGGER_FORMS}.`);
  return undefined;
}

function checkEvent(event: string, scope: Scope): Trigger {
  const device = scope.devices.find(({ events }) => events.some(({ name }) => name === event));
  if (device) {
    scope.usedDevices.add(device.id);
  } else {
    const known = scope.devices.flatMap(({ events }) => events.map(({ name }) => name));
    const message = `No device has the event ${quote(event)}. The events are: ${list(known)}.`;
    const otherwise = known.length > 0 ? `Use one of ${list(known)}.` : 'Use a schedule: {"schedule": "22:00"}.';
    scope.diagnostics.error('bad_trigger', AT, message, respell(event, known, '/trigger/event') ?? otherwise);
  }
  return { event };
}

function checkSchedule(schedule: string, scope: Scope): Trigger {
  if (!TIME_PATTERN.test(schedule)) {
    const hint =
      offerPadded(schedule, '/trigger/schedule') ?? 'Write a time from "00:00" to "23:59". It fires every day.';
    scope.diagnostics.error('bad_trigger', AT, `The schedule ${quote(schedule)} is not a time written HH:MM.`, hint);
  }
  return { schedule };
}
