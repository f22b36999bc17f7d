import { CLIENT_PROBES } from '../rules/clients/index.ts';
import { PROBES } from '../rules/probes/index.ts';
import type { RuleId } from '../rules/requirements.ts';
import { demonstrateClient } from './clients.ts';
import type { Demonstration } from './fault.ts';
import { demonstrateLogCheck } from './logs/index.ts';
import { demonstrateProbe } from './probes.ts';

/** Runs the check of a rule on a built-in party twice: as it is, and with a fault. Throws for a rule that needs attesting. */
export function demonstrate(id: RuleId): Promise<Demonstration> {
  if (PROBES[id]) return demonstrateProbe(id);
  return CLIENT_PROBES[id] ? demonstrateClient(id) : demonstrateLogCheck(id);
}
