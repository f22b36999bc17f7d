import type { Link, PhrasingContent } from 'mdast';
import type { ContainerDirective } from 'mdast-util-directive';
import { findAndReplace } from 'mdast-util-find-and-replace';
import { permalink, vectorUrl } from '../spec/anchors.ts';
import { OUR_KEYWORD, type Requirement } from '../spec/model.ts';
import { KEYWORD } from '../spec/read-rule.ts';
import { element, text } from './tree.ts';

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

/** Draws a requirement as prose that ends in a quiet label: its permalink, then its vectors. */
export function drawRule(node: ContainerDirective, { id, keyword, vectors }: Requirement): void {
  node.data = { hName: 'div', hProperties: { id: `r-${id}`, className: ['rule'] } };
  const properties = { className: ['keyword'], title: keyword && OUR_KEYWORD };
  findAndReplace(node, [KEYWORD, (word: string) => element('b', properties, [text(word)])]);

  const data = { hProperties: { className: ['permalink'] } };
  const link: Link = { type: 'link', url: permalink(id), title: 'Copy the permalink', children: [text(id)], data };
  const label = element('small', { className: ['rule-label'] }, [
    link,
    text(' '),
    element('button', { className: ['cite'] }, [text('cite')]),
    ...vectorLinks(vectors),
  ]);
  const last = node.children.at(-1);
  if (last?.type === 'paragraph') last.children.push(text(' '), label);
  else node.children.push({ type: 'paragraph', children: [label] });
}
