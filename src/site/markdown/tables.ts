import type { Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { plainText } from './tree.ts';

const FEWEST_COLUMNS_TO_STACK = 3;
/** Beside a word this long, a phone has no room for a second column. */
const LONG_WORD = /\S{18}/;

/** Gives each cell of a wide table the name of its column, so that a phone can show a row as a short list. */
export function remarkTables(): (tree: Root) => void {
  return (tree) => {
    visit(tree, 'table', (table) => {
      const [head, ...rows] = table.children;
      const labels = head?.children.map(plainText) ?? [];
      const isWide = labels.length >= FEWEST_COLUMNS_TO_STACK;
      if (isWide || LONG_WORD.test(plainText(table))) table.data = { hProperties: { className: ['stacks'] } };
      if (!isWide) return;
      for (const { children } of rows) {
        children.forEach((cell, column) => {
          if (column > 0) cell.data = { hProperties: { dataLabel: labels[column] } };
        });
      }
    });
  };
}
