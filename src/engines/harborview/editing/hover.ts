import { findNodeAtOffset } from 'jsonc-parser';
import type { Catalog } from './devices.ts';
import { containerOf, keyOf, parseSyntax, rangeOf } from '../../../text/syntax.ts';
import type { Range } from '../../../text/text.ts';
import { keyTerms, valueTerms } from './vocabulary.ts';

export interface Hover {
  range: Range;
  markdown: string;
}

/** Explains the key or the name at an offset. */
export function hoverAt(text: string, offset: number, catalog: Catalog): Hover | undefined {
  const { root } = parseSyntax(text);
  const node = root && findNodeAtOffset(root, offset);
  const container = containerOf(node);
  if (!root || node?.type !== 'string' || !container) return undefined;
  const terms = keyOf(node) === node ? keyTerms(container, catalog) : valueTerms(root, node, catalog);
  const markdown = terms.find(({ name }) => name === node.value)?.documentation;
  return markdown === undefined ? undefined : { range: rangeOf(node), markdown };
}
