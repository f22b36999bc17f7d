import { CARRIER_CHECKS } from './carrier.ts';
import type { LanguageChecks, ServerChecks } from './check.ts';
import { DISCOVERY_CHECKS } from './discovery.ts';
import { LEARN_CHECKS } from './learn.ts';
import { LOOKUP_CHECKS } from './lookup.ts';
import { REFUSAL_CHECKS } from './refusals.ts';
import { RETENTION_CHECKS } from './retention.ts';
import { RUN_CHECKS } from './runs.ts';
import { VALIDATE_CHECKS } from './validate.ts';

export { CLIENT_CHECKS } from './client.ts';

export const SERVER_CHECKS: ServerChecks = { ...DISCOVERY_CHECKS, ...CARRIER_CHECKS };

export const LANGUAGE_CHECKS: LanguageChecks = {
  ...LEARN_CHECKS,
  ...LOOKUP_CHECKS,
  ...VALIDATE_CHECKS,
  ...REFUSAL_CHECKS,
  ...RUN_CHECKS,
  ...RETENTION_CHECKS,
};
