import type { Link, PhrasingContent, Root } from 'mdast';
import type { ContainerDirective, Directives } from 'mdast-util-directive';
import { findAndReplace } from 'mdast-util-find-and-replace';
import { visit } from 'unist-util-visit';
import { OUR_KEYWORD } from '../../conformance/rules/edition.ts';
import { nameAnchor, noteAnchor, permalink, requirementUrl, termAnchor, vectorUrl } from '../spec/anchors.ts';
import type { RequirementText, SpecIndex } from '../spec/model.ts';
import { repair } from '../spec/problems.ts';
import { KEYWORD } from '../spec/read-rule.ts';
import type { Complain } from './references.ts';
import { element, parseMarkdown, plainText, text } from './tree.ts';

function vectorLinks(vectors: string[]): PhrasingContent[] {
  return vectors.flatMap((id, position): PhrasingContent[] => {
    const words = vectors.length === 1 ? 'vector' : position === 0 ? 'vectors 1' : String(position + 1);
    const data = { hProperties: { ariaLabel: `${words}: ${id}` } };
    return [
      text(position === 0 ? ' · ' : ', '),
      { type: 'link', url: vectorUrl(id), title: id, children: [text(words)], data },
    ];
  });
}

/** Draws a requirement as prose that ends in a quiet label: its permalink, its own page, Cite, and its vectors. */
function drawRule(node: ContainerDirective, { id, keyword, vectors }: RequirementText): void {
  node.data = { hName: 'div', hProperties: { id: `r-${id}`, className: ['rule'] } };
  const properties = { className: ['keyword'], title: keyword && OUR_KEYWORD };
  // The mark is text, and not a style, so that it is copied with a selection.
  const marks = (): PhrasingContent[] =>
    keyword ? [element('span', { ariaHidden: 'true', dataSearchIgnore: '' }, [text('°')])] : [];
  findAndReplace(node, [KEYWORD, (word: string) => element('b', properties, [text(word), ...marks()])]);

  const data = { hProperties: { className: ['permalink'] } };
  const link: Link = { type: 'link', url: permalink(id), title: 'Copy the permalink', children: [text(id)], data };
  const page: Link = { type: 'link', url: requirementUrl(id), children: [text('check')] };
  const label = element('small', { className: ['rule-label'] }, [
    link,
    text(' · '),
    page,
    text(' '),
    element('button', { className: ['cite'] }, [text('cite')]),
    ...vectorLinks(vectors),
  ]);
  const last = node.children.at(-1);
  if (last?.type === 'paragraph') last.children.push(text(' '), label);
  else node.children.push({ type: 'paragraph', children: [label] });
}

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
