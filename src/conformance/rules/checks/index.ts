import type { ByRule } from '../method.ts';
import { CATALOG_CHECKS } from './catalog.ts';
import type { LogCheck } from './check.ts';
import { CLIENT_CHECKS } from './client.ts';
import { CORRESPONDENCE_CHECKS } from './correspondence.ts';
import { ERROR_CHECKS } from './errors.ts';
import { GUIDE_CHECKS } from './guides.ts';
import { LOOP_TOOL_CHECKS } from './loop-tools.ts';
import { MANIFEST_CHECKS } from './manifest.ts';
import { PLAN_CHECKS } from './plans.ts';
import { RESOURCE_CHECKS } from './resources.ts';
import { RUN_CHECKS } from './runs.ts';
import { STORAGE_CHECKS } from './storage.ts';
import { TOOL_CHECKS } from './tools.ts';
import { TRACE_CHECKS } from './traces.ts';
import { VALIDATION_CHECKS } from './validation.ts';

/** Every rule that can be judged from messages alone. */
export const LOG_CHECKS: ByRule<LogCheck> = {
  ...MANIFEST_CHECKS,
  ...GUIDE_CHECKS,
  ...CATALOG_CHECKS,
  ...VALIDATION_CHECKS,
  ...PLAN_CHECKS,
  ...RUN_CHECKS,
  ...TRACE_CHECKS,
  ...CORRESPONDENCE_CHECKS,
  ...STORAGE_CHECKS,
  ...ERROR_CHECKS,
  ...TOOL_CHECKS,
  ...LOOP_TOOL_CHECKS,
  ...RESOURCE_CHECKS,
  ...CLIENT_CHECKS,
};
