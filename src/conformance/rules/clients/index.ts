import type { ByRule } from '../method.ts';
import { ANSWER_PROBES } from './answers.ts';
import { GATE_PROBES } from './gate.ts';
import { LOOP_PROBES } from './loop.ts';
import type { ClientProbe } from './stage.ts';

/** The probes of a Host. */
export const CLIENT_PROBES: ByRule<ClientProbe> = { ...LOOP_PROBES, ...GATE_PROBES, ...ANSWER_PROBES };
