// Picks out of a recorded response the few values that a comparison shows.
import { z } from 'zod';
import { assessPlan, isGated } from '../../host/gate.ts';
import { needsApproval } from '../../protocol/risk.ts';
import { count } from '../../protocol/wording.ts';
import { compactJson } from './browser/json-layout.ts';
import type { AnswerSummary } from './browser/summary.ts';
import { responseOf, type RecordedCall } from './record.ts';

/** What one side shows for one call. In every text, `this` is code. */
export interface Answer {
  /** What the answer is about. Both sides have the same topics, in the same order. */
  readonly topic: string;
  readonly recorded: RecordedCall;
  readonly tone: AnswerSummary['tone'];
  readonly verdict: string;
  readonly lines: readonly string[];
}

const BARE_RUN = z.object({
  status: z.string(),
  steps_done: z.number(),
  message: z.string().optional(),
  hint: z.string().optional(),
});
const BUILDING = z.object({ devices: z.array(z.object({ id: z.string(), state: z.record(z.string(), z.unknown()) })) });
const BARE_TOOL = z.object({
  annotations: z.object({ readOnlyHint: z.boolean(), destructiveHint: z.boolean(), openWorldHint: z.boolean() }),
});

const code = (value: unknown): string => `\`${compactJson(value)}\``;

export function bareRun(recorded: RecordedCall): Answer {
  const { status, steps_done: done, message, hint } = BARE_RUN.parse(recorded.response);
  return {
    topic: 'The answer',
    recorded,
    tone: status === 'success' ? 'ok' : 'error',
    verdict: `\`${status}\` after ${count(done, 'step')}`,
    lines: [message, hint].filter((line) => line !== undefined),
  };
}

export function refusal(recorded: RecordedCall): Answer {
  const { valid, diagnostics } = responseOf(recorded, 'ValidateResponse');
  const lines = diagnostics.flatMap(({ message, hint }) => (hint === undefined ? [message] : [message, hint]));
  return { topic: 'The answer', recorded, tone: 'error', verdict: `\`valid: ${valid}\`, and nothing runs`, lines };
}

export function tracedRun(recorded: RecordedCall): Answer {
  const { outcome, trace } = responseOf(recorded, 'ExecuteResponse');
  const lines = (trace?.steps ?? []).flatMap(
    ({ id, output, decisions }) =>
      decisions?.map(({ took, because }) => `\`${id}\` took \`${took}\`, because \`${because}\``) ??
      `\`${id}\` gave ${code(output)}`,
  );
  const verdict = `\`${outcome.status}\`, with a trace`;
  return { topic: 'The answer', recorded, tone: outcome.ok ? 'ok' : 'error', verdict, lines };
}

/** Shows one device of a `world_status`, under words that the call's `expect` has to bear out. */
export function deviceState(recorded: RecordedCall, device: string, tone: Answer['tone'], verdict: string): Answer {
  const found = BUILDING.parse(recorded.response).devices.find(({ id }) => id === device);
  if (!found) throw new Error(`The building has no device "${device}".`);
  return { topic: 'Afterwards', recorded, tone, verdict, lines: [`\`${device}\` is ${code(found.state)}`] };
}

/** Applies the gate's rule to a tool's annotations, which is all that a host knows of a bare tool. */
export function annotation(recorded: RecordedCall, topic: string): Answer {
  const { readOnlyHint, destructiveHint, openWorldHint } = BARE_TOOL.parse(recorded.response).annotations;
  const asks = needsApproval({ readOnly: readOnlyHint, destructive: destructiveHint, openWorld: openWorldHint });
  return { topic, recorded, ...decision(asks), lines: [`The tool has \`destructiveHint: ${destructiveHint}\``] };
}

/** Puts a plan through the Host's own gate. */
export function gatedPlan(recorded: RecordedCall, topic: string): Answer {
  const { plan } = responseOf(recorded, 'ValidateResponse');
  const lines = (plan?.steps ?? []).map(({ calls, risk }) => `\`${calls}\` has the risk \`${risk}\``);
  return { topic, recorded, ...decision(isGated(assessPlan(plan))), lines };
}

function decision(asks: boolean): Pick<Answer, 'tone' | 'verdict'> {
  return asks ? { tone: 'warn', verdict: 'The host asks a person' } : { tone: 'ok', verdict: 'The host need not ask' };
}
