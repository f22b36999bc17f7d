import type { GuideSource, Serving } from '../../../server/index.ts';
import { IN_A_SESSION } from '../declaration.ts';
import { examples } from './examples.ts';
import { quickstart } from './quickstart.ts';
import { reference } from './reference.ts';

/** Gives what Harborview teaches an agent, in the order to read it. */
export function guidesFor(serving: Serving): readonly GuideSource[] {
  return [quickstart(serving), reference(serving), examples(serving)];
}

/** The guides as a Session gets them. */
export const GUIDES = guidesFor(IN_A_SESSION);
