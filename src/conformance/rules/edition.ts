// The words that keep a copy of a rule from crediting the original specification with what this edition wrote.
import { WITH_OUR_KEYWORD } from './our-keywords.ts';

export const EDITION =
  'The wording and the ids of the rules are those of an independent edition of Pilotage 1.1. Where it differs from the original specification, the original governs.';

export const OUR_KEYWORD =
  'The original states this rule, or a part of it, without a keyword such as MUST. The keyword here is this edition’s.';

/** Tells whether the keyword of a rule is this edition's. It goes by the id, so an earlier report gets the mark too. */
export function hasOurKeyword(id: string): boolean {
  return WITH_OUR_KEYWORD.includes(id);
}

/** Gives the note that must stand beside the text of a rule, or none. */
export function keywordNotes(id: string): string[] {
  return hasOurKeyword(id) ? [OUR_KEYWORD] : [];
}

/** Adds the short form of that note to a label that names the level of a rule, such as `MUST, Server`. */
export function withKeywordMark(id: string, label: string): string {
  return hasOurKeyword(id) ? `${label}; the keyword is this edition’s` : label;
}
