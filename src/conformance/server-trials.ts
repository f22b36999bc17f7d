import type { Wire } from '../mcp/index.ts';
import { MANIFEST_TOOL } from '../protocol/constants.ts';
import type { RandomHex } from '../protocol/random.ts';
import { NO_MANIFEST } from './checks/check.ts';
import { LANGUAGE_CHECKS, SERVER_CHECKS } from './checks/index.ts';
import { Skip, type Judge } from './judge.ts';
import { Probe, subjectDeclares } from './probe.ts';
import type { Reply } from './reply.ts';
import type { RecordedExchange, Trial } from './report.ts';
import { RecordedSession } from './session.ts';
import { UnreachableError, type Survey } from './survey.ts';
import type { ServerTarget } from './targets.ts';
import { redactTrial, runTrial } from './trial.ts';
import type { Vector } from './vectors.ts';

/** The chance and the time that the harness uses. */
export interface Sources {
  readonly randomHex: RandomHex;
  now(): number;
}

/** The Sessions of one trial. No other trial shares them, so vectors can run alone and in any order. */
class Sessions {
  readonly #target: ServerTarget;
  readonly #log: RecordedExchange[];
  readonly #open: RecordedSession[] = [];

  constructor(target: ServerTarget, log: RecordedExchange[]) {
    this.#target = target;
    this.#log = log;
  }

  /** A target that no longer answers a handshake ends the run, as no later vector could say anything about it. */
  async first(): Promise<{ session: RecordedSession; greeting: Reply }> {
    try {
      const session = this.#add(this.#target.connect(), false);
      return { session, greeting: await session.initialize() };
    } catch (error) {
      throw new UnreachableError(this.#target, error);
    }
  }

  async other(): Promise<RecordedSession> {
    const session = this.#add(this.#target.connectAsOther?.() ?? this.#target.connect(), true);
    await session.initialize();
    return discovered(session);
  }

  async close(): Promise<void> {
    await Promise.all(this.#open.map((session) => session.close()));
  }

  #add(wire: Wire, otherCaller: boolean): RecordedSession {
    const session = new RecordedSession(wire, this.#log, otherCaller);
    this.#open.push(session);
    return session;
  }
}

/** The harness is a Client too (discover-first). */
async function discovered(session: RecordedSession): Promise<RecordedSession> {
  (await session.callTool(MANIFEST_TOOL)).exchange.role = 'opening';
  return session;
}

/** Tries a Server vector on a target: once, or once for each Language that declares what the vector requires. */
export async function serverTrials(vector: Vector, survey: Survey, sources: Sources): Promise<(Trial | Skip)[]> {
  const { target, manifest, tools, binding } = survey;

  async function attempt(subject: string, check: (sessions: Sessions, judge: Judge) => Promise<void>) {
    const trial = await runTrial(vector, subject, (judge, log) => {
      const sessions = new Sessions(target, log);
      return check(sessions, judge).finally(() => sessions.close());
    });
    return trial instanceof Skip ? trial : redactTrial(trial, target.secrets ?? []);
  }

  const wholeServer = SERVER_CHECKS[vector.id];
  if (wholeServer) {
    return [
      await attempt(target.name, async (sessions, judge) =>
        wholeServer({ ...(await sessions.first()), manifest, binding }, judge, vector),
      ),
    ];
  }
  const check = LANGUAGE_CHECKS[vector.id];
  if (!check) throw new Error(`The harness has no check for ${vector.id}.`);
  if (!manifest) return [new Skip(NO_MANIFEST)];

  const trials: (Trial | Skip)[] = [];
  for (const language of manifest.languages) {
    const subject = { manifest, language, tools, ...(binding?.language === language.name && { binding }) };
    const undeclared = vector.requires.find((feature) => !subjectDeclares(subject, feature));
    const name = manifest.languages.length > 1 ? `${target.name} (${language.name})` : target.name;
    const run = async (sessions: Sessions, judge: Judge): Promise<void> => {
      const session = await discovered((await sessions.first()).session);
      const hasOtherCaller = target.connectAsOther !== undefined;
      await check(
        new Probe(subject, { ...sources, session, hasOtherCaller, openOther: () => sessions.other() }),
        judge,
      );
    };
    trials.push(undeclared ? new Skip(`${language.name} does not declare ${undeclared}.`) : await attempt(name, run));
  }
  return trials;
}
