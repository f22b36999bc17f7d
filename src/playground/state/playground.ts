import { batch, computed, effect, untracked, type ReadonlySignal } from '@preact/signals';
import { formatValue } from '../../text/format.ts';
import { canonicalJson } from '../../protocol/json.ts';
import { exampleOf, findExample, FIRST_EXAMPLE, workOf } from '../examples/examples.ts';
import { createWorkspace, type Workspace } from '../storage/workspace.ts';
import { contentOf, Engine, type Launch } from './engine.ts';
import type { FirstState } from './first-state.ts';
import { Gate } from './gate.ts';
import { History } from './history.ts';
import { Notices } from './notices.ts';
import { RunOptions } from './run-options.ts';
import { traceOf, type Run } from './run.ts';
import { Runner } from './runner.ts';
import { Selection } from './selection.ts';
import { ServerView } from './server-view.ts';
import { toCheck, Validation } from './validation.ts';
import { View } from './view.ts';

/** What the state needs from the place where it runs. */
export interface Surroundings {
  readonly launch: Launch;
  /** Does a task once what is pending has been painted. */
  afterPaint(task: () => void): void;
}

/** All the state of the playground. Making it has no effects, so the build can draw it; `start` brings it to life. */
export class Playground {
  readonly links: FirstState['links'];
  readonly notices = new Notices();
  readonly view = new View();
  readonly gate = new Gate();
  readonly options = new RunOptions();
  readonly history = new History();
  readonly workspace: Workspace;
  readonly engine: Engine;
  readonly server: ServerView;
  readonly validation: Validation;
  readonly runner: Runner;
  readonly selection: Selection;

  /** These notices are about a link, a file or a draft, so they go when other work is opened. */
  readonly #noticesOnWork = new Set<string>();
  readonly #shownIdentity = computed(() => canonicalJson(this.history.shown.value?.program));

  /** Whether the Run on show is a Run of the flow in the editor. */
  readonly showsEditedFlow = computed(
    (): boolean =>
      this.history.shown.value !== undefined &&
      this.#shownIdentity.value === canonicalJson(this.validation.drawn.value.program),
  );

  constructor(first: FirstState, { launch, afterPaint }: Surroundings) {
    const work = workOf(FIRST_EXAMPLE);
    this.links = first.links;
    this.workspace = createWorkspace({
      initial: { work, origin: { kind: 'example', name: FIRST_EXAMPLE.name } },
      findExample: (name) => {
        const example = findExample(name);
        return example && workOf(example);
      },
      notify: (message) => {
        this.notices.show(message);
        this.#noticesOnWork.delete(message);
        // Not at once: a damaged link is reported first, and the work to fall back on is opened straight after.
        queueMicrotask(() => this.#noticesOnWork.add(message));
      },
    });
    this.engine = new Engine(launch, (request) => this.gate.ask(request), this.notices);
    this.server = new ServerView(this.engine, first.world, first.catalog);
    this.validation = new Validation(
      toCheck(work.text, first.validation),
      async (program) => contentOf(await (await this.engine.host())?.language().validate(program)),
      afterPaint,
    );
    this.runner = new Runner(this);
    this.selection = new Selection(
      computed(() => this.validation.chart.value?.plan.steps ?? []),
      computed(() => traceOf(this.history.shown.value)?.steps ?? []),
    );
  }

  /** Opens the first Session, and makes each part follow the others. It gives the function that undoes this. */
  start(): () => void {
    const { engine, workspace, server, history, selection } = this;
    engine.restart();
    const text = computed(() => workspace.current.value.work.text);
    const stops = [
      follow([engine.sessions], () => this.#enterSession()),
      follow([text, server.catalogVersion, engine.sessions], () => this.#validate(text.value)),
      follow([workspace.opens], () => this.#enterFlow()),
      follow([workspace.current, history.runs], () => (this.runner.blocked.value = undefined)),
      follow([computed(() => history.shown.value?.number)], () => selection.clear()),
      () => engine.stop(),
    ];
    return () => stops.forEach((stop) => stop());
  }

  /** Runs the flow in the editor, and turns to the stages. */
  readonly run = async (): Promise<void> => {
    await this.runner.runWork(this.workspace.current.peek().work);
    this.view.pane.value = 'stages';
  };

  /** Puts a Run of the history on show. */
  readonly showRun = (number: number): void => {
    batch(() => {
      this.runner.blocked.value = undefined;
      this.history.show(number);
      this.view.pane.value = 'stages';
    });
  };

  /** Opens the flow of a Run beside it, so that its path shows on the plan. No draft is overwritten. */
  readonly openFlowOf = ({ number, program, input, mode, testRun, origin }: Run): void => {
    const work = {
      text: formatValue(program),
      input: input === undefined ? '' : JSON.stringify(input),
      mode: origin === 'firing' ? 'deploy' : mode,
    };
    this.workspace.open({ work, origin: { kind: 'new' } });
    this.options.testRun.value = testRun;
    this.showRun(number);
  };

  #validate(text: string): void {
    if (this.engine.status.peek() !== 'ready') this.validation.withdraw(text);
    void this.validation.check(text);
  }

  #enterSession(): void {
    this.gate.answer(false);
    this.history.clear();
    this.selection.clear();
    this.options.heldToken.value = undefined;
    void this.server.readWorld();
    void this.server.readCatalog();
  }

  #enterFlow(): void {
    const example = exampleOf(this.workspace.current.peek().origin);
    this.gate.answer(false);
    this.options.testRun.value = example?.testRun === true;
    if (example?.byHand) this.view.handControls.value = true;
    for (const message of this.#noticesOnWork) this.notices.dismiss(message);
    this.#noticesOnWork.clear();
    this.history.show(undefined);
    this.selection.clear();
  }
}

/** Reacts now, and whenever one of the causes changes. */
function follow(causes: readonly ReadonlySignal<unknown>[], react: () => void): () => void {
  return effect(() => {
    for (const cause of causes) void cause.value;
    untracked(react);
  });
}
