import { batch } from '@preact/signals';
import { isPromotedFlow, isWorldAdvance, type Firing } from '../../engines/harborview/grammar/wire.ts';
import { isRun } from '../../host/answers.ts';
import type { Host } from '../../host/host.ts';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { isRequestError } from '../../protocol/results.ts';
import { contentOf, type Engine, type ToolCall } from './engine.ts';
import type { Gate } from './gate.ts';
import { MOST_RUNS, type History } from './history.ts';
import { hasStarted, resultOf, type Attempt, type Run } from './run.ts';
import type { ServerView } from './server-view.ts';

/** What is known of a Run before anything is sent. */
export type Intent = Pick<Run, 'origin' | 'program' | 'input' | 'ref' | 'mode' | 'testRun'>;

/** The parts of the state that a call with effects touches. */
export interface Records {
  readonly engine: Engine;
  readonly gate: Gate;
  readonly server: ServerView;
  readonly history: History;
}

/** Names the tool that the manifest gives for execute. */
export function executeTool(host: Host): string | undefined {
  return host.language().manifestEntry?.loop.execute;
}

/** Fetches a Run through the second door (II 6.6). One that never started has nothing there. */
export async function fetchStored(
  host: Host | undefined,
  run: Pick<Run, 'response'>,
  level?: 'summary' | 'full',
): Promise<Run['fetched']> {
  const id = hasStarted(run) ? resultOf(run)?.run_id : undefined;
  return id === undefined ? undefined : contentOf(await host?.language().fetchTrace(id, level));
}

/** Watches the Host carry out one request, and enters it in the history unless it ended before the gate. */
export async function recordRun<Report extends { type: string }>(
  { engine, gate, server, history }: Records,
  host: Host,
  intent: Intent,
  send: () => Promise<Report>,
): Promise<{ report: Report; recorded: boolean }> {
  const session = engine.sessions.peek();
  const before = server.world.peek();
  const lastCall = engine.calls.peek().at(-1)?.number ?? 0;
  const { approvals } = gate;
  const report = await send();

  const calls = engine.calls.peek().filter(({ number, name }) => number > lastCall && name === executeTool(host));
  const attempts = calls.flatMap(toAttempt);
  if (attempts.length === 0 && report.type !== 'denied') return { report, recorded: false };

  const { request, response } = attempts.at(-1) ?? {};
  const inline = resultOf({ response })?.trace;
  const [fetched] = await Promise.all([
    inline && request?.store !== false ? fetchStored(host, { response }, inline.level) : undefined,
    hasStarted({ response }) && server.readWorld(),
  ]);
  if (session !== engine.sessions.peek()) return { report, recorded: false };
  history.add({
    ...intent,
    gate: report.type === 'denied' ? 'denied' : gate.approvals > approvals ? 'approved' : 'open',
    withheld: report.type === 'invalid' ? 'The flow is not valid against the new catalog.' : undefined,
    attempts,
    response,
    fetched,
    before,
  });
  return { report, recorded: true };
}

/** Takes in what one of Harborview's own tools has done: a promotion, or a change of the world and its firings. */
export async function recordEffects(
  { engine, server, history }: Records,
  host: Host,
  { name, arguments: args, result }: Pick<ToolCall, 'name' | 'arguments' | 'result'>,
): Promise<void> {
  if (name === 'promote_flow' && isPromotedFlow(result)) {
    history.flowsByRef.set(result.ref, { program: args.flow });
    await server.readCatalog();
  }
  if (name !== 'world_advance' || !isWorldAdvance(result)) return;

  const session = engine.sessions.peek();
  const before = server.world.peek();
  const toRun = async (firing: Firing): Promise<Omit<Run, 'number'>> => {
    const { diagnostics, ...rest } = firing;
    const response = diagnostics ? { ...rest, diagnostics: [...diagnostics] } : rest;
    const { program, input } = history.flowsByRef.get(firing.ref) ?? {};
    const intent: Intent = { origin: 'firing', program, input, ref: firing.ref, mode: 'immediate', testRun: false };
    return { ...intent, gate: 'open', attempts: [], response, fetched: await fetchStored(host, { response }), before };
  };
  const [runs] = await Promise.all([
    Promise.all(result.fired.slice(-MOST_RUNS).map(toRun)),
    server.readWorld(),
    'remove_device' in args && server.readCatalog(),
  ]);
  if (session === engine.sessions.peek()) batch(() => runs.forEach((run) => history.add(run)));
}

/** Reads what a hand-written execute request is meant to do. */
export function intentOf({ flow, program_ref, input, mode, test_run }: JsonObject, history: History): Intent {
  const ref = typeof program_ref === 'string' ? program_ref : undefined;
  return {
    origin: 'console',
    program: flow ?? history.flowsByRef.get(ref)?.program,
    ref,
    input,
    mode: mode === 'deploy' ? mode : 'immediate',
    testRun: test_run === true,
  };
}

function toAttempt({ arguments: request, result: response }: ToolCall): Attempt[] {
  return isRun(response) || (isObject(response) && isRequestError(response)) ? [{ request, response }] : [];
}
