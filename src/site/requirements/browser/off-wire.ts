import type { Demonstration, JudgedLog } from '../../../conformance/faults/fault.ts';
import { operationOf, TOOLS } from '../../../conformance/judging/scripted-server.ts';
import type { LoggedExchange } from '../../../conformance/rules/log.ts';
import { isObject } from '../../../protocol/json.ts';
import type { Both, Passage } from './comparison.ts';
import { excerpt } from './excerpt.ts';

type Exchanges = Both<LoggedExchange | undefined>;

/** Counts which of the Model's calls led to an exchange. It is -1 for one that no call led to. */
export const turnOf = (exchange: LoggedExchange | undefined, { turns = [] }: JudgedLog): number =>
  turns.findIndex(({ exchanges }) => exchanges.some((it) => it === exchange));

const isRun = (exchange: LoggedExchange | undefined): boolean =>
  isObject(exchange?.request) && operationOf(exchange.request) === 'execute';

/** What became of approval on each side, if either Host asked for it. */
function approvals([one, two]: Both<boolean | undefined>): Both<Passage[]>[] {
  const passage = (answer: boolean | undefined): Passage[] => [
    {
      speaker:
        answer === undefined
          ? 'Host asks for no approval'
          : `Host asks its approver, who says ${answer ? 'yes' : 'no'}`,
      rows: [],
      differs: one !== two,
    },
  ];
  return one === undefined && two === undefined ? [] : [[passage(one), passage(two)]];
}

/**
 * Gives what no wire shows around one of the exchanges on a page: the Model's request for a Run, and the approver's
 * answer. The Model makes the same calls of both Hosts.
 */
export function offWire(
  shown: readonly Exchanges[],
  index: number,
  { kept, broken }: Demonstration,
): Record<'before' | 'after', Both<Passage[]>[]> {
  const turnAt = ([one, two]: Exchanges): number => (two ? turnOf(two, broken) : turnOf(one, kept));
  const exchanges = shown[index] ?? [undefined, undefined];
  const turn = turnAt(exchanges);
  const call = broken.turns?.[turn];
  if (call?.tool !== TOOLS.execute) return { before: [], after: [] };

  const answerIn = ({ turns }: JudgedLog, run?: LoggedExchange): boolean | undefined => {
    const { answers = [], exchanges: sent = [] } = turns?.[turn] ?? {};
    return answers.find(({ after, approved }) => (run ? sent[after] === run : !approved))?.approved;
  };
  const together = shown.filter((it) => turnAt(it) === turn);
  const rows = excerpt(call.args, { shown: [], differing: [], cited: [] });
  const request = [{ speaker: 'Model asks the Host for', title: call.tool, rows }];
  const endsWithoutRun = together.at(-1) === exchanges && !together.flat().some(isRun);
  return {
    before: [
      ...(together[0] === exchanges ? [[request, request] as const] : []),
      ...(exchanges.some(isRun) ? approvals([answerIn(kept, exchanges[0]), answerIn(broken, exchanges[1])]) : []),
    ],
    after: endsWithoutRun ? approvals([answerIn(kept), answerIn(broken)]) : [],
  };
}
