import { batch, computed, signal } from '@preact/signals';
import type { Host } from '../../host/host.ts';
import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../../protocol/constants.ts';
import { canonicalJson, isObject } from '../../protocol/json.ts';
import { messageOf } from '../../protocol/wording.ts';
import { Placeholders } from '../../text/placeholders.ts';
import { readProgram } from '../../text/program.ts';
import type { ToolCall } from '../../text/share-link.ts';
import type { Playground } from '../playground.ts';
import type { CallAnswer } from '../session/record-run.ts';
import type { PlaygroundSession } from '../session/session.ts';
import { isValid } from '../session/validation.ts';
import type { LinkCalls } from './link-work.ts';
import { isSameWork, readField, type Work } from './work.ts';

/** The part of the screen that shows the answer to a call. */
type Place = 'validate' | 'execute' | 'console';

const RENEWED = 'The link’s calls were made in a fresh Session.';

/** Makes Run repeat the calls that a link carries, so that the playground answers as the link's page did. */
export class LinkReplay {
  readonly #playground: Playground;
  /** The link whose calls have been made. */
  readonly #made = signal<LinkCalls | undefined>(undefined);
  /** The link that Run has finished with. */
  readonly #spent = signal<LinkCalls | undefined>(undefined);
  /** The Session in which calls are being made. */
  readonly #busyIn = signal<PlaygroundSession | undefined>(undefined);
  /** The marks of each Session as the last calls left it. */
  readonly #left = new WeakMap<PlaygroundSession, readonly unknown[]>();

  constructor(playground: Playground) {
    this.#playground = playground;
  }

  /**
   * What the next press of Run will do for the link. The link's own call stands for the work only until that is
   * edited, and a real system is never sent any of the calls.
   */
  readonly next = computed((): LinkCalls | undefined => {
    const { workspace, session } = this.#playground;
    const link = workspace.linkCalls.value;
    if (!link || link === this.#spent.value || session.value.server.isRemote) return undefined;
    if (link.call && isSameWork(link.work, workspace.current.value.work)) return link;
    return link.calls.length > 0 && link !== this.#made.value ? { ...link, call: undefined } : undefined;
  });

  /** Whether the link's call was a validation, which has been repeated, so that Run is the ordinary Run again. */
  readonly hasValidated = computed((): boolean => {
    const { linkCalls, current } = this.#playground.workspace;
    const link = this.#spent.value;
    return link !== undefined && link === linkCalls.value && isSameWork(link.work, current.value.work);
  });

  /** Puts the call of a link that has just opened in the console, unsent, if that is where its answer will be. */
  async preview(): Promise<void> {
    const { session, view } = this.#playground;
    const link = this.next.peek();
    const host = link?.call && (await session.peek().host());
    if (!host || !link.call || link !== this.next.peek()) return;
    if (placeOf(link.call, link.work, session.peek(), host) !== 'console') return;
    batch(() => {
      view.consoleCall.value = link.call;
      view.drawer.value = 'console';
    });
  }

  /** Makes the link's calls, each through the gate, and then the ordinary Run if that is to follow. */
  async run(): Promise<void> {
    const { workspace, session } = this.#playground;
    const [link, opened] = [this.next.peek(), workspace.linkCalls.peek()];
    if (!link || this.#busyIn.peek() === session.peek()) return;
    let used = session.peek();
    let isUsersOwn = true;
    const isWanted = (): boolean => workspace.linkCalls.peek() === opened && session.peek() === used;
    this.#busyIn.value = used;
    try {
      // A Session that has just been restored may not have read its catalog yet.
      const [host] = await Promise.all([used.host(), used.readCatalog()]);
      if (!isWanted()) return;
      // The runner says why there is no engine.
      if (!host) return void (await used.runner.runWork());
      const needsFresh = couldAnswerOtherwise(used, host, link);
      isUsersOwn = !needsFresh && used.runner.hasActed.peek() && !this.#holdsOnlyCalls(used);
      if (needsFresh) used = this.#renew();
      const goesOn = await this.#makeCalls(link, used, isWanted);
      this.#made.value = opened;
      if (goesOn && !this.next.peek()) await this.#playground.run();
    } catch (error) {
      if (isWanted()) workspace.complain(messageOf(error));
    } finally {
      if (!isUsersOwn) this.#left.set(used, marksOf(used));
      if (this.#busyIn.peek() === used) this.#busyIn.value = undefined;
    }
  }

  /** Tells whether nothing but the calls of a link has been done in the Session. */
  #holdsOnlyCalls(session: PlaygroundSession): boolean {
    const [marks, left] = [marksOf(session), this.#left.get(session)];
    return left !== undefined && marks.every((mark, index) => mark === left[index]);
  }

  /** Opens a fresh Session. Undo brings back the user's own, however often the calls are repeated after it. */
  #renew(): PlaygroundSession {
    const { session } = this.#playground;
    // Once the user has done something of their own, a later link must not bring the offer back.
    let isOver = false;
    const isSpare = (fresh: PlaygroundSession): boolean =>
      !(isOver ||= this.#busyIn.value === undefined && !this.#holdsOnlyCalls(fresh));
    this.#playground.renew(this.#holdsOnlyCalls(session.peek()) ? undefined : { message: RENEWED, isSpare });
    this.#busyIn.value = session.peek();
    return session.peek();
  }

  /** Makes the calls, and shows the answer to the last. It answers whether the ordinary Run is to follow. */
  async #makeCalls(link: LinkCalls, session: PlaygroundSession, isWanted: () => boolean): Promise<boolean> {
    const { workspace, view } = this.#playground;
    const { calls, call, token, work } = link;
    const placeholders = new Placeholders();
    const send = ({ tool, arguments: args }: ToolCall): Promise<CallAnswer> =>
      session.runner.call(tool, placeholders.fill(args), { kind: 'link' });

    workspace.complaint.value = undefined;
    for (const earlier of calls) {
      const answer = await send(earlier);
      if (!isWanted()) return false;
      if (answer.type === 'denied') {
        throw new Error(`The call of ${earlier.tool} was denied, so the rest of the link’s calls were not made.`);
      }
      if ('value' in answer) placeholders.learn(answer.value);
    }
    if (!call) {
      if (token) workspace.setOptions({ expected_catalog_version: String(placeholders.fill({ token }).token) });
      return true;
    }

    const host = await session.host();
    if (!host || !isWanted()) return false;
    const place = placeOf(call, work, session, host);
    if (place === 'validate') {
      // The check that a new catalog starts would supersede this one.
      await session.readCatalog();
      await session.validation.check(work.text);
      if (!isWanted()) return false;
      session.history.show(undefined);
      view.pane.value = 'stages';
      this.#spent.value = link;
      return !wouldHideValidation(session, work);
    }

    const before = session.history.runs.peek().at(-1)?.number;
    const answer = await send(call);
    if (!isWanted()) return false;
    if (place === 'execute' && session.history.runs.peek().at(-1)?.number !== before) {
      view.pane.value = 'stages';
    } else {
      view.consoleCall.value = { tool: call.tool, arguments: placeholders.fill(call.arguments), answer };
      view.openDrawer('console');
    }
    return false;
  }
}

/** Validate shows only what is said of the program and the context in the editor. */
function placeOf({ tool, arguments: args }: ToolCall, work: Work, session: PlaygroundSession, host: Host): Place {
  const language = session.languageOf(host);
  const { loop, locator = 'text-range' } = language.manifestEntry ?? {};
  if (tool === loop?.execute) return 'execute';
  const [program, context] = [readProgram(work.text, locator), readField(work.context)];
  if (tool !== loop?.validate || !program.ok || !context.ok) return 'console';
  const typed = { [language.programArgument('validate') ?? '']: program.value, context: context.value };
  return canonicalJson(typed) === canonicalJson(args) ? 'validate' : 'console';
}

/** Tells whether what was done in a Session may change an answer. A lone call that only reads depends on the catalog. */
function couldAnswerOtherwise(session: PlaygroundSession, host: Host, { calls, call }: LinkCalls): boolean {
  if (!session.runner.hasActed.peek()) return false;
  const readers = [MANIFEST_TOOL, GUIDE_TOOL, CATALOG_TOOL, session.languageOf(host).manifestEntry?.loop.validate];
  const hasFirstCatalog = session.catalogVersion.peek() === session.server.recorded?.catalog.catalog_version;
  return calls.length > 0 || !readers.includes(call?.tool) || !hasFirstCatalog;
}

/**
 * Tells whether a Run would get in the way of the validation on show. It would fold warnings away, a deployment would
 * change the catalog, and a page that only validates gives no input.
 */
function wouldHideValidation({ validation }: PlaygroundSession, { mode }: Work): boolean {
  const check = validation.latest.peek();
  const takesInput = isObject(check.program) && 'input' in check.program;
  return isValid(check) && (check.markers.length > 0 || mode === 'deploy' || takesInput);
}

/** Lists what changes when anything is done in a Session. */
function marksOf({ history, catalogVersion, observer }: PlaygroundSession): unknown[] {
  return [history.runs.value.at(-1)?.number, catalogVersion.value, canonicalJson(observer?.snapshot())];
}
