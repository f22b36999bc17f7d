import type { ContainerDirective } from 'mdast-util-directive';
import { isOneOf } from '../../protocol/json.ts';
import { quoteAll } from '../../protocol/suggest.ts';
import { plainText, quotable } from '../markdown/tree.ts';
import { LEVELS, PARTIES, type RequirementText } from './model.ts';

export const KEYWORD = /\b(?:MUST(?:\sNOT)?|SHOULD(?:\sNOT)?|MAY)\b/g;

type RuleSource = Pick<RequirementText, 'id' | 'level' | 'party' | 'keyword' | 'text' | 'summary' | 'content'>;

/** Reads a `:::rule` block, or says what is wrong with it. */
export function readRule(node: ContainerDirective): RuleSource | string {
  const { id: anchor, level, party, keyword } = node.attributes ?? {};
  const id = /^r-([a-z0-9]+(?:-[a-z0-9]+)*)$/.exec(anchor ?? '')?.[1];
  if (!id) return `A rule has the id "${anchor ?? ''}". Write it in lower case, as in :::rule{#r-gate-plan …}.`;
  if (!isOneOf(LEVELS, level)) return `The rule "${id}" has the level "${level ?? ''}". Use ${quoteAll(LEVELS)}.`;
  if (!isOneOf(PARTIES, party)) return `The rule "${id}" has the party "${party ?? ''}". Use ${quoteAll(PARTIES)}.`;
  if (keyword !== undefined && keyword !== 'ours') {
    return `The rule "${id}" has keyword="${keyword}". Write keyword="ours", or leave the attribute out.`;
  }

  const [first] = node.children;
  const [summary = ''] = first ? plainText(first).split(/(?<=[.?!])(?<!e\.g\.|i\.e\.)\s(?=[A-Z])/) : [];
  if (!summary.match(KEYWORD)?.some((keyword) => keyword === level)) {
    return `The first sentence of the rule "${id}" lacks its keyword. Write ${level} there, or correct the level.`;
  }
  return { id, level, party, keyword, summary, text: plainText(node), content: quotable(node.children) };
}
