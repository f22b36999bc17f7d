import { batch, computed, signal, type ReadonlySignal } from '@preact/signals';
import { quote, quoteAll } from '../protocol/suggest.ts';
import { formatValue } from '../text/format.ts';
import { watchConnection } from './connection-notices.ts';
import { NOT_DOWNLOADED, Notices, undoNotice, type Notice } from './notices.ts';
import type { ExampleWork, Server, ServerChoice } from './server.ts';
import { History } from './session/history.ts';
import { labelOf, resultOf, type Run } from './session/run.ts';
import { follow, PlaygroundSession } from './session/session.ts';
import { executeVerdict } from './stages/verdicts.ts';
import { KeptSessions, type SessionTab } from './storage/kept-sessions.ts';
import { LinkReplay } from './storage/link-calls.ts';
import { blankWork, fieldText, isSameWork, titleOf, type Opened } from './storage/work.ts';
import { Workspace } from './storage/workspace.ts';
import { View } from './view.ts';

const MOST_AUTOMATIC_RESTARTS = 3;

const RESTARTED = 'The engine stopped and has been restarted, in a fresh Session. What you wrote is untouched.';

const STORAGE_NOTICES: Readonly<Record<string, string>> = {
  full: "This browser's storage is full, so your latest changes are not saved. Delete old drafts, or download this one.",
  blocked:
    'This browser blocks storage, so your work lasts only as long as this tab. Download it, or share it as a link.',
  deleted: 'This draft was deleted in another tab, so it now exists only in this tab.',
};

export interface PlaygroundOptions {
  /** The server of a first visit. */
  readonly server: Server;
  /** The other entries of the picker. */
  readonly others?: readonly ServerChoice[];
  /** Where each code, status and error kind is defined. */
  readonly links?: Readonly<Record<string, string>>;
}

/** What a fresh Session has replaced, and the way back to it. */
interface Renewal {
  readonly message: string;
  undo?(): void;
  /** Whether the fresh Session holds only what can be had again. The way back then stays open, also for the next page. */
  isSpare?(fresh: PlaygroundSession): boolean;
}

/** The state of the whole screen. Making it has no effects, so the build can draw it; `start` brings it to life. */
export class Playground {
  readonly notices = new Notices();
  readonly view = new View();
  readonly replay = new LinkReplay(this);
  readonly kept = new KeptSessions(this.notices);
  readonly workspace: Workspace;
  /** The server of a first visit. */
  readonly first: Server;
  readonly choices: readonly ServerChoice[];
  readonly links: Readonly<Record<string, string>>;
  /** The Session with the server of the work on screen. */
  readonly session: ReadonlySignal<PlaygroundSession>;

  /** One for each server that has been picked. Each lives on while another is on screen. */
  readonly #sessions = signal<ReadonlyMap<string, PlaygroundSession>>(new Map());
  readonly #retired = signal<(Renewal & { session: PlaygroundSession }) | undefined>(undefined);
  /** The Sessions that the tab's next page finds. A spare one does not take the place of the user's own. */
  readonly #lasting = computed(() => {
    const retired = this.#retired.value;
    return [...this.#sessions.value.values()].map((it) =>
      retired?.session.server === it.server && retired.isSpare?.(it) ? retired.session : it,
    );
  });
  /** The Session whose Run was under way when another server was put on screen. */
  readonly #leftRunning = signal<PlaygroundSession | undefined>(undefined);
  #entered: { session?: PlaygroundSession; opens?: number } = {};
  #crashes = 0;

  constructor({ server, others = [], links = {} }: PlaygroundOptions) {
    this.first = server;
    this.choices = [{ id: server.id, label: server.title, load: async () => server }, ...others];
    this.links = links;
    const first = new PlaygroundSession(server, startOf(server));
    this.#install(first);
    this.workspace = new Workspace(startOf(server), {
      prepare: (id) => (this.#sessions.peek().has(id) ? undefined : this.#load(id)),
      startOf: (id) => startOf(this.#serverOf(id) ?? server),
      findExample: (name, id) => this.#serverOf(id)?.profile?.examples.find((it) => it.name === name)?.work,
    });
    this.session = computed(() => this.#sessions.value.get(this.workspace.current.value.work.server) ?? first);
  }

  /** The example that the work on screen began as. */
  readonly example = computed((): ExampleWork | undefined => {
    const { kind, name } = this.workspace.current.value.origin;
    return this.session.value.profile?.examples.find((example) => kind === 'example' && example.name === name);
  });

  /** Opens the first Session, and makes each part follow the others. It gives the function that undoes this. */
  start(tab: SessionTab = window): () => void {
    const { workspace, notices, session } = this;
    const status = computed(() => session.value.status.value);
    const stops = [
      this.kept.start(tab, this.#lasting),
      follow([workspace.current, workspace.opens, session], () => this.#feedSession()),
      follow([workspace.linkCalls], () => void this.replay.preview()),
      follow([status], () => this.#restartIfLost()),
      watchConnection(notices, session, () => this.#restart()),
      notices.derive(() => this.#storageNotice()),
      notices.derive(() => this.#renewalNotice()),
      notices.derive(() => this.#leftDraftNotice()),
      notices.derive(() => this.#leftRunNotice()),
      notices.derive(() => workspace.complaint.value !== undefined && { message: workspace.complaint.value }),
      () => [...this.#sessions.peek().values(), this.#retired.peek()?.session].forEach((it) => it?.end()),
    ];
    // A built-in Session is restored on return. The answer of a real server would be lost.
    tab.addEventListener('beforeunload', (event) => {
      const sessions = [...this.#sessions.peek().values()];
      if (sessions.some(({ server, history }) => server.isRemote && history.underWay.peek())) event.preventDefault();
    });
    return () => stops.forEach((stop) => stop());
  }

  /** Runs the work on screen, and turns to the stages. */
  readonly run = async (): Promise<void> => {
    const { workspace } = this;
    if (workspace.isLoading.peek()) return;
    if (this.replay.next.peek()) return this.replay.run();
    const [opens, { options }] = [workspace.opens.peek(), workspace.current.peek().work];
    workspace.left.value = undefined;
    const run = await this.session.peek().runner.runWork();
    if (opens !== workspace.opens.peek()) return;
    this.view.pane.value = 'stages';
    const token = run?.attempts.at(-1)?.request.expected_catalog_version;
    if (resultOf(run) && options.expected_catalog_version !== undefined && typeof token === 'string') {
      if (options === workspace.current.peek().work.options) workspace.setOptions({ expected_catalog_version: token });
    }
  };

  /** Puts a Run of the history on show. */
  readonly showRun = (number: number): void => {
    const { runner, history } = this.session.peek();
    batch(() => {
      runner.blocked.value = undefined;
      history.show(number);
      this.view.pane.value = 'stages';
    });
  };

  /** Opens what a Run was given beside it, so that its path shows on the plan. No draft is overwritten. */
  readonly openWorkOf = ({ number, language, program, input, context, mode, options, origin }: Run): void => {
    const work = {
      ...blankWork(this.session.peek().server.id),
      endpoint: this.workspace.current.peek().work.endpoint,
      language,
      text: typeof program === 'string' ? program : formatValue(program),
      input: fieldText(input),
      context: fieldText(context),
      mode: origin === 'firing' ? 'deploy' : mode,
      options,
    };
    this.workspace.open({ work, origin: { kind: 'new' } });
    this.showRun(number);
  };

  /** Opens a fresh Session with the server on screen. With `renewal`, one in which something was done can be had back. */
  renew(renewal?: Renewal): void {
    const old = this.session.peek();
    const keeps = renewal && old.runner.hasActed.peek() && ['starting', 'ready'].includes(old.status.peek());
    const retries = !renewal && old.status.peek() === 'failed';
    const retired = this.#retired.peek();
    const isOverWith = retired?.session.server === old.server && !this.#canUndo(old);
    if (keeps || isOverWith) {
      retired?.session.end();
      this.#retired.value = undefined;
    }
    if (keeps) old.runner.withdraw();
    else old.end();
    // An engine that never started has not had the Session that an earlier page left.
    if (!retries) this.kept.forget(old.server.id);
    const fresh = new PlaygroundSession(old.server, this.workspace.current.peek(), old.wire);
    fresh.start(retries ? this.kept.restorationOf(fresh) : undefined);
    batch(() => {
      this.#install(fresh);
      // The way back from an earlier renewal now leads through this one too.
      if (!keeps && !isOverWith && renewal?.undo && retired?.session.server === old.server) {
        const undo = (): void => [renewal, retired].forEach((step) => step.undo?.());
        this.#retired.value = { ...renewal, session: retired.session, undo };
      }
      if (!keeps) return;
      this.#retired.value = { ...renewal, session: old };
      this.workspace.left.value = undefined;
    });
    // It may have been dismissed after the last renewal, in the same words.
    const notice = keeps && this.#renewalNotice();
    if (notice) this.notices.show(notice);
  }

  /** Connects the remote server afresh. Its Runs stay listed, unless the address now names another server. */
  reconnect(isAnother: boolean): void {
    const { server, wire, history } = this.session.peek();
    const underWay = history.underWay.peek();
    this.session.peek().end();
    if (isAnother) wire.clear();
    if (isAnother && underWay) {
      this.notices.show(`You left ${server.title} before it had answered. Your last request may have run there.`);
    }
    history.forgetKeys();
    if (history.shown.peek()?.state !== 'lost') history.show(underWay?.number);
    const fresh = new PlaygroundSession(
      server,
      this.workspace.current.peek(),
      wire,
      isAnother ? new History() : history,
    );
    fresh.start();
    this.#install(fresh);
  }

  #serverOf(id: string): Server | undefined {
    return this.#sessions.peek().get(id)?.server;
  }

  #install(session: PlaygroundSession): void {
    this.#sessions.value = new Map(this.#sessions.peek()).set(session.server.id, session);
  }

  /** Downloads a server, and answers whether it is there. */
  async #load(id: string): Promise<boolean> {
    const choice = this.choices.find((candidate) => candidate.id === id);
    if (!choice) {
      const known = quoteAll(this.choices.map((candidate) => candidate.id));
      this.workspace.complain(`There is no server ${quote(id)}. The servers are ${known}.`);
      return false;
    }
    const server = await choice.load().catch(() => this.notices.show(NOT_DOWNLOADED));
    if (server && !this.#serverOf(id)) {
      this.#install(new PlaygroundSession(server, startOf(server)));
    }
    return server !== undefined;
  }

  #feedSession(): void {
    const [session, opened, opens] = [this.session.peek(), this.workspace.current.peek(), this.workspace.opens.peek()];
    const { server, status, validation } = session;
    if (opens !== this.#entered.opens) this.#enterWork(session, opened);
    this.#entered = { session, opens };
    session.opened.value = opened;
    if (status.peek() === 'idle' && !server.isRemote) session.start(this.kept.restorationOf(session));
    else if (status.peek() !== 'ready') validation.withdraw(opened.work.text);
  }

  /** A return to a server finds its screen as it was left. Any other opening clears the Run on show. */
  #enterWork(session: PlaygroundSession, { work }: Opened): void {
    const left = this.#entered.session;
    const isSwitch = left !== undefined && left.server !== session.server;
    left?.runner.withdraw();
    if (isSwitch && left.history.underWay.peek()) this.#leftRunning.value = left;
    if (this.#leftRunning.peek()?.server === session.server) this.#leftRunning.value = undefined;
    const isReturn = isSwitch && isSameWork(session.opened.peek().work, work);
    if (!isReturn) session.leaveWork();
    const panel = this.example.peek()?.opens;
    if (panel !== undefined) this.view.panel(panel).value = true;
  }

  #restartIfLost(): void {
    const { status, server } = this.session.peek();
    if (status.peek() !== 'lost' || server.isRemote) return;
    if (++this.#crashes > MOST_AUTOMATIC_RESTARTS) return this.notices.dismiss(RESTARTED);
    this.renew();
    const fresh = this.session.peek();
    const isFresh = (): boolean => this.session.value === fresh && fresh.history.runs.value.length === 0;
    this.notices.showWhile({ message: RESTARTED }, isFresh);
  }

  #restart(): void {
    this.#crashes = 0;
    this.renew();
  }

  #storageNotice(): Notice | undefined {
    const state = this.workspace.saving.value;
    const message = STORAGE_NOTICES[state];
    const actions = state === 'deleted' ? [{ label: 'Save it again', perform: () => this.workspace.save() }] : [];
    return message === undefined ? undefined : { message, actions };
  }

  #leftDraftNotice(): Notice | undefined {
    const left = this.workspace.left.value;
    if (!left) return undefined;
    const where = left.draft === undefined ? 'was not saved, and has been replaced' : 'is kept under Drafts';
    return undoNotice(`Your draft ${quote(titleOf(left))} ${where}.`, () => this.workspace.back());
  }

  #leftRunNotice(): Notice | undefined {
    const { server, history } = this.#leftRunning.value ?? {};
    const run = history?.runs.value.at(-1);
    if (!server || !run) return undefined;
    const show = (): void => {
      this.workspace.pickServer(server.id);
      this.showRun(run.number);
    };
    const message = `${labelOf(run)} on ${server.title}: ${executeVerdict(run).text}`;
    return { message, actions: [{ label: 'Show it', perform: show }], isCalm: run.state !== 'lost' };
  }

  /** The way back from the latest renewal, until something is done in the fresh Session that going back would lose. */
  #renewalNotice(): Notice | undefined {
    const [retired, session] = [this.#retired.value, this.session.value];
    if (retired?.session.server !== session.server || !this.#canUndo(session)) return undefined;
    return undoNotice(retired.message, () => this.#undoRenewal());
  }

  #canUndo(fresh: PlaygroundSession): boolean {
    return this.#retired.value?.isSpare?.(fresh) ?? !fresh.runner.hasActed.value;
  }

  #undoRenewal(): void {
    const retired = this.#retired.peek();
    if (!retired) return;
    this.session.peek().end();
    batch(() => {
      this.#install(retired.session);
      this.#retired.value = undefined;
      retired.undo?.();
    });
  }
}

/** What a server shows at first: its first example, if it has any. */
function startOf({ id, profile }: Server): Opened {
  const [example] = profile?.examples ?? [];
  return example
    ? { work: example.work, origin: { kind: 'example', name: example.name } }
    : { work: blankWork(id), origin: { kind: 'new' } };
}
