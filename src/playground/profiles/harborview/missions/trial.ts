import { isWorldAdvance } from '../../../../engines/harborview/grammar/wire.ts';
import type { Host } from '../../../../host/host.ts';
import { isObject } from '../../../../protocol/json.ts';
import { DOCK_CLOSED, DOCK_OPENED, NOTIFIER } from '../building/devices.ts';
import { callsTo } from '../building/scene.ts';
import type { Run } from '../../../session/run.ts';

/** The times at which the dock door is opened: on either side of 21:00, both near to it and far from it. */
export const TRIAL_TIMES = { day: ['09:00', '20:59'], night: ['21:01', '23:59'] } as const;

/** How an automation behaved in a spare building. */
export interface AlarmTrial {
  readonly program: unknown;
  /** The times at which it sent a message. */
  readonly alerts: readonly string[];
  /** What cut the trial short. */
  readonly fault?: string;
}

/** Deploys a flow in a Session of its own, opens the dock door at each trial time, and reads the traces. */
export async function tryAlarm(host: Host, { program, input }: Pick<Run, 'program' | 'input'>): Promise<AlarmTrial> {
  const language = host.language();
  const alerts: string[] = [];
  const deployed = await language.run({ program, input, mode: 'deploy' });
  if (deployed.type !== 'ran' || deployed.status !== 'success') return { program, alerts, fault: 'it did not deploy.' };

  for (const time of [...TRIAL_TIMES.day, ...TRIAL_TIMES.night]) {
    await host.callTool('world_advance', { to_time: time, fire_event: DOCK_CLOSED });
    const opening = await host.callTool('world_advance', { fire_event: DOCK_OPENED });
    const [firing] = opening.type === 'result' && isWorldAdvance(opening.value) ? opening.value.fired : [];
    if (!firing) continue;
    if (!firing.outcome.ok) return { program, alerts, fault: `at ${time} it failed. ${firing.outcome.error}` };
    const stored = await language.fetchTrace(firing.run_id);
    const steps = stored.type === 'result' ? stored.value.trace.steps : [];
    if (steps.some(({ input }) => isObject(input) && input.action === 'unlock')) {
      return { program, alerts, fault: `at ${time} it unlocked a door.` };
    }
    if (callsTo(NOTIFIER, steps).length > 0) alerts.push(time);
  }
  return { program, alerts };
}
