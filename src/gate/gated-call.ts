import type { ToolResult } from '../host/dispatch.ts';
import type { Host } from '../host/host.ts';
import type { RunEvent } from '../host/run-request.ts';
import { isRun } from '../host/answers.ts';
import { writeAsSent } from '../protocol/numbers.ts';
import type { ApprovalRequest } from '../host/gate.ts';
import type { Approvals, Elicit } from './approvals.ts';
import type { AgentCall } from './calls.ts';

/** What a call of an execute tool needs of the gate. */
interface Means {
  readonly host: Host;
  readonly approvals: Approvals;
  readonly elicit: Elicit | undefined;
  readonly signal: AbortSignal;
  /** Hears that the record of the call has changed. */
  onChange(): void;
}

/** Takes a call of an execute tool through the Host's loop, and notes each step in its record. */
export async function gatedCall(
  call: AgentCall,
  { host, approvals, elicit, signal, onChange }: Means,
): Promise<ToolResult> {
  const attempts: NonNullable<AgentCall['attempts']> = (call.attempts = []);

  async function approve(request: ApprovalRequest): Promise<boolean> {
    call.state = 'asking';
    onChange();
    call.approval = await approvals.ask(
      { call: call.number, request, afterDrift: attempts.length > 0 },
      elicit,
      signal,
    );
    call.state = 'running';
    return call.approval.approved;
  }

  function onEvent(event: RunEvent): void {
    const last = attempts.at(-1);
    if (event.type === 'validated') call.validation = event.validation;
    if (event.type === 'sent') attempts.push({ request: event.arguments });
    if (event.type === 'drifted' && last) last.response = event.response;
    if (event.type === 'session-ended') attempts.pop();
    if (event.type === 'sent') onChange();
  }

  // As text, so that the Host can refuse a number that reading it has changed.
  const result = await host.dispatch(call.tool, writeAsSent(call.arguments), { approve, onEvent, signal });
  const [last, value] = [attempts.at(-1), result.structuredContent];
  if (last && isRun(value)) last.response ??= value;
  const reason = call.approval?.reason;
  return reason === undefined ? result : { ...result, content: [...result.content, { type: 'text', text: reason }] };
}
