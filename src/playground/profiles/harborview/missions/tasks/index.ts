import type { Mission } from '../mission.ts';
import { coldStart } from './cold-start.ts';
import { deploy } from './deploy.ts';
import { drift } from './drift.ts';
import { firstFix } from './first-fix.ts';
import { gate } from './gate.ts';
import { halfDone } from './half-done.ts';
import { workOrder } from './work-order.ts';

/** The missions, in the order in which they teach the loop. */
export const MISSIONS: readonly Mission[] = [coldStart, firstFix, gate, halfDone, drift, deploy, workOrder];
