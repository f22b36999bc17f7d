// The pages of prose that have no file, because they are gathered from the other pages.
import type { Heading, Link, PhrasingContent, RootContent } from 'mdast';
import { parseMarkdown, text } from '../markdown/tree.ts';
import { noteAnchor } from '../spec/anchors.ts';
import type { SpecIndex, Term } from '../spec/model.ts';
import type { PageName } from './pages.ts';

export interface GatheredPage extends PageName {
  description: string;
  introduction(index: SpecIndex): string;
  /** What follows the introduction in the page's Markdown twin. */
  entries(index: SpecIndex): RootContent[];
}

const paragraph = (...children: PhrasingContent[]): RootContent => ({ type: 'paragraph', children });
const link = (words: string, url: string): Link => ({ type: 'link', url, children: [text(words)] });

function entryHeading(id: string, markdown: string): Heading {
  const [parsed] = parseMarkdown(markdown).children;
  const children = parsed?.type === 'paragraph' ? parsed.children : [text(markdown)];
  return { type: 'heading', depth: 2, children, data: { hProperties: { id } } };
}

/** Lists the defined terms in the glossary's order. */
export function sortedTerms({ terms }: SpecIndex): Term[] {
  return terms.toSorted((a, b) => a.term.localeCompare(b.term, 'en'));
}

export const GLOSSARY: GatheredPage = {
  id: 'spec/glossary',
  title: 'Glossary',
  description: 'The terms that Pilotage defines, each with its definition and the places that use it.',
  introduction: ({ terms }) =>
    `Each of these ${terms.length} terms is defined once. The text here is the paragraph that defines it.`,
  entries: (index) =>
    sortedTerms(index).flatMap(({ id, term, url, heading, definition }) => [
      entryHeading(id, term),
      paragraph(...structuredClone(definition)),
      paragraph(text('Defined in '), link(heading.ref, url), text('.')),
    ]),
};

export const EDITORS_NOTES: GatheredPage = {
  id: 'spec/editors-notes',
  title: 'Editor’s notes',
  description: 'Where the specification is silent or at odds with itself, and the reading that this edition follows.',
  introduction: ({ notes }) =>
    `In ${notes.length} places the specification is silent or at odds with itself. Each note names the gap and gives the reading that our engine and harness follow. The notes are informative: they are ours, not the author’s, and change no requirement.`,
  entries: ({ notes }) =>
    notes.flatMap(({ title, url, heading, content }) => [
      entryHeading(noteAnchor(title), title),
      paragraph(text('A note on '), link(`${heading.ref} ${heading.title}`, url), text('.')),
      ...structuredClone(content),
    ]),
};
