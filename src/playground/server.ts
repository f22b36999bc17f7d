// What the playground is told about a server. All else it learns from the manifest, the tools and the catalog.
import type { ComponentType } from 'preact';
import type { Connection } from '../host/connection.ts';
import type { Host } from '../host/host.ts';
import type { JsonObject } from '../protocol/json.ts';
import type { CatalogEntry, CatalogListResult, Manifest, PlanStep, ValidateResponse } from '../protocol/wire.ts';
import type { ToolCall } from '../text/share-link.ts';
import type { LanguageSupport } from '../text/support.ts';
import type { Run } from './session/run.ts';
import type { PlaygroundSession } from './session/session.ts';
import type { WireTap } from './session/wire-log.ts';
import type { Work } from './storage/work.ts';

/** An entry of the server picker. Nothing of it is downloaded until it is picked. */
export interface ServerChoice {
  /** Links and drafts store it, so it never changes. */
  readonly id: string;
  readonly label: string;
  load(): Promise<Server>;
}

export interface Server {
  readonly id: string;
  readonly title: string;
  /** Opens the connection of one Session. */
  connect(options: ConnectOptions): Promise<Connection>;
  /** A real system: it is connected only by `Playground.renew`, never restarted, and validated at a pause in typing. */
  readonly isRemote?: boolean;
  /** The welcome text of its latest handshake, if that may differ from the first. */
  readonly instructions?: string;
  /** Whether a request may reach it twice, as when a browser repeats one whose connection has broken. */
  readonly mayHearTwice?: boolean;
  /** What is shown is an agent's work, so no control may act on it. */
  readonly isWatched?: boolean;
  /** Stands above the editor: a form with an address, say. */
  readonly Panel?: ComponentType;
  /** Stands across the top of the screen, and says how the connection is. */
  readonly Strip?: ComponentType;
  /** The third column of a server that has no profile. */
  readonly aside?: Profile['world'];
  readonly profile?: Profile;
  readonly recorded?: RecordedAnswers;
}

export interface ConnectOptions {
  /** Takes the text of every JSON-RPC message, for the wire log. */
  readonly tap: WireTap;
  /** What a built-in engine makes its ids from, so that the same calls give the same answers. */
  readonly seed?: string;
  /** Aborts when the Session ends. */
  readonly signal: AbortSignal;
  /** To be called if the server is known to be gone. */
  onLost(): void;
}

/** What a fresh Session answers, to be shown until it has. */
export interface RecordedAnswers {
  readonly manifest: Manifest;
  readonly catalog: CatalogListResult;
  /** The answer on the first example. */
  readonly validation: ValidateResponse;
}

/** What a manifest cannot say. */
export interface Profile {
  /** What the Language calls a program. */
  readonly noun: string;
  readonly support: LanguageSupport;
  /** The first one is what a newcomer sees. */
  readonly examples: readonly ExampleWork[];
  /** What a new program starts as. */
  readonly blank: Work;
  /** The third column: a picture of what the programs act on. */
  readonly world: {
    readonly label: string;
    readonly View: ComponentType;
    /** Tells whether the latest Run has changed what the picture shows. */
    isChangedBy?(run: Run, session: PlaygroundSession): boolean;
  };
  /** Stands across the top of the screen. */
  readonly Banner?: ComponentType;
  readonly drawers?: readonly { readonly id: string; readonly label: string; load(): Promise<ComponentType> }[];
  /** Draws the members of a catalog entry that are the Language's own. */
  readonly EntryDetails?: ComponentType<{ entry: CatalogEntry }>;
  /** The arms that every branch has. A plan does not show one that is empty. */
  readonly armLabels?: readonly string[];
  /** Puts each step of a program into a few words, by step id. */
  describeSteps?(program: unknown): ReadonlyMap<string, string>;
  /** Lists every entry that a step may call, where that is more than its `calls`. */
  targetsOf?(step: PlanStep): readonly string[];
  /** Gives the console its first arguments for the server's own tools. */
  starterArguments?(tool: string, program: unknown): JsonObject | undefined;
  /** Tells an answer that holds all of the server's state. */
  isWorld?(value: unknown): boolean;
  observe?(session: PlaygroundSession): Observer;
}

/** Work that shows one idea. Its name is public: `#example=<name>` leads to it. */
export interface ExampleWork {
  readonly name: string;
  readonly title: string;
  /** What to do with it, and what to look for. */
  readonly invitation: string;
  readonly work: Work;
  /** The panel of the view that opens with it. */
  readonly opens?: string;
}

/** A profile's own knowledge of one Session. */
export interface Observer {
  /** Gives what a Run needs to carry to be drawn later, as its `before`. */
  snapshot(): unknown;
  /** Gives, as JSON, what it knows and could not learn again from the server, if anything. `restore` takes that back. */
  keep(): unknown;
  restore(kept: unknown): void;
  /** Learns the state of the world, at the start and after each Run. */
  read(host: Host): Promise<void>;
  /** Hears of a Run once it has ended. */
  onRun(run: Run): void;
  /** Hears every result, whoever asked for it. */
  onResult(result: unknown): void;
  /** Takes in what a call of one of the server's own tools has done. */
  afterCall(host: Host, call: ToolCall, result: JsonObject): Promise<void>;
  /** Takes in an agent's call, and the state of the world after it if that is known. It asks the server nothing. */
  recall(world: unknown, past?: PastCall): void;
}

/** A call that an agent has made. */
export interface PastCall {
  readonly call: ToolCall;
  readonly result: unknown;
  /** Every trace that the agent fetched, by the id of its Run. */
  readonly traces: ReadonlyMap<string, Run['fetched']>;
}
