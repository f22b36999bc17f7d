// The question that an MCP host shows to its user, as a form (elicitation).
import type { ApprovalRequest } from '../host/gate.ts';
import { isArray, isObject, type JsonObject } from '../protocol/json.ts';
import { valueAt } from '../protocol/pointer.ts';
import { needsApproval } from '../protocol/risk.ts';
import type { PlanStep, RiskHints } from '../protocol/wire.ts';

/** Control characters and changes of direction, with which a text could pass for another. */
const UNSEEN = /[^\P{C}\n\t]|[\p{Zl}\p{Zp}]/gu;

const visible = (text: string): string => text.replace(UNSEEN, (it) => `\\u{${it.codePointAt(0)?.toString(16)}}`);
const oneLine = (text: string): string => text.replace(/\s+/g, ' ');

/** Tells a host that can show a form. An empty declaration means forms. */
export function canElicit({ elicitation }: JsonObject): boolean {
  return isObject(elicitation) && ('form' in elicitation || !('url' in elicitation));
}

/** Only `accept` with `true` approves. */
export function isApproval(result: unknown): boolean {
  return valueAt(result, '/action') === 'accept' && valueAt(result, '/content/approve') === true;
}

function riskOf(risk: string, hints: RiskHints | undefined): string {
  const dangers = [hints?.destructive && 'cannot be undone', hints?.openWorld && 'reaches outside the server'].filter(
    Boolean,
  );
  return needsApproval(hints) ? `${risk}: ${dangers.join(', ') || 'unknown'}` : risk;
}

/** A Language may list the entries that one step reaches in a member of its own, as Harborview does for a loop. */
function reachOf(step: PlanStep): string {
  const lists = Object.values(step).flatMap((member: unknown) => (isArray(member) ? member : []));
  return [...new Set([step.calls, ...lists].filter((id) => typeof id === 'string'))].join(', ');
}

/** Words an approval request. What the agent wrote comes last, so that it cannot pass for the gate's own words. */
export function elicitationOf(request: ApprovalRequest, server: string, afterDrift: boolean): JsonObject {
  const { plan, entries = [], program, ref, input, context, ownArguments, mode, testRun, hints, notice } = request;
  const reach = [
    ...entries.map(({ id, risk, risk_hints }) => `${id} (${riskOf(risk, risk_hints)})`),
    ...(plan?.steps ?? []).map(
      (step) => `${step.id}: ${reachOf(step) || 'no call'} (${riskOf(step.risk, step.risk_hints)})`,
    ),
  ];
  const settings = Object.entries({ program_ref: ref, input, context, ...ownArguments }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}: ${JSON.stringify(value)}`,
  );
  const paragraphs = [
    `Approve this ${testRun ? 'test run' : mode === 'deploy' ? 'deployment' : 'Run'} on ${server}?`,
    afterDrift &&
      'The catalog changed before the Run could start. Nothing has run, and an earlier approval does not carry over.',
    !hints && 'The risk of this request could not be determined, so it counts as risky.',
    mode === 'deploy' && !testRun && 'Once it is deployed, it runs on every trigger without asking again.',
    reach.length > 0 &&
      ['Everything that the program can reach:', ...reach.map((line) => `- ${oneLine(line)}`)].join('\n'),
    notice,
    settings.join('\n'),
    program !== undefined && `The program:\n${typeof program === 'string' ? program : JSON.stringify(program)}`,
  ];
  return {
    message: visible(paragraphs.filter(Boolean).join('\n\n')),
    requestedSchema: {
      type: 'object',
      properties: { approve: { type: 'boolean', title: 'Approve this Run', default: false } },
      required: ['approve'],
    },
  };
}
