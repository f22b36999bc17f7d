import type { JSX } from 'preact';
import { RISK_NAMES } from '../../engines/harborview/grammar/risk.ts';
import { isOneOf } from '../../protocol/json.ts';

/** A risk level, in its colour and with its icon. */
export function Risk({ level }: { level: string }): JSX.Element {
  return <span class={isOneOf(RISK_NAMES, level) ? `risk risk-${level}` : 'chip'}>{level}</span>;
}
