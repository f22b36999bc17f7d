// What a call means, by the manifest. A log or a server may hold anything, so all that is drawn passes `drawable`.
import type { AgentCall, GateStatus } from '../../gate/calls.ts';
import { isRun, isStoredRun, isValidation } from '../../host/answers.ts';
import type { Reply } from '../../host/connection.ts';
import { CATALOG_TOOL, GUIDE_TOOL } from '../../protocol/constants.ts';
import { isArray, isObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { isRequestError } from '../../protocol/results.ts';
import type * as Wire from '../../protocol/wire.ts';
import { count } from '../../protocol/wording.ts';
import { formatValue } from '../../text/format.ts';
import { drawable } from '../remote/drawable.ts';
import { endOf, settingsOf, type Run } from '../session/run.ts';
import { executeVerdict, type StageVerdict } from '../stages/verdicts.ts';

/** A program that a call carries. */
export interface Draft {
  readonly language: Wire.LanguageEntry;
  readonly program: unknown;
}

const isRefusal = (value: unknown): value is Wire.RequestError => isObject(value) && isRequestError(value);

/** Each redraw goes through all earlier calls, and must not pay for reading their answers again. */
const fittedAnswers = new WeakMap<object, Reply>();

/** Gives an answer as the screen can draw it, if it is of the kind that is expected. */
function fitted<Value>(value: unknown, isKind: (value: unknown) => value is Value): Value | undefined {
  if (!isObject(value)) return undefined;
  const reply =
    fittedAnswers.get(value) ?? drawable({ type: 'reply', isError: isRefusal(value), structuredContent: value });
  fittedAnswers.set(value, reply);
  return reply.type === 'reply' && isKind(reply.structuredContent) ? reply.structuredContent : undefined;
}

export function draftOf({ tool, arguments: args }: AgentCall, status: GateStatus): Draft | undefined {
  const takes = Object.entries(status.programArguments?.[tool] ?? {});
  const [name, argument = ''] = takes.find(([, argument]) => args[argument] !== undefined) ?? [];
  const language = status.manifest?.languages.find((it) => it.name === name);
  return language && { language, program: args[argument] };
}

/** Writes a program as the editor would hold it. */
export function textOf({ language, program }: Draft): string {
  return language.locator === 'text-range' && typeof program === 'string' ? program : formatValue(program);
}

export function validationOf({ validation, answer }: AgentCall): Wire.ValidateResponse | undefined {
  return fitted(validation ?? answer?.value, isValidation);
}

/** Gives the answer of a trace tool. */
export function fetchedBy({ tool, answer }: AgentCall, { manifest }: GateStatus): Wire.TraceFetchResponse | undefined {
  return manifest?.languages.some(({ loop }) => loop.trace === tool) ? fitted(answer?.value, isStoredRun) : undefined;
}

/** Gives a call of an execute tool as an entry of the history, once it has ended at the gate or beyond it. */
export function runOf(call: AgentCall, status: GateStatus): Omit<Run, 'number'> | undefined {
  const { arguments: args, state, approval, answer } = call;
  if (!isArray(call.attempts) || state === 'running' || state === 'asking') return undefined;
  if (call.attempts.length === 0 && approval === undefined) return undefined;
  const attempts = call.attempts.map((attempt) => ({
    request: isObject(attempt?.request) ? attempt.request : {},
    response: fitted(attempt?.response, isRun),
  }));
  const draft = draftOf(call, status);
  const language = draft?.language ?? status.manifest?.languages.find(({ loop }) => loop.execute === call.tool);
  const response = attempts.at(-1)?.response ?? (attempts.length > 0 ? fitted(answer?.value, isRefusal) : undefined);
  return {
    origin: 'console',
    program: draft?.program,
    ...settingsOf(args, language),
    state: endOf({ attempts, response }),
    isUnusable: !response && isObject(call.attempts.at(-1)?.response),
    gate: approval ? (approval.approved ? 'approved' : 'denied') : 'open',
    attempts,
    response,
    stopped: approval?.reason ?? (response ? undefined : answer?.text),
  };
}

/** Says in a few words how a call stands. */
export function verdictOf(call: AgentCall, status: GateStatus): StageVerdict {
  const { state, answer, arguments: args, tool } = call;
  if (state === 'running') return { tone: 'idle', text: 'Under way…' };
  if (state === 'asking') return { tone: 'warn', text: 'Waiting for approval' };
  const run = runOf(call, status);
  if (run) return executeVerdict({ ...run, number: 0 });
  if (state === 'cancelled') return { tone: 'warn', text: answer ? 'Cancelled' : 'No answer' };
  const validation = validationOf(call);
  if (validation?.valid === false) {
    const errors = validation.diagnostics.filter(({ severity }) => severity === 'error').length;
    return { tone: 'error', text: `${count(errors, 'error')}${call.attempts ? ', so not run' : ''}` };
  }
  if (answer?.isError) return { tone: 'error', text: String(valueAt(answer.value, '/error/kind') ?? 'Failed') };
  if (validation) return { tone: 'ok', text: 'Valid' };
  const items = valueAt(answer?.value, tool === CATALOG_TOOL ? '/items' : '/guides');
  if (isArray(items) && tool === CATALOG_TOOL) return { tone: 'idle', text: count(items.length, 'entry', 'entries') };
  if (isArray(items) && tool === GUIDE_TOOL) return { tone: 'idle', text: count(items.length, 'guide') };
  const plain = Object.entries(args).filter(([, value]) => typeof value !== 'object');
  return { tone: 'idle', text: plain.map(([name, value]) => `${name}: ${value}`.slice(0, 80)).join(', ') };
}
