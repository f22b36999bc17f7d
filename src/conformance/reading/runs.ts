import { MODES, TRACE_LEVELS, type ErrorKind } from '../../protocol/constants.ts';
import { isOneOf } from '../../protocol/json.ts';
import { isStarted, type LoggedCall } from './calls.ts';
import type { LoggedValue } from './field.ts';
import { groupBy } from './messages.ts';

/** A reason to refuse an execute request at the first stage (II 6.5.2). */
export interface RequestFault {
  readonly about: 'runnable' | 'trace_level' | 'test_run' | 'idempotency_key' | 'mode' | 'store';
  readonly kind: ErrorKind;
  readonly field: LoggedValue;
  /** Completes "The request …". */
  readonly words: string;
}

/** An execute call, with what the calls around it tell. */
export interface LoggedRun extends LoggedCall {
  readonly outcome: LoggedValue;
  readonly status?: string;
  readonly isStarted: boolean;
  readonly isDeployment: boolean;
  /** The answer may be the recorded one of an earlier request, so it need not fit this one. */
  readonly mayBeReplay: boolean;
  readonly faults: readonly RequestFault[];
  /** The log shows no reason, and leaves room for none, to refuse it at the first stage. */
  readonly isPlain: boolean;
  /** The caller's catalog token at that moment, if the log settles it. */
  readonly token?: LoggedValue;
  /** It expects a token that is not the current one. */
  readonly isStale: boolean;
  /** It expects the token that was current just before it and just after it. */
  readonly isCurrent: boolean;
  /** The validation of the same program and context against the same catalog. */
  readonly validation?: LoggedCall;
}

function faultsOf({ args, language, program }: LoggedCall): RequestFault[] {
  const faults: RequestFault[] = [];
  const note = (
    isFault: boolean,
    about: RequestFault['about'],
    words: string,
    kind: ErrorKind = 'invalid_request',
  ): void => {
    if (isFault) faults.push({ about, kind, words, field: about === 'runnable' ? args : args.at(about) });
  };
  const [level, mode, hasRef] = [args.at('trace_level'), args.at('mode'), args.at('program_ref').exists];
  note(level.exists && !isOneOf(TRACE_LEVELS, level.value), 'trace_level', `has the unknown trace_level ${level}`);
  if (!language) return faults;
  if (language.argument('execute') !== undefined) {
    note(
      hasRef === (program !== undefined),
      'runnable',
      hasRef ? 'has both a program and a program_ref' : 'has neither a program nor a program_ref',
    );
  }
  const execution = language.entry.at('execution');
  if (execution.value === 'both')
    note(!isOneOf(MODES, mode.value), 'mode', mode.exists ? `has the unknown mode ${mode}` : 'has no mode');
  else note(mode.exists, 'mode', `has a mode, although the execution of the Language is ${execution}`);
  note(
    args.at('test_run').value === true && !language.has('execute.test_run'),
    'test_run',
    'asks for a test run, which is not declared',
  );
  note(
    args.at('idempotency_key').exists && !language.has('execute.idempotency'),
    'idempotency_key',
    'has an idempotency key, although idempotency is not declared',
  );
  note(
    args.at('store').value === true && language.entry.at('retention').value === 'none',
    'store',
    'has store: true, although the retention is "none"',
    'unsupported',
  );
  return faults;
}

const tokenOf = ({ body }: LoggedCall): LoggedValue => body.at('catalog_version');

/** What the calls about one catalog tell of the moment of one of them. */
interface LogPosition {
  /** The nearest answers with a token. */
  before?: LoggedCall;
  after?: LoggedCall;
  /** The latest earlier validations of its program and context. */
  readonly validations: readonly LoggedCall[];
}

/** A Run is matched with one of this many validations of its program, so that a long log costs no more for each. */
const MOST_VALIDATIONS = 32;

/** Finds the moment of each execute call in one pass, as a log may be long. */
function momentsOf(calls: readonly LoggedCall[]): Map<LoggedCall, LogPosition> {
  const moments = new Map<LoggedCall, LogPosition>();
  for (const group of byCatalog(calls)) {
    const validations = new Map<string | undefined, LoggedCall[]>();
    const waiting: LogPosition[] = [];
    let before: LoggedCall | undefined;
    for (const call of group) {
      const subject = call.program && `${call.program.json} ${call.args.at('context').json}`;
      const earlier = validations.get(subject) ?? [];
      if (call.operation === 'validate' && call.channel === 'answer')
        validations.set(subject, [...earlier.slice(1 - MOST_VALIDATIONS), call]);
      if (tokenOf(call).exists) for (const moment of waiting.splice(0)) moment.after = call;
      if (call.operation === 'execute') {
        const moment = { before, validations: earlier };
        moments.set(call, moment);
        waiting.push(moment);
      }
      if (tokenOf(call).exists) before = call;
    }
  }
  return moments;
}

/** The token is settled if nothing has happened since it was last seen, or if it was the same before and after. */
function tokenAt(call: LoggedCall, { before, after }: LogPosition): LoggedValue | undefined {
  const expected = call.args.at('expected_catalog_version');
  if (!before) return after?.spell === call.spell ? tokenOf(after) : undefined;
  if (after && tokenOf(after).value === tokenOf(before).value) {
    // A catalog can change and change back, and a Client that expects another token may have heard of that.
    const mayHaveHeard = !call.byTester && expected.exists && expected.value !== tokenOf(before).value;
    return mayHaveHeard && before.spell !== call.spell && after.spell !== call.spell ? undefined : tokenOf(before);
  }
  // A Client that expects the later token has heard of a change that this log does not show.
  const knowsBetter = after !== undefined && tokenOf(after).value === expected.value;
  return before.spell === call.spell && after?.spell !== call.spell && !knowsBetter ? tokenOf(before) : undefined;
}

/** Tells whether two calls have the same inline program and the same context. */
export function haveSameProgram(a: LoggedCall, b: LoggedCall): boolean {
  return (
    a.program !== undefined &&
    a.program.json === b.program?.json &&
    a.args.at('context').json === b.args.at('context').json
  );
}

/** Groups calls by Session, caller and Language: the calls of a group are about one catalog. */
export function byCatalog<Some extends LoggedCall>(calls: readonly Some[]): Some[][] {
  return [...groupBy(calls, ({ session }) => session).values()].flatMap((ofSession) => [
    ...groupBy(
      ofSession,
      ({ otherCaller, language, args }) => `${otherCaller} ${language?.name ?? args.at('language').text}`,
    ).values(),
  ]);
}

/** Reads every execute call. */
export function readRuns(calls: readonly LoggedCall[]): LoggedRun[] {
  const moments = momentsOf(calls);
  const keys = new Set<string>();

  return calls
    .filter(({ operation }) => operation === 'execute')
    .map((call) => {
      const { args, body, language } = call;
      const moment = moments.get(call) ?? { validations: [] };
      const [key, expected] = [args.at('idempotency_key'), args.at('expected_catalog_version')];
      const isKeyInDoubt = key.exists && (keys.has(key.json) || !call.isWhole);
      if (isStarted(call) || call.channel === 'unanswered') keys.add(key.json);

      const token = tokenAt(call, moment);
      const status = body.at('outcome', 'status').text;
      const isPinned = expected.exists && call.channel === 'answer' && status !== 'catalog_drift' && !isKeyInDoubt;
      const version = token?.value ?? (isPinned ? expected.value : undefined);
      const validation = moment.validations.findLast((it) => {
        const isSameCatalog = tokenOf(it).exists
          ? tokenOf(it).value === version
          : it.spell === call.spell || language?.has('catalog') === false;
        return isSameCatalog && haveSameProgram(it, call);
      });
      const faults = faultsOf(call);
      // A Server may refuse a member that is foreign to its capabilities (III 7.2), or pass over it.
      const isUndeclaredMember =
        (args.at('test_run').exists && !language?.has('execute.test_run')) ||
        (args.at('store').value === true && !language?.has('trace_fetch')) ||
        (expected.exists && !language?.has('catalog'));
      return {
        ...call,
        outcome: body.at('outcome'),
        status,
        isStarted: isStarted(call),
        isDeployment:
          (args.at('mode').value ?? language?.entry.at('execution').value ?? 'deploy') === 'deploy' &&
          args.at('test_run').value !== true,
        mayBeReplay: isKeyInDoubt,
        faults,
        isPlain:
          call.isConsidered &&
          !!language &&
          !!call.program &&
          faults.length === 0 &&
          !isKeyInDoubt &&
          !isUndeclaredMember &&
          // A Server may refuse an empty key or token as malformed.
          key.value !== '' &&
          expected.value !== '' &&
          !args.at('program_ref').exists,
        token,
        isStale: expected.exists && token !== undefined && token.value !== expected.value && !isKeyInDoubt,
        isCurrent: expected.exists && token?.value === expected.value && moment.after?.spell === call.spell,
        validation,
      };
    });
}
