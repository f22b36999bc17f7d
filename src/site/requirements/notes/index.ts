import { ATTESTED_NOTES } from './attested.ts';
import { AUTHORIZATION_NOTES } from './authorization.ts';
import { CATALOG_NOTES } from './catalog.ts';
import { CLIENT_REQUESTS_NOTES } from './client-requests.ts';
import { CORRESPONDENCE_NOTES } from './correspondence.ts';
import { EFFECTS_NOTES } from './effects.ts';
import { ERRORS_NOTES } from './errors.ts';
import { GUIDES_NOTES } from './guides.ts';
import { HOST_ANSWERS_NOTES } from './host-answers.ts';
import { HOST_GATE_NOTES } from './host-gate.ts';
import { HOST_LOOP_NOTES } from './host-loop.ts';
import { KEYS_NOTES } from './keys.ts';
import { LOOP_TOOLS_NOTES } from './loop-tools.ts';
import { MANIFEST_NOTES } from './manifest.ts';
import type { Notes } from './note.ts';
import { PLANS_NOTES } from './plans.ts';
import { PROGRAMS_NOTES } from './programs.ts';
import { PROMOTION_NOTES } from './promotion.ts';
import { RESOURCES_NOTES } from './resources.ts';
import { RUNS_NOTES } from './runs.ts';
import { STORAGE_NOTES } from './storage.ts';
import { TOLERANCE_NOTES } from './tolerance.ts';
import { TOOLS_NOTES } from './tools.ts';
import { TRACES_NOTES } from './traces.ts';
import { VALIDATION_NOTES } from './validation.ts';

/** What the page of each rule says beside the rule. The topics are those of `src/conformance/rules`. */
export const NOTES: Notes = {
  ...ATTESTED_NOTES,
  ...AUTHORIZATION_NOTES,
  ...CATALOG_NOTES,
  ...CLIENT_REQUESTS_NOTES,
  ...CORRESPONDENCE_NOTES,
  ...EFFECTS_NOTES,
  ...ERRORS_NOTES,
  ...GUIDES_NOTES,
  ...HOST_ANSWERS_NOTES,
  ...HOST_GATE_NOTES,
  ...HOST_LOOP_NOTES,
  ...KEYS_NOTES,
  ...LOOP_TOOLS_NOTES,
  ...MANIFEST_NOTES,
  ...PLANS_NOTES,
  ...PROGRAMS_NOTES,
  ...PROMOTION_NOTES,
  ...RESOURCES_NOTES,
  ...RUNS_NOTES,
  ...STORAGE_NOTES,
  ...TOLERANCE_NOTES,
  ...TOOLS_NOTES,
  ...TRACES_NOTES,
  ...VALIDATION_NOTES,
};
