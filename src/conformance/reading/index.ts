import { isObject } from '../../protocol/json.ts';
import type { WireLog } from '../rules/log.ts';
import { readCalls, type LoggedCall, type LoggedOperation } from './calls.ts';
import type { LoggedValue } from './field.ts';
import { groupBy, readMessages, type LoggedMessage } from './messages.ts';
import { readRuns, type LoggedRun } from './runs.ts';
import { readSurfaces, readToolLists, type LoggedLanguage, type Surface, type ToolList } from './surface.ts';

/** Something that a response holds, such as a guide or a diagnostic, with the call that it came by. */
export interface Found {
  readonly field: LoggedValue;
  readonly call: LoggedCall;
}

/** A trace, inline or fetched. */
export interface FoundTrace extends Found {
  readonly entries: readonly LoggedValue[];
  /** The execute call that made it, if the log holds that. */
  readonly run?: LoggedRun;
  /** The plan that it has to correspond to (II 5.8.4). */
  readonly plan?: LoggedValue;
}

/** A wire log, read once for all the checks. */
export interface ParsedLog {
  readonly messages: readonly LoggedMessage[];
  readonly toolLists: readonly ToolList[];
  readonly surfaces: readonly Surface[];
  readonly languages: readonly LoggedLanguage[];
  readonly calls: readonly LoggedCall[];
  readonly runs: readonly LoggedRun[];
  /** The guides of every index and every whole fetch. */
  readonly guides: readonly Found[];
  readonly entries: readonly Found[];
  readonly diagnostics: readonly Found[];
  readonly plans: readonly Found[];
  readonly traces: readonly FoundTrace[];
  callsTo(operation: LoggedOperation): readonly LoggedCall[];
  /** The calls that got a response of the operation's own, and no error. */
  answersTo(operation: LoggedOperation): readonly LoggedCall[];
  /** The execute call that made the Run which a trace fetch asks for. */
  runOf(fetch: LoggedCall): LoggedRun | undefined;
}

/** Reads a wire log. It never throws, whatever the log holds. */
export function readLog(log: WireLog): ParsedLog {
  const messages = readMessages(log);
  const toolLists = readToolLists(messages);
  const surfaces = readSurfaces(messages, toolLists);
  const calls = readCalls(messages, surfaces);
  const runs = readRuns(calls);

  const byOperation = groupBy(calls, ({ operation }) => operation);
  const callsTo = (operation: LoggedOperation): LoggedCall[] => byOperation.get(operation) ?? [];
  const answersTo = (operation: LoggedOperation): LoggedCall[] =>
    callsTo(operation).filter(({ channel }) => channel === 'answer');
  const found = (among: readonly LoggedCall[], list: string, single = ''): Found[] =>
    among.flatMap((call) => {
      const fields = [...call.body.at(list).items, ...[call.body.at(single)].filter(({ value }) => isObject(value))];
      return fields.map((field) => ({ field, call }));
    });

  const runsById = new Map(
    Array.from(
      groupBy(runs, ({ body }) => body.at('run_id').text),
      ([id, named]) => [
        id,
        {
          bySession: groupBy(named, ({ session }) => session),
          byServer: groupBy(named, ({ session }) => session.server),
        },
      ],
    ),
  );
  const runOf = ({ args, session, index }: LoggedCall): LoggedRun | undefined => {
    const named = runsById.get(args.at('run_id').text ?? '');
    const firsts = [named?.bySession.get(session)?.[0], named?.byServer.get(session.server)?.[0]];
    return firsts.find((run) => run !== undefined && run.index < index);
  };
  const traceOf = (call: LoggedCall, run?: LoggedRun): FoundTrace[] => {
    const field = call.body.at('trace');
    if (call.channel !== 'answer' || !isObject(field.value)) return [];
    const plan = run && !run.isDeployment && !run.mayBeReplay ? run.validation?.body.at('plan') : undefined;
    return [{ field, call, run, entries: field.at('steps').items, plan: plan?.at('steps').exists ? plan : undefined }];
  };

  return {
    messages,
    toolLists,
    surfaces,
    languages: surfaces.flatMap(({ languages }) => languages),
    calls,
    runs,
    guides: found(
      answersTo('learn').filter(({ args }) => !args.at('topic').exists),
      'guides',
      'guide',
    ),
    entries: found(answersTo('lookup'), 'items', 'entry'),
    diagnostics: found([...answersTo('validate'), ...answersTo('execute')], 'diagnostics'),
    plans: found(answersTo('validate'), '', 'plan'),
    traces: [
      ...runs.flatMap((run) => traceOf(run, run)),
      ...callsTo('trace').flatMap((call) => traceOf(call, runOf(call))),
    ],
    callsTo,
    answersTo,
    runOf,
  };
}
