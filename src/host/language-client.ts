import type { Feature } from '../protocol/capabilities.ts';
import { REFUSAL_STATUSES, type ReservedStatus } from '../protocol/constants.ts';
import { canonicalJson, isArray, isOneOf } from '../protocol/json.ts';
import { numberFault } from '../protocol/numbers.ts';
import { hasErrors } from '../protocol/results.ts';
import { requestIdentity, RUN_OPTIONS } from '../protocol/run-options.ts';
import type { ExecuteResponse, ValidateResponse } from '../protocol/wire.ts';
import { isRefusedCall, isRun, notSent, reservedStatus, type Answer, type Failure, type Rejection } from './answers.ts';
import { assessPlan, assessPromoted, assessReferences, CLAIMS_NOTICE, isGated } from './gate.ts';
import type { ApprovalRequest, Approver, Assessment } from './gate.ts';
import { SESSION_TRIES, type KnownServer } from './known-server.ts';
import { LanguageReader } from './language-reader.ts';
import { copyAsSent, misuse, optionsFault, requestFault, toArguments, type RunOptions } from './run-request.ts';
import type { KeyTerms } from './sent-keys.ts';

/** The gate stopped the request: nothing was sent. */
export interface Denied {
  readonly type: 'denied';
  readonly request: ApprovalRequest;
}

/** Validation found errors, so nothing was sent (no-execute-while-invalid). */
export interface Invalid {
  readonly type: 'invalid';
  readonly validation: ValidateResponse;
}

/** The Server answered with a Run. */
export interface Ran {
  readonly type: 'ran';
  readonly response: ExecuteResponse;
  readonly status: ReservedStatus;
}

/** How `run` ended. Only `ran` and a failure can follow an execute request. */
export type RunReport = Ran | Invalid | Denied | Failure;

/** The risk of a runnable, and the token of the catalog in which it was read. */
interface Assessed {
  readonly type: 'assessed';
  readonly assessment: Assessment;
  readonly catalogVersion: string | undefined;
}

const NO_SUCH_TOKEN = 'out-of-date';

const SESSION_ENDED: Failure = {
  type: 'carrier-error',
  message: 'The Session ended before the request could be sent.',
  sessionEnded: true,
};

/** One Language of a Server, with the standard loop and the risk gate in front of execute. */
export class LanguageClient extends LanguageReader {
  readonly #approve: Approver;

  constructor(server: KnownServer, name: string, approve: Approver) {
    super(server, name);
    this.#approve = approve;
  }

  /**
   * Validates, gates and executes. Every execute request of the Host leaves from here. It starts again only where it
   * knows that nothing ran: after catalog drift, and when the Session turns out to have ended.
   */
  async run(asked: RunOptions, ...surplus: never[]): Promise<RunReport> {
    const refusal = misuse(
      optionsFault(asked) ?? numberFault(asked),
      surplus.some((it) => it !== undefined) && 'run takes one object. Put every option beside the program.',
    );
    if (refusal) return refusal;
    const { onEvent, approve, signal, ...given } = asked;
    const copy = copyAsSent(given);
    if (copy.type !== 'result') return copy;
    let options: RunOptions = { ...copy.value, onEvent, approve, signal };
    let [drifts, sessions] = [0, 0];
    // An approval whose request never reached a Session is unspent, and holds if the same question comes up again.
    const unspent = new Set<string>();
    for (;;) {
      const report = await this.#attempt(options, unspent);
      if (report.type === 'carrier-error' && report.sessionEnded && ++sessions < SESSION_TRIES) continue;
      if (report.type !== 'ran' || report.status !== 'catalog_drift') return report;
      this.server.expire();
      unspent.clear();
      if (++drifts > (options.driftRetries ?? 2)) return report;
      onEvent?.({ type: 'drifted', response: report.response });
      options = { ...options, catalogVersion: undefined };
    }
  }

  /** Takes the loop once, all within one Session. */
  async #attempt(options: RunOptions, unspent: Set<string>): Promise<RunReport> {
    const { session, sentKeys } = this.server;
    const earlier = options.idempotencyKey === undefined ? undefined : sentKeys.find(options.idempotencyKey);
    // A Server with no Sessions may have restarted unseen, with another retention.
    if (earlier && !this.server.hasSession) this.server.expire();
    const refusal =
      (await this.refusal(featuresNeeded(options))) ?? misuse(requestFault(this, options)) ?? this.#keyRefusal(options);
    if (refusal) return refusal;

    const assessed = await this.#assess(options);
    if (this.server.session !== session) return SESSION_ENDED;
    if (assessed.type === 'assessed') {
      const denied = await this.#gate(assessed.assessment, options, unspent);
      return denied ?? this.#send({ ...options, catalogVersion: this.#tokenFor(options, assessed) }, session);
    }
    if (earlier?.identity !== this.#identity(options)) return assessed;
    // This very request has passed the gate before, so the Server may replay it. It carries the token of that time
    // (skip-validation-conditions), so a first execution in another catalog is refused.
    const replay = await this.#send({ ...options, catalogVersion: earlier.catalogVersion }, session);
    return replay.type === 'ran' && isOneOf(REFUSAL_STATUSES, replay.status) ? assessed : replay;
  }

  async #assess({ program, ref, context, onEvent }: RunOptions): Promise<Assessed | Invalid | Failure> {
    if (ref !== undefined) {
      const answer = await this.entry(ref);
      if (answer.type !== 'result') return answer;
      const assessment = assessPromoted(answer.value.entry, this.manifestEntry);
      return { type: 'assessed', assessment, catalogVersion: answer.value.catalog_version };
    }
    const answer = await this.validate(program, context);
    if (answer.type !== 'result') return answer;
    const validation = answer.value;
    onEvent?.({ type: 'validated', validation });
    if (!validation.valid || hasErrors(validation.diagnostics)) return { type: 'invalid', validation };
    const assessment = this.declares('plan') ? assessPlan(validation.plan) : await this.#assessReferences(validation);
    return { type: 'assessed', assessment, catalogVersion: validation.catalog_version };
  }

  /** An entry of another catalog than the validation's says nothing about the Run. */
  async #assessReferences({ references, catalog_version: token }: ValidateResponse): Promise<Assessment> {
    const answers = await Promise.all((isArray(references) ? references : []).map((id) => this.entry(id)));
    const found = answers.map((answer) => (answer.type === 'result' ? answer.value : undefined));
    return assessReferences(found.map((it) => (it && it.catalog_version === token ? it.entry : undefined)));
  }

  async #gate(assessment: Assessment, options: RunOptions, unspent: Set<string>): Promise<Denied | undefined> {
    const isGatedWrite = options.gatesWrites && assessment.hints?.readOnly !== true;
    if (!isGated(assessment) && !isGatedWrite) return undefined;
    const {
      program,
      ref,
      input,
      context,
      ownArguments,
      mode,
      testRun = false,
      onEvent,
      approve = this.#approve,
    } = options;
    const run = { language: this.name, program, ref, input, context, ownArguments, mode, testRun };
    const request = { ...assessment, ...run, notice: CLAIMS_NOTICE };
    const question = canonicalJson(request);
    if (unspent.has(question)) return undefined;
    const approved = (await approve(structuredClone(request))) === true;
    if (approved) unspent.add(question);
    onEvent?.({ type: 'gated', request, approved });
    return approved ? undefined : { type: 'denied', request };
  }

  /**
   * Picks the token to send. A held token that is out of date earns a refusal, unless the catalog changes back in time.
   * So it goes as it is only if the Host saw the same plan under it, and is otherwise replaced by one that cannot match.
   */
  #tokenFor({ catalogVersion: held, program, context }: RunOptions, assessed: Assessed): string | undefined {
    if (held === undefined || held === assessed.catalogVersion) return assessed.catalogVersion;
    const { plan } = assessed.assessment;
    return plan && this.server.hasValidated(held, [this.name, program, context, plan]) ? held : NO_SUCH_TOKEN;
  }

  async #send(options: RunOptions, session: number): Promise<RunReport> {
    const { program, ref, idempotencyKey: key, catalogVersion, onEvent, signal } = options;
    if (signal?.aborted) return notSent('The call was cancelled, so nothing was sent.');
    const value = toArguments(this, options);
    const args = ref === undefined ? this.withProgram('execute', program, value) : { type: 'result' as const, value };
    if (args.type !== 'result') return args;
    // Nothing is awaited from here until the key is noted, so no twin can come between.
    const refusal = this.server.session === session ? this.#keyRefusal(options) : SESSION_ENDED;
    if (refusal) return refusal;
    onEvent?.({ type: 'sent', catalogVersion, arguments: structuredClone(args.value) });
    const release =
      key === undefined
        ? undefined
        : this.server.sentKeys.note(key, { identity: this.#identity(options), catalogVersion }, this.#keyTerms);

    const answer = await this.callLoop('execute', args.value, isRun, { session, signal });
    if (leavesKeyFree(answer)) release?.();
    if (answer.type === 'result')
      return { type: 'ran', response: answer.value, status: reservedStatus(answer.value.outcome) };
    if (answer.type === 'carrier-error' && answer.sessionEnded) onEvent?.({ type: 'session-ended' });
    if (isRefused(answer)) return answer;
    return { ...answer, mayHaveRun: true, canRepeat: key !== undefined && !this.#keyRefusal(options) };
  }

  get #keyTerms(): KeyTerms {
    const { session, hasSession } = this.server;
    return { retention: this.manifestEntry?.retention, session: hasSession ? session : undefined };
  }

  #keyRefusal({ idempotencyKey: key }: RunOptions): Rejection | undefined {
    return key === undefined ? undefined : misuse(this.server.sentKeys.fault(key, this.#keyTerms));
  }

  #identity(options: RunOptions): string {
    const { mode = this.manifestEntry?.execution === 'deploy' ? 'deploy' : 'immediate', testRun = false } = options;
    return requestIdentity(this.name, { ...options, mode, testRun }, options.ownArguments ?? {});
  }
}

function featuresNeeded(options: RunOptions): Feature[] {
  const set = RUN_OPTIONS.filter(({ name }) => options[name] !== undefined && options[name] !== false);
  return ['execute', ...set.flatMap(({ needs }) => needs ?? [])];
}

/** Tells a failure that shows that nothing ran. `internal` tells of a crash, which may have come at any point. */
function isRefused(failure: Failure): boolean {
  if (failure.type === 'request-error') return failure.kind !== 'internal';
  return failure.sessionEnded === true || isRefusedCall(failure.code);
}

/** A conflict is a refusal too, but it shows that some earlier request has used the key. */
function leavesKeyFree(answer: Answer<ExecuteResponse>): boolean {
  if (answer.type === 'result') return isOneOf(REFUSAL_STATUSES, reservedStatus(answer.value.outcome));
  return isRefused(answer) && !(answer.type === 'request-error' && answer.kind === 'idempotency_conflict');
}
