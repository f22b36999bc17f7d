import { MINUTES_A_DAY, parseTime } from '../grammar/index.ts';
import type { Building } from './building.ts';

/** Moves the clock forward, stopping at each schedule that it passes to yield the ref of the automation due. */
export function* passMinutes(building: Building, minutes: number): Generator<string> {
  const due = new Map<number | undefined, string[]>();
  for (const { ref, trigger } of building.automations.values()) {
    const minute = 'schedule' in trigger ? parseTime(trigger.schedule) : undefined;
    due.set(minute, [...(due.get(minute) ?? []), ref]);
  }
  for (let passed = 0; passed < minutes; passed++) {
    building.minute = (building.minute + 1) % MINUTES_A_DAY;
    if (building.minute === 0) building.passMidnight();
    yield* due.get(building.minute) ?? [];
  }
}

/** Lets an event happen, then yields the ref of each automation that waits for it. */
export function* raiseEvent(building: Building, event: string): Generator<string> {
  building.applyEvent(event);
  for (const { ref, trigger } of [...building.automations.values()]) {
    if ('event' in trigger && trigger.event === event) yield ref;
  }
}
