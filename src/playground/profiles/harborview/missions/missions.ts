import { batch, computed, effect, signal } from '@preact/signals';
import { openHost, type Host } from '../../../../host/host.ts';
import { undoNotice } from '../../../notices.ts';
import type { Playground } from '../../../playground.ts';
import type { Server } from '../../../server.ts';
import { hasEnded, type Run } from '../../../session/run.ts';
import { follow, type PlaygroundSession } from '../../../session/session.ts';
import { isValid } from '../../../session/validation.ts';
import { decodeTabMission, encodeTabMission, type TabMission } from '../../../storage/formats.ts';
import { loadProgress, resetProgress, saveProgress } from '../../../storage/settings.ts';
import type { BrowserStore } from '../../../storage/store.ts';
import { isSameWork, type Origin } from '../../../storage/work.ts';
import { ObservedBuilding } from '../building/building.ts';
import { workOf, type SampleFlow } from '../steps.ts';
import { leavesDoorsLocked, ownPart, standingOf } from './judging.ts';
import { MET, type Evidence, type GoalStatus, type Mission } from './mission.ts';
import { MISSIONS } from './tasks/index.ts';
import { tryAlarm, type AlarmTrial } from './trial.ts';

const TAB_MISSION = 'mission';
const START = 'start';
const UNSAVED = 'Your progress in the missions could not be saved in this browser. It lasts as long as this tab.';
const NOT_CLEARED = 'Your progress is not cleared: this browser would not store the change.';

/** One person's way through the missions: which is under way, how it stands, and which are done. */
export class Missions {
  readonly current = signal<Mission | undefined>(undefined);
  /** Once all its goals have been met together, a mission stays solved, whatever is done next. */
  readonly isSolved = signal(false);
  readonly completed = signal<readonly string[]>([]);
  /** Counts the times that a mission was begun. */
  readonly beginnings = signal(0);
  /** One for each goal of the current mission. */
  readonly statuses = signal<readonly GoalStatus[]>([]);
  /** Whether the editor holds something that the mission does not count. */
  readonly isSetAside = computed(() => {
    const mission = this.current.value;
    return mission !== undefined && !counts(this.#playground.workspace.current.value.origin, mission);
  });

  readonly #playground: Playground;
  readonly #store: BrowserStore | undefined;
  readonly #trials = new WeakMap<PlaygroundSession, Map<string, AlarmTrial | undefined>>();
  /** The draft that the mission was last worked on in, or `START`. */
  readonly #flow = signal<string | undefined>(undefined);
  readonly #trialsDone = signal(0);
  /** Missions that were solved here, and that storage would not take. */
  readonly #unsaved = signal<readonly string[]>([]);

  constructor(playground: Playground, store?: BrowserStore) {
    this.#playground = playground;
    this.#store = store;
    this.reload();
  }

  /** The mission to suggest: the first that is not done, counting on from the current one. */
  get next(): Mission | undefined {
    const from = MISSIONS.findIndex((mission) => mission === this.current.value) + 1;
    return [...MISSIONS.slice(from), ...MISSIONS].find(({ id }) => !this.completed.value.includes(id));
  }

  /** Takes up the mission that was under way, and judges the Session as it goes on. It gives what ends this. */
  watch(): () => void {
    const { view, workspace, notices, kept } = this.#playground;
    const isOpen = view.panel('missions');
    // A tab goes on with its own mission, as it does with its Session. A new tab takes up the latest of any tab.
    const ofTab = decodeTabMission(kept.store?.read(TAB_MISSION) ?? '');
    const left: TabMission =
      ofTab.kind === 'readable'
        ? ofTab.value
        : { id: loadProgress(this.#store).current, isSolved: false, isOpen: true };
    const mission = MISSIONS.find(({ id }) => id === left.id);
    if (mission) this.#set(mission, left.isSolved, left.isSolved ? mission.goals.map(() => MET) : []);
    this.#flow.value = left.flow;
    if (mission && left.isOpen) isOpen.value = true;
    if (workspace.isUnasked && left.isOpen && !left.isSolved) this.resume();
    const underWay = computed(() => (isOpen.value && !this.isSolved.value ? this.current.value?.id : undefined));
    let stored = underWay.peek();
    const stops = [
      effect(() => this.#startTrials()),
      effect(() => this.#judgeSoon()),
      follow([workspace.current, workspace.saving, this.beginnings], () => this.#noteFlow(isOpen.peek())),
      follow([underWay], () => {
        if (stored !== underWay.value) saveProgress({ completed: [], current: (stored = underWay.value) }, this.#store);
      }),
      effect(() => {
        const now = { id: this.current.value?.id, isSolved: this.isSolved.value, isOpen: isOpen.value };
        if (now.id === undefined) kept.store?.remove(TAB_MISSION);
        else kept.store?.write(TAB_MISSION, encodeTabMission({ ...now, flow: this.#flow.value }));
      }),
      notices.derive(() => this.#unsaved.value.length > 0 && { message: UNSAVED }),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** Reads again which missions are done, as after another tab has stored that. */
  reload(): void {
    this.completed.value = [...new Set([...loadProgress(this.#store).completed, ...this.#unsaved.peek()])];
  }

  /** Begins a mission, or begins it again, on a freshly booted building. */
  begin(mission: Mission): void {
    const { view, workspace } = this.#playground;
    const before = [this.current.peek(), this.isSolved.peek(), this.statuses.peek()] as const;
    const [flow, returnToWork] = [this.#flow.peek(), workspace.bookmark()];
    view.drawer.value = undefined;
    this.open(mission, mission.start);
    this.#playground.renew({
      message: 'The mission has a fresh building.',
      undo: () => {
        this.#set(...before);
        this.#flow.value = flow;
        returnToWork();
      },
    });
    this.#set(mission, false, []);
  }

  /** Puts the current mission's flow back in the editor: the one that this tab left, or its latest draft, or its start. */
  resume(): void {
    const { workspace } = this.#playground;
    const mission = this.current.peek();
    if (!mission || (!workspace.isUnasked && isOf(workspace.current.peek().origin, mission))) return;
    const drafts = this.#flow.peek() === START ? [] : workspace.drafts();
    const draft =
      drafts.find(({ id }) => id === this.#flow.peek()) ??
      drafts.find((entry) => entry.kind === 'readable' && isOf(entry.value.origin, mission));
    if (draft?.isOpen) return;
    if (draft) workspace.reopen(draft.id);
    else this.open(mission, mission.start);
    workspace.left.value = undefined;
  }

  /** Puts a flow of a mission in the editor. Whatever draft was there stays among the drafts. */
  open({ id }: Mission, sample: SampleFlow): void {
    this.#playground.workspace.open({ work: workOf(sample), origin: { kind: 'mission', name: id } });
    this.#playground.view.pane.value = 'program';
  }

  /** Clears the progress, in a way that can be undone. */
  forget(): void {
    const completed = [...this.completed.peek()];
    resetProgress(this.#store);
    this.#unsaved.value = [];
    this.reload();
    const { notices } = this.#playground;
    if (this.completed.peek().length > 0) notices.show(NOT_CLEARED);
    else if (completed.length > 0)
      notices.show(undoNotice('Your progress is cleared.', () => this.#complete(completed)));
  }

  #set(mission: Mission | undefined, isSolved: boolean, statuses: readonly GoalStatus[]): void {
    batch(() => {
      this.current.value = mission;
      this.isSolved.value = isSolved;
      this.statuses.value = statuses;
      this.beginnings.value++;
    });
  }

  /** A flow of the user's own is taken for the mission's only while the mission is on screen beside it. */
  #noteFlow(isOpen: boolean): void {
    const { workspace } = this.#playground;
    const [mission, { work, origin }] = [this.current.peek(), workspace.current.peek()];
    if (!mission || workspace.isUnasked || !(isOpen ? counts : isOf)(origin, mission)) return;
    const start = workOf(mission.start);
    if (work.server !== start.server) return;
    this.#flow.value = workspace.openId ?? (isSameWork(work, start) ? START : undefined);
  }

  /** Stores only what is new, so that a tab never brings back what another has cleared. */
  #complete(ids: readonly string[]): void {
    const completed = [...this.#unsaved.peek(), ...ids];
    const isStored = saveProgress({ completed, current: loadProgress(this.#store).current }, this.#store);
    this.#unsaved.value = isStored ? [] : completed;
    this.reload();
  }

  /**
   * A Run changes the building just before it enters the history, so judging waits until both have happened. The history
   * is asked to keep any old Run on which the judgement rests.
   */
  #judgeSoon(): (() => void) | undefined {
    const [mission, session] = [this.current.value, this.#playground.session.value];
    const { observer: building, history, opened, validation, catalogVersion } = session;
    if (!mission || this.isSolved.value || !(building instanceof ObservedBuilding)) return undefined;
    void this.#trialsDone.value;
    const { work, origin } = opened.value;
    const check = validation.latest.value;
    const held = work.options.expected_catalog_version;
    // A draft may bring a token from another Session, which is stale though nothing has been changed in this one.
    const hasChanged = catalogVersion.value !== session.server.recorded?.catalog.catalog_version;
    // What the editor holds may change at any moment, so it makes no Run dispensable.
    const evidenceOf = (runs: readonly Run[]): Evidence => ({
      ...ownPart(building.world.value, runs, (source) => counts(source, mission)),
      trials: this.#trials.get(session) ?? new Map(),
      hasReadCoreGuide: building.hasReadCoreGuide.value,
      holdsValidFlow: false,
      holdsStaleToken: false,
    });
    const standing = (runs: readonly Run[]): string => standingOf(mission, evidenceOf(runs.filter(hasEnded)));
    history.isNeeded = (run, among) => standing(among) !== standing(among.filter((it) => it !== run));
    const evidence: Evidence = {
      ...evidenceOf(history.ended.value),
      holdsValidFlow: isOf(origin, mission) && isValid(check),
      holdsStaleToken: counts(origin, mission) && hasChanged && held !== undefined && held !== catalogVersion.value,
    };
    const timer = setTimeout(() => this.#judge(mission, evidence));
    return () => {
      clearTimeout(timer);
      history.isNeeded = undefined;
    };
  }

  #judge(mission: Mission, evidence: Evidence): void {
    const statuses = mission.goals.map((goal) => goal.judge(evidence));
    const harm = statuses.every(({ state }) => state === 'met') && leavesDoorsLocked(evidence, mission.mayUnlock);
    if (harm) statuses.splice(-1, 1, harm);
    if (JSON.stringify(statuses) !== JSON.stringify(this.statuses.peek())) this.statuses.value = statuses;
    if (statuses.some(({ state }) => state !== 'met')) return;
    this.#complete([mission.id]);
    this.isSolved.value = true;
  }

  #startTrials(): void {
    const session = this.#playground.session.value;
    const { observer: building, history, server } = session;
    if (!this.current.value?.needsTrials || !(building instanceof ObservedBuilding) || history.runs.value.length === 0)
      return;
    const trials = this.#trials.get(session) ?? new Map<string, AlarmTrial | undefined>();
    this.#trials.set(session, trials);
    for (const { ref } of building.world.value.deployed_automations) {
      const flow = history.byRef.get(ref);
      if (!flow || trials.has(ref)) continue;
      trials.set(ref, undefined);
      void inSpareSession(server, (host) => tryAlarm(host, flow))
        .catch((): AlarmTrial => ({ program: flow.program, alerts: [], fault: 'the spare building’s engine stopped.' }))
        .then((trial) => {
          trials.set(ref, trial);
          this.#trialsDone.value++;
        });
    }
  }
}

function isOf({ kind, name }: Origin, mission: Mission): boolean {
  return kind === 'mission' && name === mission.id;
}

/** A mission counts its own flows and the user's, but no example, link or flow of another mission. */
function counts(origin: Origin, mission: Mission): boolean {
  return isOf(origin, mission) || origin.kind === 'new' || origin.kind === 'file';
}

/** Does a task in a Session of its own, which nothing else sees. Its building is thrown away, so all is approved. */
async function inSpareSession<Result>(server: Server, task: (host: Host) => Promise<Result>): Promise<Result> {
  const ending = new AbortController();
  const tap = { sent: () => undefined, received: () => undefined };
  try {
    const connection = await server.connect({ tap, signal: ending.signal, onLost: () => ending.abort() });
    return await task(await openHost(connection, { approve: () => true }));
  } finally {
    ending.abort();
  }
}
