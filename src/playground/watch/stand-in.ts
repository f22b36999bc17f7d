// The stages and the picture of the world draw from a Session. Here one is made from an agent's calls: it is never
// started, so it can send nothing.
import type { AgentCall, GateStatus } from '../../gate/calls.ts';
import { canonicalJson } from '../../protocol/json.ts';
import { Playground } from '../playground.ts';
import type { Server } from '../server.ts';
import { resultOf, type Run } from '../session/run.ts';
import type { PlaygroundSession } from '../session/session.ts';
import { toCheck } from '../session/validation.ts';
import { ENDPOINT_SERVER } from '../storage/link-work.ts';
import { blankWork, fieldText } from '../storage/work.ts';
import { draftOf, fetchedBy, runOf, textOf, validationOf, type Draft } from './call-facts.ts';

/** The playground as it would stand just after one call of the agent. */
export interface StandIn {
  readonly playground: Playground;
  /** The program that the call carries, or that its Run was of. */
  readonly draft?: Draft;
}

/** Makes the picture of the call at `index`, or of the start if there is none. */
export function standInFor(real: Playground, status: GateStatus, calls: readonly AgentCall[], index: number): StandIn {
  try {
    return retrace(real, status, calls, index);
  } catch {
    // A log may hold anything. With no manifest to read them by, its calls are shown as plain JSON.
    return retrace(real, { server: status.server }, [], -1);
  }
}

function retrace(real: Playground, status: GateStatus, calls: readonly AgentCall[], index: number): StandIn {
  const past = calls.slice(0, index + 1);
  const call = past.at(-1);
  const isWorld = (value: unknown): boolean => real.first.profile?.isWorld?.(value) ?? false;
  const worldOf = ({ world, answer }: AgentCall): unknown => [world, answer?.value].find(isWorld);
  // What the server was at first says nothing of a call whose forerunners are no longer kept.
  const start = (calls[0]?.number ?? 1) === 1 && isWorld(status.world) ? status.world : undefined;
  const from = start ? 0 : past.findIndex(worldOf) + 1;

  const server = serverFor(real, status, start !== undefined || from > 0);
  const playground = new Playground({ server, links: real.links });
  const session = playground.session.peek();
  const { history, observer } = session;
  session.manifest.value = status.manifest;
  session.status.value = 'ready';

  const traces = new Map(calls.flatMap((it) => fetchedBy(it, status) ?? []).map((it) => [it.run_id, it]));
  const lastSeen = past[from - 1];
  observer?.recall(start ?? (lastSeen && worldOf(lastSeen)));
  let shown: Run | undefined;
  for (const each of past.slice(from)) {
    const [facts, before] = [runOf(each, status), observer?.snapshot()];
    const result = each.answer?.isError ? undefined : each.answer?.value;
    const earlier = history.runs.peek().at(-1);
    observer?.recall(worldOf(each), { call: each, result, traces });
    if (facts) {
      const program = facts.program ?? history.byRef.get(facts.ref)?.program;
      const run = history.write({ ...facts, program, before });
      observer?.onRun(run);
    }
    const latest = history.runs.peek().at(-1);
    shown = latest === earlier ? undefined : latest;
  }
  const fetched = call && fetchedBy(call, status);
  const fetchedRun = fetched && history.runs.peek().findLast((run) => resultOf(run)?.run_id === fetched.run_id);
  if (fetchedRun) history.attach(fetchedRun.number, fetched);
  shown ??= fetchedRun;
  history.show(shown?.number);

  const language = status.manifest?.languages.find(({ name }) => name === shown?.language) ?? session.language.peek();
  const ran = language && shown?.program !== undefined ? { language, program: shown.program } : undefined;
  const draft = (call && draftOf(call, status)) ?? ran;
  if (call && draft) showDraft(session, draft, call, past, status);
  if (call?.attempts && !shown) showUnsent(session, call);
  return { playground, draft };
}

function serverFor({ first, choices }: Playground, status: GateStatus, knowsWorld: boolean): Server {
  const isFirst = status.manifest?.languages[0]?.name === first.recorded?.manifest.languages[0]?.name;
  return {
    id: isFirst ? first.id : (choices.find(({ id }) => id === status.server)?.id ?? ENDPOINT_SERVER),
    title: status.server,
    connect: () => Promise.reject(new Error('A server that is watched is never connected to.')),
    isRemote: true,
    isWatched: true,
    profile: isFirst && knowsWorld ? first.profile : undefined,
  };
}

/** A Run that was not validated in its own call is shown with the latest validation of the same program. */
function showDraft(
  session: PlaygroundSession,
  draft: Draft,
  call: AgentCall,
  past: readonly AgentCall[],
  status: GateStatus,
): void {
  const { mode, input, context } = session.history.shown.peek() ?? call.arguments;
  const [text, written] = [textOf(draft), canonicalJson(draft.program)];
  const work = {
    ...blankWork(session.server.id),
    language: draft.language.name,
    text,
    input: fieldText(input),
    context: fieldText(context),
    mode: mode === 'deploy' ? ('deploy' as const) : ('immediate' as const),
    options: call.arguments.test_run === true ? { test_run: true } : {},
  };
  session.opened.value = { work, origin: { kind: 'link' } };
  const isOfDraft = (it: AgentCall): boolean => canonicalJson(draftOf(it, status)?.program) === written;
  const borrows = session.history.shown.peek() !== undefined;
  const judged = borrows ? past.findLast((it) => validationOf(it) && (it === call || isOfDraft(it))) : call;
  session.validation.latest.value = toCheck(text, draft.language, judged && validationOf(judged));
}

function showUnsent({ runner }: PlaygroundSession, call: AgentCall): void {
  const isInvalid = validationOf(call)?.valid === false;
  runner.isPressed.value = call.state === 'running';
  if (call.state === 'asking') runner.blocked.value = 'Waiting for approval';
  else if (call.state !== 'running') runner.blocked.value = isInvalid ? 'Not run: it is not valid' : 'Not run';
}
