import type { Range } from './text.ts';

const OPENING = /^[ \t\uFEFF]*(`{3,}|~{3,})[ \t]*[\w-]*/m;

/** The part of a text that holds the JSON. */
export interface Body extends Range {
  /** Where a second code block opens, if one does. */
  rival?: Range;
}

/** Finds the JSON: inside the Markdown fence if the text has one, with or without prose around it, else everywhere. */
export function findBody(text: string): Body {
  const opening = /^\s*(?:[{[]|\/[/*])/.test(text) ? null : OPENING.exec(text);
  if (!opening) return { start: 0, end: text.length };

  const start = opening.index + opening[0].length;
  const closing = /(?<![`~])(?:`{3,}|~{3,})[ \t]*$/m.exec(text.slice(start));
  if (!closing) return { start, end: text.length };

  const end = start + closing.index;
  const after = end + closing[0].length;
  const rival = OPENING.exec(text.slice(after));
  if (!rival) return { start, end };
  return { start, end, rival: { start: after + rival.index, end: after + rival.index + rival[0].length } };
}
