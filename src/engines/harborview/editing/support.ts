import { jsonGrammar } from '../../../text/colours.ts';
import { JSON_SUPPORT } from '../../../text/default-support.ts';
import type { LanguageSupport } from '../../../text/support.ts';
import { applyEdits } from '../../../text/text.ts';
import { completionsAt } from './completions.ts';
import { quickFixes } from './fixes.ts';
import { hoverAt } from './hover.ts';
import { insertDevice } from './new-steps.ts';
import { rangeOfStep, stepRanges } from './steps.ts';

/** What an editor needs to know of flows. */
export const FLOW_SUPPORT: LanguageSupport = {
  label: 'Flow, as JSON',
  grammar: jsonGrammar(/\$\./),
  completions: completionsAt,
  hover: hoverAt,
  fixes: quickFixes,
  format: JSON_SUPPORT.format,
  steps: stepRanges,
  insert(text, offset, catalog, id, action) {
    const added = insertDevice(text, offset, catalog, id, action);
    if (!added) return { refused: 'No step was added. The text must first be a JSON object whose "steps" is a list.' };
    return { edits: added.edits, caret: rangeOfStep(applyEdits(text, added.edits), added.id)?.end ?? offset };
  },
};
