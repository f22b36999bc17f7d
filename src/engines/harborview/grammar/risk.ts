import type { RiskHints } from '../../../protocol/wire.ts';

/** The risk levels, lowest first. */
export const RISK_NAMES = ['safe', 'write', 'external_side_effect', 'destructive'] as const;
export type RiskName = (typeof RISK_NAMES)[number];

export const RISK_LEVELS: Readonly<Record<RiskName, { readonly hints: RiskHints; readonly description: string }>> = {
  safe: {
    hints: { readOnly: true, destructive: false, openWorld: false },
    description: 'Changes nothing.',
  },
  write: {
    hints: { readOnly: false, destructive: false, openWorld: false },
    description: 'Changes the building in a way that another call can undo.',
  },
  external_side_effect: {
    hints: { readOnly: false, destructive: false, openWorld: true },
    description: 'Reaches someone outside the building.',
  },
  destructive: {
    hints: { readOnly: false, destructive: true, openWorld: false },
    description: 'May have consequences that no call can undo.',
  },
};

/** Picks the highest of some levels, or `safe` of none. It is for people: gates use the hints (risk-aggregation). */
export function highestRisk(levels: readonly string[]): RiskName {
  return RISK_NAMES.findLast((name) => levels.includes(name)) ?? 'safe';
}
