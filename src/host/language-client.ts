import { isDuration, type Feature } from '../protocol/capabilities.ts';
import {
  CLOSED_SETS_TOPIC,
  MODES,
  REFUSAL_STATUSES,
  RESERVED_ARGUMENTS,
  RESERVED_STATUSES,
} from '../protocol/constants.ts';
import type { Mode, ReservedStatus, TraceLevel } from '../protocol/constants.ts';
import { isArray, isOneOf, type JsonObject } from '../protocol/json.ts';
import { hasErrors } from '../protocol/results.ts';
import { quote } from '../protocol/suggest.ts';
import type { ExecuteResponse, ValidateResponse } from '../protocol/wire.ts';
import { isRun, notSent, reservedStatus, type Failure } from './answers.ts';
import { programArgument } from './discovery.ts';
import { assessPlan, assessPromoted, assessReferences, CLAIMS_NOTICE, isGated, NO_RISK_DATA } from './gate.ts';
import type { ApprovalRequest, Approver, Assessment } from './gate.ts';
import { LanguageReader } from './language-reader.ts';
import type { KnownServer } from './known-server.ts';
import { listsAsEffectFree } from './listed-statuses.ts';
import { optionFault, type OptionTypes } from './options.ts';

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
  /** Arguments of the execute tool that are the Server's own. Each must be in the tool's `inputSchema`. */
  readonly ownArguments?: JsonObject;
  /** Hears each step of the loop as it happens. */
  readonly onEvent?: (event: RunEvent) => void;
}

export type RunOptions = Runnable & RunSettings;

const OPTION_TYPES: OptionTypes<keyof RunOptions> = {
  program: 'any',
  ref: 'string',
  input: 'any',
  context: 'any',
  mode: 'string',
  testRun: 'boolean',
  traceLevel: 'string',
  verified: 'boolean',
  store: 'boolean',
  idempotencyKey: 'string',
  catalogVersion: 'string',
  driftRetries: 'number',
  ownArguments: 'object',
  onEvent: 'function',
};

const KEY_LOST =
  'This idempotency key was used in a Session that has ended, so the Server would run the program a second time. Nothing was sent. Check for the effects of the first request, and use a new key to run again.';

/** A step of the standard loop (II 7.1). */
export type RunEvent =
  | { readonly type: 'validated'; readonly validation: ValidateResponse }
  | { readonly type: 'gated'; readonly request: ApprovalRequest; readonly approved: boolean }
  | { readonly type: 'sent'; readonly catalogVersion: string | undefined; readonly arguments: JsonObject }
  | { readonly type: 'drifted'; readonly response: ExecuteResponse };

/** The gate stopped the request: nothing was sent. */
export interface Denied {
  readonly type: 'denied';
  readonly request: ApprovalRequest;
}

/** The Server answered with a Run. */
export interface Ran {
  readonly type: 'ran';
  readonly response: ExecuteResponse;
  readonly status: ReservedStatus;
  /** Set when the status is the Engine's own, and its guide says that it leaves no effects. `status` is then `error`. */
  readonly effectFree?: true;
}

/** How `run` ended. Only `ran` and a failure can follow an execute request. */
export type RunReport = Ran | { readonly type: 'invalid'; readonly validation: ValidateResponse } | Denied | Failure;

/** The risk of a runnable, and the token of the catalog in which it was read. */
interface Assessed {
  readonly type: 'assessed';
  readonly assessment: Assessment;
  readonly catalogVersion: string | undefined;
}

/** One Language of a Server, with the standard loop and the risk gate in front of execute. */
export class LanguageClient extends LanguageReader {
  readonly #approve: Approver;

  constructor(server: KnownServer, name: string, approve: Approver) {
    super(server, name);
    this.#approve = approve;
  }

  /** The arguments of the execute tool that are neither reserved nor carry a program. */
  get ownArgumentNames(): string[] {
    const tool = this.loopTool('execute');
    const programs = this.server.discovery.manifest.languages.map(({ name }) => programArgument(tool, name));
    const names = Object.keys(tool?.inputSchema.properties ?? {});
    return names.filter((name) => !isOneOf([...RESERVED_ARGUMENTS, ...programs], name));
  }

  /** Validates, gates and executes, and recovers from catalog drift. It never retries for any other reason. */
  async run(asked: RunOptions): Promise<RunReport> {
    const misuse = optionFault('run', asked, OPTION_TYPES);
    if (misuse) return misuse;
    const { onEvent, ...given } = asked;
    // A copy, so that what is sent is what was approved.
    const options: RunOptions = { ...structuredClone(given), onEvent };
    for (let attempt = 0; ; attempt++) {
      const report = await this.#attempt(options, attempt === 0 ? options.catalogVersion : undefined);
      if (report.type !== 'ran' || report.status !== 'catalog_drift') return report;
      this.server.expire();
      if (attempt >= (options.driftRetries ?? 2)) return report;
      onEvent?.({ type: 'drifted', response: report.response });
    }
  }

  /** Gates hand-written arguments of the execute tool. What cannot be assessed needs approval. */
  async gateArguments(args: JsonObject, onEvent?: RunSettings['onEvent']): Promise<Denied | undefined> {
    const argument = this.programArgument('execute');
    const program = argument === undefined ? undefined : args[argument];
    const { program_ref: ref, input, context, mode } = args;
    const settings = { input, context, testRun: args.test_run === true, ...(isOneOf(MODES, mode) && { mode }) };
    const options = typeof ref === 'string' ? { ref, ...settings } : { program, ...settings };
    const isOne = (program === undefined) !== (ref === undefined);
    const assessed = isOne ? await this.#assess(options) : undefined;
    return this.#gate(assessed?.type === 'assessed' ? assessed.assessment : NO_RISK_DATA, { ...options, onEvent });
  }

  async #attempt(options: RunOptions, heldVersion: string | undefined): Promise<RunReport> {
    const refusal = (await this.refusal(featuresNeeded(options))) ?? this.#misuse(options);
    if (refusal) return refusal;
    const assessed = await this.#assess(options);
    if (assessed.type !== 'assessed') return (await this.#replay(options)) ?? assessed;
    return (
      (await this.#gate(assessed.assessment, options)) ?? this.#send(options, heldVersion ?? assessed.catalogVersion)
    );
  }

  /**
   * Repeats a request that has passed the gate before and can no longer be assessed, so that the Server can replay its
   * result. It carries the token of that time (skip-validation-conditions), so a first execution is refused as drift.
   */
  async #replay(options: RunOptions): Promise<RunReport | undefined> {
    const earlier = this.server.sentKeys.find(this.name, options);
    if (!earlier) return undefined;
    const report = await this.#send(options, earlier.catalogVersion);
    return report.type === 'ran' && isOneOf(REFUSAL_STATUSES, report.status) ? undefined : report;
  }

  #misuse({ program, ref, mode, ownArguments = {} }: RunOptions): Failure | undefined {
    if ((program === undefined) === (ref === undefined)) return notSent('Give exactly one of program and ref.');
    const stray = Object.keys(ownArguments).find((name) => !this.ownArgumentNames.includes(name));
    if (stray !== undefined) return notSent(`The execute tool has no argument ${quote(stray)} of its own.`);
    const execution = this.manifestEntry?.execution;
    if (mode === undefined || execution === 'both' || execution === mode) return undefined;
    return notSent(`${this.name} has no mode "${mode}", so nothing was sent.`);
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
    const members = Object.entries({
      ...options.ownArguments,
      program_ref: ref,
      input: options.input,
      context: options.context,
      mode: this.manifestEntry?.execution === 'both' ? (options.mode ?? 'immediate') : undefined,
      test_run: options.testRun ? true : undefined,
      trace_level: traceLevel === 'none' && !verified ? 'summary' : traceLevel,
      store: options.store,
      expected_catalog_version: catalogVersion,
      idempotency_key: options.idempotencyKey,
    });
    const value = Object.fromEntries(members.filter(([, member]) => member !== undefined));
    const args = ref === undefined ? this.withProgram('execute', program, value) : { type: 'result' as const, value };
    if (args.type !== 'result') return args;
    const { sentKeys } = this.server;
    // Only a retention that is a duration makes a key outlive its Session.
    const keySession = isDuration(this.manifestEntry?.retention) ? undefined : sentKeys.sessionOf(this.name, options);
    if (keySession !== undefined && keySession !== this.server.session) return notSent(KEY_LOST);
    sentKeys.note(this.name, options, catalogVersion, this.server.session);
    options.onEvent?.({ type: 'sent', catalogVersion, arguments: structuredClone(args.value) });
    const answer = await this.callLoop('execute', args.value, isRun, keySession !== undefined);
    // A first sending may have been taken on to a new Session.
    if (keySession === undefined) sentKeys.note(this.name, options, catalogVersion, this.server.session);
    return answer.type === 'result' ? this.#report(answer.value) : answer;
  }

  /** A status of the Engine's own is known if its guide lists it (engine-statuses-listed). */
  async #report(response: ExecuteResponse): Promise<Ran> {
    const { ok, status } = response.outcome;
    const effectFree =
      !ok && !isOneOf(RESERVED_STATUSES, status) && listsAsEffectFree(await this.#closedSets(), status);
    if (effectFree) return { type: 'ran', response, status: 'error', effectFree };
    return { type: 'ran', response, status: reservedStatus(response.outcome) };
  }

  /** Fetches the text of the closed-sets guide, or none if it cannot be had. */
  async #closedSets(): Promise<string> {
    const index = await this.guides();
    const guides = index.type === 'result' ? index.value.guides : [];
    const listed = guides.find(({ topics }) => isArray(topics) && topics.includes(CLOSED_SETS_TOPIC));
    const answer = listed && (await this.guide(listed.id));
    return answer?.type === 'result' ? answer.value.guide.body : '';
  }
}

function featuresNeeded({ testRun, idempotencyKey }: RunOptions): Feature[] {
  const features: Feature[] = ['execute'];
  if (testRun) features.push('execute.test_run');
  if (idempotencyKey !== undefined) features.push('execute.idempotency');
  return features;
}
