import { demonstrate } from '../../conformance/faults/demonstrate.ts';
import type { RuleId } from '../../conformance/rules/requirements.ts';
import { renderComparisons } from './browser/comparison-view.ts';
import { NOTES } from './notes/index.ts';

/** A rule kept and broken: who was tried, and the HTML of what passed. */
export interface RecordedRule {
  readonly subjects: string;
  readonly comparisons: string;
}

/** Runs a rule's checks for its page. The build fails unless each passes as things are, and catches its fault. */
export async function recordRule(id: RuleId): Promise<RecordedRule> {
  const demonstrations = await demonstrate(id);
  for (const { subject, story, kept, broken } of demonstrations) {
    if (kept.verdict.status !== 'passed') throw new Error(`${subject} does not keep ${id}: ${kept.verdict.evidence}`);
    if (broken.verdict.status !== 'failed') throw new Error(`The check of ${id} does not catch its fault: ${story}`);
  }
  return {
    subjects: [...new Set(demonstrations.map(({ subject }) => subject))].join(' and '),
    comparisons: renderComparisons(id, demonstrations, NOTES[id]?.premises),
  };
}
