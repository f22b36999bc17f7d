import type { Root, RootContent } from 'mdast';
import type { VFile } from 'vfile';
import { shapesOf } from '../schema/sections.ts';
import { pageOfFile } from '../spec/index.ts';
import { partOn } from '../spec/model.ts';
import { plainText } from './tree.ts';

/** Ends each section that defines a shape with a link to that shape in the schema reference. */
export function linkShapes(tree: Root, numeral: string): void {
  let pending: RootContent[] = [];
  const children = tree.children.flatMap((node) => {
    if (node.type !== 'heading') return [node];
    const before = pending;
    pending = shapeLinks(shapesOf(`${numeral} ${plainText(node).split(' ')[0]}`));
    return [...before, node];
  });
  tree.children = [...children, ...pending];
}

/** The plugin that links the Parts to the schema reference. */
export function remarkSchemaLinks(): (tree: Root, file: VFile) => void {
  return (tree, file) => {
    const part = partOn(pageOfFile(file)?.id ?? '');
    if (part) linkShapes(tree, part.numeral);
  };
}

function shapeLinks(names: readonly string[]): RootContent[] {
  if (names.length === 0) return [];
  const links = names.map((name) => `<a href="/schemas/#${name}">${name}</a>`).join(', ');
  return [{ type: 'html', value: `<p class="shape-links" data-search-ignore>In the schema: ${links}</p>` }];
}
