import type { LogCheck } from '../judging/check.ts';
import { CATALOG_CHECKS } from './catalog/checks.ts';
import { CLIENT_CHECKS } from './client-requests/checks.ts';
import { CORRESPONDENCE_CHECKS } from './correspondence/checks.ts';
import { ERROR_CHECKS } from './errors/checks.ts';
import { GUIDE_CHECKS } from './guides/checks.ts';
import { LOOP_TOOL_CHECKS } from './loop-tools/checks.ts';
import { MANIFEST_CHECKS } from './manifest/checks.ts';
import type { ByRule } from './method.ts';
import { PLAN_CHECKS } from './plans/checks.ts';
import { RESOURCE_CHECKS } from './resources/checks.ts';
import { RUN_CHECKS } from './runs/checks.ts';
import { STORAGE_CHECKS } from './storage/checks.ts';
import { TOOL_CHECKS } from './tools/checks.ts';
import { TRACE_CHECKS } from './traces/checks.ts';
import { VALIDATION_CHECKS } from './validation/checks.ts';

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
