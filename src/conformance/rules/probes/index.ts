import type { ByRule } from '../method.ts';
import { AUTHORIZATION_PROBES } from './authorization.ts';
import { EFFECT_PROBES } from './effects.ts';
import type { Probe } from './probe.ts';
import { PROGRAM_PROBES } from './programs.ts';
import { PROMOTION_PROBES } from './promotion.ts';
import { TOLERANCE_PROBES } from './tolerance.ts';

/** The probes of a Server, in the order in which they run. */
export const PROBES: ByRule<Probe> = {
  ...TOLERANCE_PROBES,
  ...PROGRAM_PROBES,
  ...EFFECT_PROBES,
  ...AUTHORIZATION_PROBES,
  ...PROMOTION_PROBES,
};
