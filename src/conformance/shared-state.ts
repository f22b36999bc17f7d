// Two processes that share nothing keep every secret from each other, whatever their code does with a second caller.
import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../protocol/constants.ts';
import { valueAt } from '../protocol/pointer.ts';
import { isSame } from './reply.ts';
import type { WireLog } from './rules/log.ts';
import type { RuleVerdict } from './rules/verdict.ts';
import { Skip } from './skip.ts';
import type { Subject } from './subject.ts';
import type { Tester } from './tester.ts';

/** A reading of the first caller, and an act of the second that would change it. */
interface Sign {
  read(first: Subject): Promise<unknown>;
  act(second: Subject): Promise<unknown>;
}

const SIGNS: readonly Sign[] = [
  { read: (first) => first.state(), act: (second) => second.startRun({}) },
  { read: (first) => first.currentToken(), act: (second) => second.hook('changeEntry')() },
  { read: (first) => first.currentToken(), act: (second) => second.hook('promote')() },
  {
    // The first caller cannot see this change, so a new Session of the second looks for it.
    read: async (first) => (await first.asOtherCaller()).currentToken(),
    act: (second) => second.hook('changeHidden')(),
  },
];

const NOTHING_SHARED: RuleVerdict = {
  status: 'not-tested',
  evidence:
    'A leak could not be detected, because each caller has its own server process and the first caller saw nothing that the second caller did. Let the processes share their state, or test the server over HTTP.',
  marks: [],
};

async function sharesState(tester: Tester): Promise<boolean> {
  for (const { read, act } of SIGNS) {
    const attempts = await tester.onLanguages([], async (first) => {
      const second = await first.asOtherCaller();
      const earlier = structuredClone(await read(first));
      const before = structuredClone(await read(first));
      await act(second);
      return isSame(earlier, before) && !isSame(before, await read(first));
    });
    if (attempts.some((tried) => !(tried instanceof Skip) && tried.result)) return true;
  }
  return false;
}

/** Tells whether the second caller did anything that the first could come upon. */
function secondCallerActs(log: WireLog, { survey }: Tester): boolean {
  const validators = survey.manifest?.languages.map(({ loop }) => loop.validate) ?? [];
  const reading: unknown[] = [undefined, MANIFEST_TOOL, GUIDE_TOOL, CATALOG_TOOL, ...validators];
  return log.some(({ otherCaller, request }) => otherCaller && !reading.includes(valueAt(request, '/params/name')));
}

/** Makes the function that takes back a pass which rests on two callers whose processes may have nothing in common. */
export function sharedStateGuard(tester: Tester): (verdict: RuleVerdict, exchanges: WireLog) => Promise<RuleVerdict> {
  let isShared: Promise<boolean> | undefined;
  return async (verdict, exchanges) => {
    const isInDoubt = tester.survey.target.hasProcessPerSession && secondCallerActs(exchanges, tester);
    if (verdict.status !== 'passed' || !isInDoubt) return verdict;
    return (await (isShared ??= sharesState(tester))) ? verdict : NOTHING_SHARED;
  };
}
