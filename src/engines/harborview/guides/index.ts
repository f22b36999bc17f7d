import type { GuideSource } from '../../../server/index.ts';
import { EXAMPLES } from './examples.ts';
import { QUICKSTART } from './quickstart.ts';
import { REFERENCE } from './reference.ts';

/** What Harborview teaches an agent, in the order to read it. */
export const GUIDES: readonly GuideSource[] = Object.freeze([QUICKSTART, REFERENCE, EXAMPLES]);
