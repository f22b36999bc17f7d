import { isWorldAdvance } from '../../../../engines/harborview/grammar/wire.ts';
import type { JsonObject } from '../../../../protocol/json.ts';
import type { CallAnswer } from '../../../session/record-run.ts';
import { DOCK_OPENED } from './devices.ts';

/** Sends one `world_advance`. */
export type Advance = (args: JsonObject) => void;

/** What came of a change made by hand. */
export interface AdvanceReport {
  readonly ok: boolean;
  readonly text: string;
}

/** Words the answer to a `world_advance` that was sent when the clock stood at `since`. */
export function reportAdvance(args: JsonObject, answer: CallAnswer, since: string): AdvanceReport {
  if (answer.type !== 'result' || !isWorldAdvance(answer.value)) {
    return { ok: false, text: 'message' in answer ? answer.message : 'The engine did not answer.' };
  }
  const { time, fired } = answer.value;
  const refs = [...new Set(fired.map(({ ref }) => ref))].join(', ');
  const failures = fired.filter(({ outcome }) => !outcome.ok).length;
  const firings = refs && ` Fired: ${refs}${failures > 0 ? ` (${failures} of ${fired.length} failed)` : ''}.`;
  return { ok: true, text: describeChange(args, time, since) + firings };
}

function describeChange(args: JsonObject, time: string, since: string): string {
  if ('remove_device' in args)
    return `Removed ${args.remove_device}, so the catalog has a new token. A reset brings the device back.`;
  if ('remove_automation' in args) return `Removed ${args.remove_automation}.`;
  if ('set_occupancy' in args) return `The occupancy is ${args.set_occupancy}.`;
  if ('fire_event' in args) return `The dock door ${args.fire_event === DOCK_OPENED ? 'opened' : 'closed'} at ${time}.`;
  return 'to_time' in args && time < since
    ? `Rewound to ${time}, which fires nothing. To let a whole day pass and fire everything that is scheduled, use “+1 day”.`
    : `It is ${time}.`;
}
