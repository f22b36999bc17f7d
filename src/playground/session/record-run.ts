import { batch } from '@preact/signals';
import { isRefusedCall, isRun, type Answer } from '../../host/answers.ts';
import type { CarrierError } from '../../host/connection.ts';
import type { Host } from '../../host/host.ts';
import type { Denied, Invalid, RunReport } from '../../host/language-client.ts';
import type { RunEvent, RunSettings } from '../../host/run-request.ts';
import type { JsonObject } from '../../protocol/json.ts';
import { messageOf } from '../../protocol/wording.ts';
import type { History } from './history.ts';
import { isSilence } from './no-result.ts';
import { contentOf, endOf, hasStarted, resultOf, type Intent, type Run, type SentRequest } from './run.ts';
import type { PlaygroundSession } from './session.ts';

export type CallAnswer = Answer<JsonObject> | Invalid | Denied;

/** A Run that is over sooner than this takes the place of the one before it in one step, so that nothing blinks. */
const BLINK_MS = 200;

/** A request for a Run on its way through the Host's loop. */
export interface Errand {
  readonly intent: Intent;
  readonly mayRunTwice: boolean;
  send(settings: Pick<RunSettings, 'onEvent' | 'gatesWrites'>): Promise<RunReport | CallAnswer>;
  /** Whether the work that it came from is still on screen. */
  isWanted(): boolean;
}

/** Listens to the Host carry out one request. The Run enters the history as it leaves, or when the gate denies it. */
export async function recordRun(
  session: PlaygroundSession,
  host: Host,
  errand: Errand,
): Promise<{ report: RunReport | CallAnswer; run?: Run }> {
  const { observer, history, profile, runner } = session;
  const { intent, mayRunTwice, send, isWanted } = errand;
  const before = observer?.snapshot();
  const attempts: SentRequest[] = [];
  let gate: Run['gate'] = 'open';
  let run: Run | undefined;
  const write = (
    facts: Pick<Run, 'state' | 'isUnusable' | 'response' | 'stopped' | 'fetched'>,
    shows: boolean,
  ): Run => {
    runner.hasActed.value = true;
    const known = { ...intent, number: run?.number, gate, attempts: [...attempts], before };
    const sentIn = facts.state === 'running' ? session.rediscovery.remoteSession() : run?.sentIn;
    return (run = history.write({ ...known, sentIn, ...facts }, shows));
  };
  const onEvent = (event: RunEvent): void => {
    if (event.type === 'gated') gate = event.approved ? 'approved' : 'denied';
    if (event.type === 'session-ended') attempts.pop();
    if (event.type === 'drifted') Object.assign(attempts.at(-1) ?? {}, { response: event.response });
    if (event.type !== 'sent') return;
    attempts.push({ request: event.arguments });
    write({ state: 'running' }, history.shown.peek() === undefined);
  };

  const report = await send({ onEvent, gatesWrites: mayRunTwice }).catch((error: unknown): CarrierError => ({
    type: 'carrier-error',
    message: messageOf(error),
  }));
  if (!run && report.type !== 'denied') return { report };

  const last = attempts.at(-1);
  const stopped = whyStopped(report, last === undefined || last.response !== undefined);
  const response = last && (last.response ??= responseOf(report));
  const state = endOf({ attempts, response }, report.type === 'carrier-error' && isRefusedCall(report.code));
  const isUnusable = (state === 'lost' && report.type === 'carrier-error' && !isSilence(report)) || undefined;
  let shows = run !== undefined || isWanted();
  const end = (fetched?: Run['fetched']): Run => {
    const ended = write({ state, isUnusable, response, stopped, fetched }, shows);
    shows = false;
    return ended;
  };
  // The answer is shown together with what is read after it, unless that is slow in coming.
  const timer = setTimeout(end, BLINK_MS);
  const inline = resultOf({ response })?.trace;
  const [fetched] = await Promise.all([
    inline && intent.options.store !== false ? runner.fetch({ ...intent, response }, inline.level) : undefined,
    hasStarted({ response }) && observer?.read(host),
    state !== 'lost' && (attempts.length > 1 || !profile) && session.readCatalog(),
  ]);
  clearTimeout(timer);
  return batch(() => {
    const ended = end(fetched);
    observer?.onRun(ended);
    return { report, run: ended };
  });
}

/** Takes the Run before off the screen, if this one is not over at once. */
export function makingRoom<Result>(
  history: History,
  ending: Promise<Result>,
  isWanted = (): boolean => true,
): Promise<Result> {
  const earlier = history.shown.peek();
  const makeRoom = (): void => {
    if (isWanted() && history.shown.peek() === earlier) history.show(history.underWay.peek()?.number);
  };
  const timer = setTimeout(makeRoom, BLINK_MS);
  return ending.finally(() => clearTimeout(timer));
}

function responseOf(report: RunReport | CallAnswer): SentRequest['response'] {
  if (report.type === 'ran') return report.response;
  if (report.type === 'result') return isRun(report.value) ? report.value : undefined;
  return report.type === 'request-error' ? contentOf<never>(report) : undefined;
}

/** Says why the Host's loop ended short of a result. `wasUnsent` tells that it ended between two requests. */
function whyStopped(report: RunReport | CallAnswer, wasUnsent: boolean): string | undefined {
  if (report.type === 'invalid') return 'It is not valid against the new catalog.';
  return report.type === 'carrier-error' || (report.type === 'request-error' && wasUnsent) ? report.message : undefined;
}
