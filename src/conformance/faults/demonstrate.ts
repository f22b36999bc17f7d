import { LOG_CHECKS } from '../rules/checks/index.ts';
import { CLIENT_PROBES } from '../rules/clients/index.ts';
import { PROBES } from '../rules/probes/index.ts';
import type { RuleId } from '../rules/requirements.ts';
import { demonstrateClient } from './clients.ts';
import type { Demonstration } from './fault.ts';
import { demonstrateLogCheck } from './logs/index.ts';
import { demonstrateProbe } from './probes.ts';

/** Runs each check of a rule on a built-in party twice: as it is, and with a fault. An attestation has none. */
export async function demonstrate(id: RuleId): Promise<Demonstration[]> {
  const demonstrations = [];
  if (LOG_CHECKS[id]) demonstrations.push(await demonstrateLogCheck(id));
  if (PROBES[id]) demonstrations.push(await demonstrateProbe(id));
  if (CLIENT_PROBES[id]) demonstrations.push(await demonstrateClient(id));
  return demonstrations;
}
