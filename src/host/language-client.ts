import type { Feature } from '../protocol/capabilities.ts';
import { MODES, type Mode, type ReservedStatus, type TraceLevel } from '../protocol/constants.ts';
import { isArray, isOneOf, type JsonObject } from '../protocol/json.ts';
import { hasErrors } from '../protocol/results.ts';
import type { ExecuteResponse, ValidateResponse } from '../protocol/wire.ts';
import { isRun, reservedStatus, type Failure } from './answers.ts';
import { assessPlan, assessPromoted, assessReferences, CLAIMS_NOTICE, isGated, NO_RISK_DATA } from './gate.ts';
import type { ApprovalRequest, Approver, Assessment } from './gate.ts';
import { LanguageReader, notOffered } from './language-reader.ts';
import type { Link } from './link.ts';

/** An inline program, or the ref of a promoted one (exactly-one-runnable). */
export type Runnable =
  { readonly program: unknown; readonly ref?: never } | { readonly ref: string; readonly program?: never };

/** How to run. */
export interface RunSettings {
  readonly input?: unknown;
  readonly context?: unknown;
  /** For a Language that has both modes, the default is `immediate`. */
  readonly mode?: Mode;
  readonly testRun?: boolean;
  /** `none` is sent as `summary` unless `verified` is set (no-untraced-first-run). */
  readonly traceLevel?: TraceLevel;
  /** Says that an earlier trace of this program has been checked against its task. */
  readonly verified?: boolean;
  readonly store?: boolean;
  readonly idempotencyKey?: string;
  /** A token held from earlier, to send at the first attempt in place of the fresh one. */
  readonly catalogVersion?: string;
  /** How often to validate, gate and send again after `catalog_drift`. The default is 2. */
  readonly driftRetries?: number;
  /** Hears each step of the loop as it happens. */
  readonly onEvent?: (event: RunEvent) => void;
}

export type RunOptions = Runnable & RunSettings;

/** A step of the standard loop (II 7.1). */
export type RunEvent =
  | { readonly type: 'validated'; readonly validation: ValidateResponse }
  | { readonly type: 'gated'; readonly request: ApprovalRequest; readonly approved: boolean }
  | { readonly type: 'sent'; readonly catalogVersion: string | undefined }
  | { readonly type: 'drifted'; readonly response: ExecuteResponse };

/** The gate stopped the request: nothing was sent. */
export interface Denied {
  readonly type: 'denied';
  readonly request: ApprovalRequest;
}

/** How `run` ended. Only `ran` and a failure can follow an execute request. */
export type RunReport =
  | { readonly type: 'ran'; readonly response: ExecuteResponse; readonly status: ReservedStatus }
  | { readonly type: 'invalid'; readonly validation: ValidateResponse }
  | Denied
  | Failure;

/** The risk of a runnable, and the token of the catalog in which it was read. */
interface Assessed {
  readonly type: 'assessed';
  readonly assessment: Assessment;
  readonly catalogVersion: string | undefined;
}

/** One Language of a Server, with the standard loop and the risk gate in front of execute. */
export class LanguageClient extends LanguageReader {
  readonly #approve: Approver;

  constructor(link: Link, name: string, approve: Approver) {
    super(link, name);
    this.#approve = approve;
  }

  /** Validates, gates and executes, and recovers from catalog drift. It never retries for any other reason. */
  async run({ onEvent, ...given }: RunOptions): Promise<RunReport> {
    // A copy, so that what is sent is what was approved.
    const options: RunOptions = { ...structuredClone(given), onEvent };
    for (let attempt = 0; ; attempt++) {
      const report = await this.#attempt(options, attempt === 0 ? options.catalogVersion : undefined);
      if (report.type !== 'ran' || report.status !== 'catalog_drift') return report;
      this.link.expire();
      if (attempt >= (options.driftRetries ?? 2)) return report;
      onEvent?.({ type: 'drifted', response: report.response });
    }
  }

  /** Gates hand-written arguments of the execute tool. What cannot be assessed needs approval. */
  async gateArguments(args: JsonObject): Promise<Denied | undefined> {
    const argument = this.programArgument('execute');
    const program = argument === undefined ? undefined : args[argument];
    const { program_ref: ref, input, context, mode } = args;
    const settings = { input, context, testRun: args.test_run === true, ...(isOneOf(MODES, mode) && { mode }) };
    const options = typeof ref === 'string' ? { ref, ...settings } : { program, ...settings };
    const isOne = (program === undefined) !== (ref === undefined);
    const assessed = isOne ? await this.#assess(options) : undefined;
    return this.#gate(assessed?.type === 'assessed' ? assessed.assessment : NO_RISK_DATA, options);
  }

  async #attempt(options: RunOptions, heldVersion: string | undefined): Promise<RunReport> {
    const refusal = (await this.refusal(featuresNeeded(options))) ?? this.#misuse(options);
    if (refusal) return refusal;
    const assessed = await this.#assess(options);
    if (assessed.type !== 'assessed') return assessed;
    return (
      (await this.#gate(assessed.assessment, options)) ?? this.#send(options, heldVersion ?? assessed.catalogVersion)
    );
  }

  #misuse({ program, ref, mode }: RunOptions): Failure | undefined {
    if ((program === undefined) === (ref === undefined)) return notOffered('Give exactly one of program and ref.');
    const execution = this.manifestEntry?.execution;
    if (mode === undefined || execution === 'both' || execution === mode) return undefined;
    return notOffered(`${this.name} has no mode "${mode}", so nothing was sent.`);
  }

  async #assess({ program, ref, context, onEvent }: RunOptions): Promise<Assessed | RunReport> {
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
    // no-execute-while-invalid
    if (!validation.valid || hasErrors(validation.diagnostics)) return { type: 'invalid', validation };
    const assessment = this.declares('plan') ? assessPlan(validation.plan) : await this.#assessReferences(validation);
    return { type: 'assessed', assessment, catalogVersion: validation.catalog_version };
  }

  async #assessReferences({ references }: ValidateResponse): Promise<Assessment> {
    const answers = await Promise.all((isArray(references) ? references : []).map((id) => this.entry(id)));
    return assessReferences(answers.map((answer) => (answer.type === 'result' ? answer.value.entry : undefined)));
  }

  async #gate(assessment: Assessment, options: RunOptions): Promise<Denied | undefined> {
    if (!isGated(assessment)) return undefined;
    const { program, ref, input, mode, testRun = false, onEvent } = options;
    const request = { ...assessment, language: this.name, program, ref, input, mode, testRun, notice: CLAIMS_NOTICE };
    const approved = (await this.#approve(structuredClone(request))) === true;
    onEvent?.({ type: 'gated', request, approved });
    return approved ? undefined : { type: 'denied', request };
  }

  async #send(options: RunOptions, catalogVersion: string | undefined): Promise<RunReport> {
    const { program, ref, traceLevel, verified } = options;
    const args = {
      program_ref: ref,
      input: options.input,
      context: options.context,
      mode: this.manifestEntry?.execution === 'both' ? (options.mode ?? 'immediate') : undefined,
      test_run: options.testRun ? true : undefined,
      trace_level: traceLevel === 'none' && !verified ? 'summary' : traceLevel,
      store: options.store,
      expected_catalog_version: catalogVersion,
      idempotency_key: options.idempotencyKey,
    };
    options.onEvent?.({ type: 'sent', catalogVersion });
    const answer = await this.callLoop('execute', ref === undefined ? { program } : undefined, args, isRun);
    if (answer.type !== 'result') return answer;
    return { type: 'ran', response: answer.value, status: reservedStatus(answer.value.outcome) };
  }
}

function featuresNeeded({ testRun, idempotencyKey }: RunOptions): Feature[] {
  const features: Feature[] = ['execute'];
  if (testRun) features.push('execute.test_run');
  if (idempotencyKey !== undefined) features.push('execute.idempotency');
  return features;
}
