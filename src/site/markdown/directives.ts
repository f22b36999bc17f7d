import type { Root } from 'mdast';
import type { ContainerDirective, Directives } from 'mdast-util-directive';
import { visit } from 'unist-util-visit';
import { nameAnchor, noteAnchor, termAnchor } from '../spec/anchors.ts';
import type { SpecIndex } from '../spec/model.ts';
import { repair } from '../spec/problems.ts';
import type { Complain } from './references.ts';
import { drawRule } from './rules.ts';
import { element, parseMarkdown, plainText, text } from './tree.ts';

const STARLIGHT_ASIDES = ['note', 'tip', 'caution', 'danger'];
const KNOWN: Record<Directives['type'], string[]> = {
  containerDirective: ['rule', 'editors-note', ...STARLIGHT_ASIDES],
  leafDirective: [],
  textDirective: ['dfn', 'name'],
};

function drawNote(node: ContainerDirective): void {
  const title = node.attributes?.title ?? '';
  const [parsed] = parseMarkdown(title).children;
  const heading = [
    element('span', { className: ['eyebrow'] }, [text('Editor’s note · informative')]),
    text(' '),
    element('b', {}, parsed?.type === 'paragraph' ? parsed.children : [text(title)]),
  ];
  node.data = { hName: 'div', hProperties: { id: noteAnchor(title), className: ['editors-note'], role: 'note' } };
  node.children.unshift({ type: 'paragraph', children: heading });
}

/** Draws rules, editor's notes, terms and names, and complains of a directive that no plugin has handled. */
export function drawDirectives(tree: Root, { requirements }: SpecIndex, complain: Complain): void {
  visit(tree, (node) => {
    if (node.type !== 'containerDirective' && node.type !== 'leafDirective' && node.type !== 'textDirective') return;
    if (node.data?.hName) return;
    if (!KNOWN[node.type].includes(node.name)) {
      complain(
        node,
        `No directive "${node.name}". ${repair(node.name, KNOWN[node.type], 'docs/writing.md lists the markup.')}`,
      );
    } else if (node.type === 'textDirective') {
      const words = plainText(node);
      const [hName, id] = node.name === 'dfn' ? ['dfn', termAnchor(words)] : ['code', nameAnchor(words)];
      node.data = { hName, hProperties: { id } };
      if (node.name === 'name') node.children = [text(words)];
    } else if (node.type === 'containerDirective') {
      const requirement = requirements.find(({ id }) => `r-${id}` === node.attributes?.id);
      if (requirement) drawRule(node, requirement);
      if (node.name === 'editors-note') drawNote(node);
    }
  });
}
