import type { Mission } from './mission.ts';
import type { Missions } from './missions.ts';
import { MISSIONS } from './tasks/index.ts';

/** Where someone stands in the missions, and which one to offer them. */
export interface Offer {
  readonly done: number;
  readonly total: number;
  /** It is absent when all are done. */
  readonly next?: { readonly mission: Mission; readonly number: number; readonly isUnderWay: boolean };
}

/** Offers the mission that is under way, or else the next one that is not done. */
export function offerOf(missions: Missions): Offer {
  const underWay = missions.isSolved.value ? undefined : missions.current.value;
  const mission = underWay ?? missions.next;
  return {
    done: MISSIONS.filter(({ id }) => missions.completed.value.includes(id)).length,
    total: MISSIONS.length,
    next: mission && { mission, number: MISSIONS.indexOf(mission) + 1, isUnderWay: underWay !== undefined },
  };
}
