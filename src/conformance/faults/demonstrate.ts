import { seededHex } from '../../protocol/random.ts';
import { builtInServers } from '../bindings/built-in.ts';
import { marksOf } from '../judging/check.ts';
import { runProbe } from '../judging/probe.ts';
import { runClientProbe } from '../judging/stage.ts';
import { readLog } from '../reading/index.ts';
import { auditLog } from '../rules/audit.ts';
import { LOG_CHECKS } from '../rules/checks.ts';
import { HOST_FAULTS, LOG_FAULTS, PROBE_FAULTS } from '../rules/faults.ts';
import type { WireLog } from '../rules/log.ts';
import { CLIENT_PROBES, PROBES } from '../rules/probes.ts';
import type { RuleId } from '../rules/requirements.ts';
import { Tester } from '../tester.ts';
import { withFault } from './apply.ts';
import { SCRIPTED, stagingOf } from './staging.ts';
import type { Change, Demonstration, JudgedLog } from './fault.ts';
import { playScene } from './play-scene.ts';
import { smallHostTarget } from './small-host.ts';

/** Runs each check of a rule on a built-in party twice: as it is, and with a fault. An attestation has none. */
export async function demonstrate(id: RuleId): Promise<Demonstration[]> {
  const demonstrations = [];
  if (LOG_CHECKS[id]) demonstrations.push(await demonstrateLogCheck(id));
  if (PROBES[id]) demonstrations.push(await demonstrateProbe(id));
  if (CLIENT_PROBES[id]) demonstrations.push({ ...(await demonstrateClient(id)), staging: SCRIPTED });
  return demonstrations;
}

/** Plays the scene of a rule twice, without its fault and with it, and judges both logs. */
export async function demonstrateLogCheck(id: RuleId): Promise<Demonstration> {
  const fault = LOG_FAULTS[id];
  if (!fault) throw new Error(`No log check has a fault for ${id}.`);
  const show = (log: WireLog): JudgedLog => {
    const verdict = auditLog(log, [id]).get(id);
    if (!verdict) throw new Error(`No log check judges ${id}.`);
    return { log, verdict };
  };
  const [kept, broken] = [await playScene(fault.scene), await playScene(fault.scene, fault)];
  const breach = show(broken.log);
  return {
    subject: kept.subject,
    story: fault.story,
    staging: stagingOf(fault),
    kept: atBreach(id, show(kept.log), breach),
    broken: breach,
  };
}

/** A log keeps a rule in many places. This points its verdict at the one nearest to where the other log breaks it. */
function atBreach(id: RuleId, kept: JudgedLog, broken: JudgedLog): JudgedLog {
  const [breach] = broken.verdict.marks;
  if (kept.verdict.status !== 'passed') return kept;
  const nearby = [...(LOG_CHECKS[id]?.observe(readLog(kept.log)) ?? [])].filter(
    ({ fields: [place] }) => place?.exchange === breach?.exchange,
  );
  const nearest = nearby.find(({ fields: [place] }) => place?.mark.pointer === breach?.pointer) ?? nearby[0];
  if (!nearest) return kept;
  return { ...kept, verdict: { ...kept.verdict, marks: marksOf(nearest) } };
}

/** Runs the probe of a rule twice on a built-in server: as the server is, and with the fault. */
export async function demonstrateProbe(id: RuleId): Promise<Demonstration> {
  const [probe, fault] = [PROBES[id], PROBE_FAULTS[id]];
  if (!probe || !fault) throw new Error(`No probe checks ${id}.`);

  const show = async (changes: readonly Change[]): Promise<JudgedLog & { subject: string }> => {
    const randomHex = seededHex(id);
    const sound = builtInServers({ randomHex, now: () => 0 })[fault.server];
    const wrap = withFault({ changes });
    // Only the first caller meets the fault. The second builds the setup.
    const tester = await Tester.of({ ...sound, connect: () => wrap(sound.connect()) }, { randomHex, now: () => 0 });
    const verdict = await runProbe(probe, tester);
    if (!verdict) throw new Error(`${sound.name} has no Language on which to try ${id}.`);
    return { subject: sound.name, log: tester.log, verdict };
  };
  const { subject, ...kept } = await show([]);
  const { log, verdict } = await show(fault.changes);
  return { subject, story: fault.story, staging: stagingOf(fault), kept, broken: { log, verdict } };
}

/** Runs the probe of a rule twice on the small Host: as it is, and with the fault. */
export async function demonstrateClient(id: RuleId): Promise<Demonstration> {
  const [probe, hostFault] = [CLIENT_PROBES[id], HOST_FAULTS[id]];
  if (!probe || !hostFault) throw new Error(`No probe of a Host checks ${id}.`);
  const sound = smallHostTarget();
  const [kept, broken] = [
    await runClientProbe(probe, sound),
    await runClientProbe(probe, smallHostTarget(hostFault.Host)),
  ];
  return { subject: sound.name, story: hostFault.story, kept, broken };
}
