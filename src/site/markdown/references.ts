import type { Link, Nodes, Root } from 'mdast';
import { findAndReplace } from 'mdast-util-find-and-replace';
import { visit } from 'unist-util-visit';
import { sourceUrl } from '../spec/anchors.ts';
import type { SpecIndex } from '../spec/model.ts';
import { repair } from '../spec/problems.ts';
import { sourceFiles } from '../spec/sources.ts';
import { text } from './tree.ts';

const SECTION_REFERENCE = /\b(II|III|IV)\s(\d+(?:\.\d+)*)\b/g;

export type Complain = (node: Nodes | undefined, message: string) => void;

function resolveScheme(link: Link, { requirements }: SpecIndex, complain: Complain): void {
  const [, scheme, target = ''] = /^(rule|source):(.*)$/.exec(link.url) ?? [];
  if (scheme === 'rule') {
    const found = requirements.find(({ id }) => id === target);
    const ids = requirements.map(({ id }) => id);
    if (found) link.url = found.url;
    else complain(link, `No requirement "${target}". ${repair(target, ids, 'Write its id without "r-".')}`);
  } else if (scheme === 'source') {
    if (sourceFiles(target).length > 0) link.url = sourceUrl(target);
    else complain(link, `No source file "${target}". Write its path from the root of the repository.`);
  }
}

/** Gives each `rule:` and `source:` link its URL, and links section references such as `II 6.5.2`. */
export function linkReferences(tree: Root, index: SpecIndex, complain: Complain): void {
  visit(tree, 'link', (link) => resolveScheme(link, index, complain));

  const toLink = (_: string, part: string, number: string, { stack }: { stack: Nodes[] }): Link | false => {
    const ref = `${part} ${number}`;
    const section = index.sections.find((candidate) => candidate.ref === ref);
    if (!section) {
      complain(
        stack.findLast((node) => node.position),
        `No section "${ref}". Use the number of a heading of Part ${part}.`,
      );
      return false;
    }
    const data = { hProperties: { className: ['section-ref'] } };
    return { type: 'link', url: section.url, title: section.title, children: [text(ref)], data };
  };
  findAndReplace(tree, [SECTION_REFERENCE, toLink], { ignore: ['heading', 'link', 'linkReference'] });
}
