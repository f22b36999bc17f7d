import type { Carrier } from '../mcp/index.ts';
import type { Feature } from '../protocol/capabilities.ts';
import type { RandomHex } from '../protocol/random.ts';
import type { Manifest } from '../protocol/wire.ts';
import { messageOf } from '../protocol/wording.ts';
import type { Binding } from './binding.ts';
import type { ObservedReply } from './reply.ts';
import type { RecordedExchange } from './report.ts';
import type { LoggedExchange } from './rules/log.ts';
import { RecordedSession, type Opening } from './session.ts';
import { Inapplicable, Skip } from './skip.ts';
import { Subject, subjectDeclares, type Means } from './subject.ts';
import { accepted, survey, UnreachableError, type Survey } from './survey.ts';
import type { ServerTarget } from './targets.ts';

/** The chance and the time that the harness uses. */
export interface Sources {
  readonly randomHex: RandomHex;
  now(): number;
}

/** A Session just after its opening. */
export interface OpenedTarget {
  readonly session: RecordedSession;
  /** The answer to `initialize`, or to `server/discover` where there is no handshake. */
  readonly greeting: ObservedReply;
}

/** A Server, as a check that is about all of it gets it. */
export interface FreshServer extends OpenedTarget {
  /** From an earlier Session. Absent if the server gave no valid one. */
  readonly manifest?: Manifest;
  readonly binding?: Binding;
  /** Opens one more Session of the same caller. Its greeting may be a refusal. */
  open(opening?: Opening): Promise<OpenedTarget>;
}

/** The Sessions of one check, which are closed after it. */
interface Sessions {
  add(carrier: Carrier, opening?: Opening): RecordedSession;
  /** A target that no longer opens a Session ends the run, as no later check could say anything about it. */
  openFirst(session: RecordedSession): Promise<ObservedReply>;
}

/** One check, tried on one Server, Language or Host. */
export interface Attempted<Result> {
  readonly subject: string;
  readonly exchanges: readonly RecordedExchange[];
  readonly result?: Result;
  /** Why the check stopped early, if it did. */
  readonly problem?: string;
}

/** The reason to skip whatever depends on the manifest. */
export const NO_MANIFEST = 'The manifest is not valid, which PIL-DISCOVER-MANIFEST-G reports.';

/** Runs a check. Whatever stops it early is its problem, unless that is a skip or a target that is gone. */
export async function attempt<Result>(
  subject: string,
  check: (exchanges: RecordedExchange[]) => Promise<Result>,
): Promise<Attempted<Result> | Skip> {
  const exchanges: RecordedExchange[] = [];
  try {
    return { subject, exchanges, result: await check(exchanges) };
  } catch (error) {
    if (error instanceof Skip) return error;
    if (error instanceof UnreachableError) throw error;
    return { subject, exchanges, problem: messageOf(error) };
  }
}

/** Tries checks on one server. Each has Sessions of its own, so that checks can run alone and in any order. */
export class Tester {
  readonly survey: Survey;
  /** Every exchange with the server, for the checks that read a wire log. */
  readonly log: LoggedExchange[];
  readonly #sources: Sources;
  readonly #indexes = new Map<LoggedExchange, number>();
  #sessions = 0;

  private constructor(surveyed: Survey, sources: Sources) {
    this.survey = surveyed;
    this.#sources = sources;
    this.log = surveyed.exchanges.map(({ request, response }) => ({ request, response, session: 0, byTester: true }));
  }

  /** Throws an `UnreachableError` if the target cannot be tested. */
  static async of(target: ServerTarget, sources: Sources): Promise<Tester> {
    return new Tester(await survey(target), sources);
  }

  /** Finds an exchange in the log. */
  indexOf(exchange: LoggedExchange): number {
    return this.#indexes.get(exchange) ?? -1;
  }

  /** Tries a check that is about the Server as a whole. */
  onServer<Result>(check: (server: FreshServer) => Promise<Result>): Promise<Attempted<Result> | Skip> {
    const { target, era, manifest, binding } = this.survey;
    return this.#inSessions(target.name, async (sessions) => {
      const session = sessions.add(target.connect());
      const open = async (opening?: Opening): Promise<OpenedTarget> => {
        const further = sessions.add(target.connect(), opening);
        return { session: further, greeting: await further.open(era) };
      };
      return check({ session, greeting: await sessions.openFirst(session), manifest, binding, open });
    });
  }

  /** Tries a check on each Language that declares what it requires. */
  async onLanguages<Result>(
    requires: readonly Feature[],
    check: (subject: Subject) => Promise<Result>,
  ): Promise<(Attempted<Result> | Skip)[]> {
    const { target, manifest, tools, binding } = this.survey;
    if (!manifest) return [new Skip(NO_MANIFEST)];
    const attempts: (Attempted<Result> | Skip)[] = [];
    for (const language of manifest.languages) {
      const about = { target, manifest, language, tools, ...(binding?.language === language.name && { binding }) };
      const undeclared = requires.find((feature) => !subjectDeclares(about, feature));
      const name = manifest.languages.length > 1 ? `${target.name} (${language.name})` : target.name;
      attempts.push(
        undeclared
          ? new Inapplicable(`${language.name} does not declare ${undeclared}.`)
          : await this.#inSessions(name, (sessions) => check(new Subject(about, this.#meansIn(sessions)))),
      );
    }
    return attempts;
  }

  #meansIn(sessions: Sessions): Means {
    const { target, era } = this.survey;
    const session = sessions.add(target.connect());
    session.openOnDemand(() => sessions.openFirst(session).then(() => session.discover()));
    async function open(connect: () => Carrier, opening?: Opening): Promise<RecordedSession> {
      await session.ready();
      const further = sessions.add(connect(), opening);
      accepted(await further.open(era));
      await further.discover();
      return further;
    }
    return {
      ...this.#sources,
      session,
      openOther: () => open(() => target.connectAsOther?.() ?? target.connect(), { otherCaller: true }),
      openAgain: () => open(() => target.connect()),
    };
  }

  async #inSessions<Result>(
    subject: string,
    check: (sessions: Sessions) => Promise<Result>,
  ): Promise<Attempted<Result> | Skip> {
    const { target, era } = this.survey;
    const all: RecordedSession[] = [];
    let gone: UnreachableError | undefined;
    const openFirst = (session: RecordedSession): Promise<ObservedReply> =>
      session
        .open(era)
        .then(accepted)
        .catch((error: unknown) => Promise.reject((gone = new UnreachableError(target, error))));
    const tried = await attempt(subject, (exchanges) => {
      const add = (carrier: Carrier, opening?: Opening): RecordedSession => {
        const session = new RecordedSession(carrier, this.#recorder(exchanges), opening);
        all.push(session);
        return session;
      };
      return check({ add, openFirst });
    }).finally(() => Promise.all(all.map((session) => session.close())));
    // The check may have caught this, and made something else of it.
    if (gone) throw gone;
    return tried;
  }

  /** Makes the function that writes the exchanges of one more Session into the log, and into those of its check. */
  #recorder(exchanges: RecordedExchange[]): (exchange: RecordedExchange) => void {
    const label = ++this.#sessions;
    return (exchange) => {
      const { request, response, otherCaller } = exchange;
      exchanges.push(exchange);
      this.#indexes.set(exchange, this.log.length);
      this.log.push({ request, response, session: label, byTester: true, ...(otherCaller && { otherCaller }) });
    };
  }
}
