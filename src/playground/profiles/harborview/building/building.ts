import { batch, signal } from '@preact/signals';
import { isPromotedFlow, isWorldAdvance, isWorldStatus } from '../../../../engines/harborview/grammar/wire.ts';
import type { Firing, WorldStatus } from '../../../../engines/harborview/grammar/wire.ts';
import type { Host } from '../../../../host/host.ts';
import { isArray, isObject, type JsonObject } from '../../../../protocol/json.ts';
import type { ToolCall } from '../../../../text/share-link.ts';
import type { Observer, PastCall } from '../../../server.ts';
import { endOf, traceOf, type Run } from '../../../session/run.ts';
import type { PlaygroundSession } from '../../../session/session.ts';
import { NOTIFIER, stateOf } from './devices.ts';
import { momentBefore, startsOfFirings } from './replay.ts';
import { isReal, messagesIn, timeOf, type FacilitiesMessage } from './scene.ts';

const MOST_MESSAGES = 1000;

/** What tool calls have told the page about the building of one Session. */
export class ObservedBuilding implements Observer {
  /** The latest answer of `world_status`. */
  readonly world;
  /** What was really sent to facilities, oldest first. It outlasts the Runs of the history. */
  readonly messages = signal<readonly FacilitiesMessage[]>([]);
  readonly hasReadCoreGuide = signal(false);
  readonly #session: PlaygroundSession;

  constructor(session: PlaygroundSession, world: WorldStatus) {
    this.#session = session;
    this.world = signal(world);
  }

  snapshot(): WorldStatus {
    return this.world.peek();
  }

  keep(): unknown {
    const [messages, hasReadCoreGuide] = [this.messages.value, this.hasReadCoreGuide.value];
    return messages.length > 0 || hasReadCoreGuide ? { messages, hasReadCoreGuide } : undefined;
  }

  restore(kept: unknown): void {
    const { messages, hasReadCoreGuide }: JsonObject = isObject(kept) ? kept : {};
    const isMessage = (it: unknown): it is FacilitiesMessage => isObject(it) && typeof it.run === 'number';
    this.messages.value = isArray(messages) ? messages.filter(isMessage) : [];
    this.hasReadCoreGuide.value = hasReadCoreGuide === true;
  }

  async read(host: Host): Promise<void> {
    const answer = await host.callTool('world_status');
    if (answer.type === 'result' && isWorldStatus(answer.value)) this.world.value = answer.value;
  }

  onResult(result: unknown): void {
    if (isObject(result) && isObject(result.guide) && result.guide.level === 'core') this.hasReadCoreGuide.value = true;
  }

  onRun(run: Run): void {
    if (!isReal(run)) return;
    const sent = (world: Pick<WorldStatus, 'devices'>): number => Number(stateOf(world, NOTIFIER)?.sent_today ?? 0);
    // Without a trace, only the notifier's count tells of them.
    const length = run.origin === 'firing' ? 0 : sent(this.world.peek()) - sent(momentBefore(run));
    const untraced = Array.from({ length }, () => ({ run: run.number, time: timeOf(run), isRehearsed: false }));
    const added = traceOf(run) ? messagesIn(run) : untraced;
    if (added.length > 0) this.messages.value = [...this.messages.peek(), ...added].slice(-MOST_MESSAGES);
  }

  async afterCall(host: Host, { tool, arguments: args }: ToolCall, result: JsonObject): Promise<void> {
    if (tool === 'promote_flow' && isPromotedFlow(result)) {
      const validation = await host.language().validate(args.flow);
      const plan = validation.type === 'result' ? validation.value.plan : undefined;
      this.#session.history.byRef.set(result.ref, { program: args.flow, plan });
    }
    if (tool !== 'world_advance' || !isWorldAdvance(result)) return;

    const before = this.world.peek();
    const fetching = Promise.all(
      result.fired.map((response) => this.#session.runner.fetch({ response: runOf(response) })),
    );
    const [traces] = await Promise.all([fetching, this.read(host)]);
    this.#addFirings(before, args, result.fired, traces);
  }

  recall(world: unknown, past?: PastCall): void {
    const before = this.world.peek();
    if (isWorldStatus(world)) this.world.value = world;
    if (!past) return;
    const { call, result, traces } = past;
    if (call.tool === 'promote_flow' && isPromotedFlow(result)) {
      this.#session.history.byRef.set(result.ref, { program: call.arguments.flow });
    }
    if (call.tool !== 'world_advance' || !isWorldAdvance(result)) return;
    const fetched = result.fired.map(({ run_id }) => traces.get(run_id));
    this.#addFirings(before, call.arguments, result.fired, fetched);
  }

  #addFirings(before: WorldStatus, args: JsonObject, fired: readonly Firing[], traces: Run['fetched'][]): void {
    const { history } = this.#session;
    const runs = fired.map((firing, index): Omit<Run, 'number'> => {
      const { program, input } = history.byRef.get(firing.ref) ?? {};
      const intent = { origin: 'firing', program, input, ref: firing.ref, mode: 'immediate', options: {} } as const;
      const exchange = { attempts: [], response: runOf(firing) };
      return { ...intent, ...exchange, state: endOf(exchange), gate: 'open', fetched: traces[index] };
    });
    const starts = startsOfFirings(before, args, fired, runs.map(traceOf));
    batch(() => runs.forEach((run, index) => this.onRun(history.write({ ...run, before: starts[index] }))));
  }
}

function runOf({ diagnostics, ...firing }: Firing): Run['response'] {
  return diagnostics ? { ...firing, diagnostics: [...diagnostics] } : firing;
}

/** Gives the building of a Session with Harborview. */
export function buildingOf({ observer }: PlaygroundSession): ObservedBuilding {
  if (observer instanceof ObservedBuilding) return observer;
  throw new Error('This Session is not with Harborview.');
}
