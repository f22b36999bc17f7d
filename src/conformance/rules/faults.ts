import type { HostFault, LogFault, ProbeFault } from '../faults/fault.ts';
import { AUTHORIZATION_FAULTS } from './authorization/faults.ts';
import { CATALOG_FAULTS } from './catalog/faults.ts';
import { CLIENT_REQUEST_FAULTS } from './client-requests/faults.ts';
import { CORRESPONDENCE_FAULTS } from './correspondence/faults.ts';
import { EFFECT_FAULTS } from './effects/faults.ts';
import { ERROR_FAULTS, ERROR_PROBE_FAULTS } from './errors/faults.ts';
import { GUIDE_FAULTS } from './guides/faults.ts';
import { ANSWER_FAULTS } from './host-answers/faults.ts';
import { GATE_FAULTS } from './host-gate/faults.ts';
import { LOOP_FAULTS } from './host-loop/faults.ts';
import { KEY_FAULTS } from './keys/faults.ts';
import { LOOP_TOOL_FAULTS } from './loop-tools/faults.ts';
import { MANIFEST_FAULTS } from './manifest/faults.ts';
import type { ByRule } from './method.ts';
import { PLAN_FAULTS } from './plans/faults.ts';
import { PROGRAM_FAULTS } from './programs/faults.ts';
import { PROMOTION_FAULTS } from './promotion/faults.ts';
import { RESOURCE_FAULTS } from './resources/faults.ts';
import { RUN_FAULTS } from './runs/faults.ts';
import { STORAGE_FAULTS, STORAGE_PROBE_FAULTS } from './storage/faults.ts';
import { TOLERANCE_FAULTS } from './tolerance/faults.ts';
import { TOOL_FAULTS } from './tools/faults.ts';
import { TRACE_FAULTS } from './traces/faults.ts';
import { VALIDATION_FAULTS } from './validation/faults.ts';

/** A fault for each check that reads a log. */
export const LOG_FAULTS: ByRule<LogFault> = {
  ...MANIFEST_FAULTS,
  ...GUIDE_FAULTS,
  ...CATALOG_FAULTS,
  ...VALIDATION_FAULTS,
  ...PLAN_FAULTS,
  ...RUN_FAULTS,
  ...TRACE_FAULTS,
  ...CORRESPONDENCE_FAULTS,
  ...STORAGE_FAULTS,
  ...ERROR_FAULTS,
  ...TOOL_FAULTS,
  ...LOOP_TOOL_FAULTS,
  ...RESOURCE_FAULTS,
  ...CLIENT_REQUEST_FAULTS,
};

/** A fault for each probe of a Server. */
export const PROBE_FAULTS: ByRule<ProbeFault> = {
  ...TOLERANCE_FAULTS,
  ...PROGRAM_FAULTS,
  ...ERROR_PROBE_FAULTS,
  ...EFFECT_FAULTS,
  ...KEY_FAULTS,
  ...STORAGE_PROBE_FAULTS,
  ...AUTHORIZATION_FAULTS,
  ...PROMOTION_FAULTS,
};

/** A fault for each probe of a Host. */
export const HOST_FAULTS: ByRule<HostFault> = { ...LOOP_FAULTS, ...GATE_FAULTS, ...ANSWER_FAULTS };
