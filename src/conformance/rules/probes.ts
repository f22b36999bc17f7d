import type { Probe } from '../judging/probe.ts';
import type { ClientProbe } from '../judging/stage.ts';
import { AUTHORIZATION_PROBES } from './authorization/probes.ts';
import { EFFECT_PROBES } from './effects/probes.ts';
import { ERROR_PROBES } from './errors/probes.ts';
import { ANSWER_PROBES } from './host-answers/probes.ts';
import { GATE_PROBES } from './host-gate/probes.ts';
import { LOOP_PROBES } from './host-loop/probes.ts';
import { KEY_PROBES } from './keys/probes.ts';
import type { ByRule } from './method.ts';
import { PROGRAM_PROBES } from './programs/probes.ts';
import { PROMOTION_PROBES } from './promotion/probes.ts';
import { STORAGE_PROBES } from './storage/probes.ts';
import { TOLERANCE_PROBES } from './tolerance/probes.ts';

/** The probes of a Server, in the order in which they run. */
export const PROBES: ByRule<Probe> = {
  ...TOLERANCE_PROBES,
  ...PROGRAM_PROBES,
  ...ERROR_PROBES,
  ...EFFECT_PROBES,
  ...KEY_PROBES,
  ...STORAGE_PROBES,
  ...AUTHORIZATION_PROBES,
  ...PROMOTION_PROBES,
};

/** The probes of a Host. */
export const CLIENT_PROBES: ByRule<ClientProbe> = { ...LOOP_PROBES, ...GATE_PROBES, ...ANSWER_PROBES };
