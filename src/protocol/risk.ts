import { isObject } from './json.ts';
import type { RiskHints } from './wire.ts';

/** Combines the risk of several steps or entries (risk-aggregation). */
export function aggregateRisk(all: readonly RiskHints[]): RiskHints {
  return {
    readOnly: all.every((hints) => hints.readOnly),
    destructive: all.some((hints) => hints.destructive),
    openWorld: all.some((hints) => hints.openWorld),
  };
}

/** Tells complete risk data from missing or damaged data. */
export function isRiskHints(value: unknown): value is RiskHints {
  return isObject(value) && [value.readOnly, value.destructive, value.openWorld].every((v) => typeof v === 'boolean');
}

/** Tells whether a Host must get approval first (gate-plan, gate-fails-closed). */
export function needsApproval(hints: unknown): boolean {
  return !isRiskHints(hints) || hints.destructive || hints.openWorld;
}
