import { jsonGrammar } from '../../../text/colours.ts';
import { JSON_SUPPORT } from '../../../text/default-support.ts';
import type { LanguageSupport } from '../../../text/support.ts';
import { completionsAt } from './completions.ts';
import { quickFixes } from './fixes.ts';
import { insertCall } from './new-steps.ts';
import { placeholderFixes } from './placeholders.ts';
import { stepRanges } from './shapes.ts';
import { hoverAt } from './vocabulary.ts';

/** What an editor needs to know of flows. */
export const FLOW_SUPPORT: LanguageSupport = {
  label: 'Flow, as JSON',
  grammar: jsonGrammar(/\$\./),
  completions: completionsAt,
  hover: hoverAt,
  fixes: quickFixes,
  betterFixes: placeholderFixes,
  format: JSON_SUPPORT.format,
  steps: stepRanges,
  insert: insertCall,
};
