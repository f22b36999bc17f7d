import { batch, effect, signal, untracked } from '@preact/signals';
import { formatValue } from '../../text/format.ts';
import { evidenceOf } from '../building/scene.ts';
import type { Playground } from '../state/playground.ts';
import { loadProgress, resetProgress, saveProgress } from '../storage/progress.ts';
import type { Store } from '../storage/store.ts';
import { MISSIONS } from './course/index.ts';
import type { Findings, Mission, Sheet, Verdict } from './mission.ts';
import { tryAlarm, type Trial } from './trial.ts';

const UNSAVED = 'Your progress in the missions could not be saved in this browser. It lasts as long as this tab.';

/** One person's way through the missions: which is under way, how it stands, and which are done. */
export class Voyage {
  readonly current = signal<Mission | undefined>(undefined);
  /** One for each goal of the current mission. */
  readonly verdicts = signal<readonly Verdict[]>([]);
  /** Once all its goals have been met together, a mission stays solved, whatever is done next. */
  readonly isSolved = signal(false);
  readonly completed = signal<readonly string[]>([]);
  /** Counts the times that a mission was begun. */
  readonly beginnings = signal(0);

  readonly #playground: Playground;
  readonly #store: Store | undefined;
  readonly #trials = signal<ReadonlyMap<string, Trial>>(new Map());
  #onTrial = new Set<string>();
  #saved: string;

  constructor(playground: Playground, store?: Store) {
    const { completed, current } = loadProgress(store);
    this.#playground = playground;
    this.#store = store;
    this.completed.value = completed;
    this.current.value = MISSIONS.find(({ id }) => id === current);
    this.#saved = JSON.stringify({ completed, current: this.current.peek()?.id });
  }

  /** The mission to suggest: the first that is not done, counting on from the current one. */
  get next(): Mission | undefined {
    const from = MISSIONS.findIndex((mission) => mission === this.current.value) + 1;
    return [...MISSIONS.slice(from), ...MISSIONS].find(({ id }) => !this.completed.value.includes(id));
  }

  /** Judges the Session as it goes on. It gives the function that ends this. */
  watch(): () => void {
    if (this.current.peek()) this.#playground.view.missions.value = true;
    const stops = [
      effect(() => {
        void this.#playground.engine.sessions.value;
        this.#onTrial = new Set();
        this.#trials.value = new Map();
      }),
      effect(() => this.#startTrials()),
      effect(() => this.#judgeSoon()),
      effect(() => this.#save()),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** Begins a mission, or begins it again, on a freshly booted building. */
  begin(mission: Mission): void {
    const { engine, options, view } = this.#playground;
    this.leave();
    options.reset();
    view.drawer.value = undefined;
    this.open(mission, mission.start);
    engine.restart();
    batch(() => {
      this.current.value = mission;
      this.beginnings.value++;
    });
  }

  leave(): void {
    batch(() => {
      this.current.value = undefined;
      this.isSolved.value = false;
      this.verdicts.value = [];
    });
  }

  /** Puts a flow of a mission in the editor. Whatever draft was there stays among the drafts. */
  open({ id }: Mission, { flow, input, mode = 'immediate', testRun = false }: Sheet): void {
    const { workspace, options, view } = this.#playground;
    const work = { text: formatValue(flow), input: input ? formatValue(input) : '', mode };
    workspace.open({ work, origin: { kind: 'mission', name: id } });
    options.testRun.value = testRun;
    view.pane.value = 'flow';
  }

  forget(): void {
    resetProgress(this.#store);
    this.completed.value = [];
  }

  /** A Run changes the building just before it enters the history, so the verdict waits until both have happened. */
  #judgeSoon(): (() => void) | undefined {
    const mission = this.current.value;
    if (!mission || this.isSolved.value) return undefined;
    const findings = { ...evidenceOf(this.#playground), trials: this.#trials.value };
    const timer = setTimeout(() => this.#judge(mission, findings));
    return () => clearTimeout(timer);
  }

  #judge(mission: Mission, findings: Findings): void {
    const verdicts = mission.goals.map((goal) => goal.judge(findings));
    if (JSON.stringify(verdicts) !== JSON.stringify(this.verdicts.peek())) this.verdicts.value = verdicts;
    if (verdicts.some(({ state }) => state !== 'met')) return;
    this.isSolved.value = true;
    this.completed.value = [...new Set([...this.completed.peek(), mission.id])];
  }

  #startTrials(): void {
    const { history, engine, server } = this.#playground;
    if (!this.current.value?.needsTrials || history.runs.value.length === 0) return;
    const onTrial = this.#onTrial;
    for (const { ref } of server.world.value.deployed_automations) {
      const flow = history.flowsByRef.get(ref);
      if (!flow || onTrial.has(ref)) continue;
      onTrial.add(ref);
      void engine
        .inSpareSession((host) => tryAlarm(host, flow))
        .catch((): Trial => ({ program: flow.program, alerts: [], fault: 'that engine stopped.' }))
        .then((trial) => {
          if (onTrial === this.#onTrial) this.#trials.value = new Map(this.#trials.peek()).set(ref, trial);
        });
    }
  }

  #save(): void {
    const { view, notices } = this.#playground;
    const completed = [...this.completed.value];
    const current = view.missions.value && !this.isSolved.value ? this.current.value?.id : undefined;
    const progress = JSON.stringify({ completed, current });
    if (progress === this.#saved) return;
    this.#saved = progress;
    if (!saveProgress({ completed, current }, this.#store) && completed.length > 0)
      untracked(() => notices.show(UNSAVED));
  }
}
