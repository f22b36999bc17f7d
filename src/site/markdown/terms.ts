import type { Link, Nodes, Parents, PhrasingContent, Root, Text } from 'mdast';
import { visit } from 'unist-util-visit';
import type { ContentPage } from '../content/pages.ts';
import type { Heading, Term } from '../spec/model.ts';
import { anchorHeadings, topOf } from './headings.ts';
import { element, text } from './tree.ts';

const UNLINKED = new Set<Nodes['type']>(['heading', 'link', 'linkReference', 'textDirective', 'leafDirective']);
const ALSO_VERBS = new Set(['guide', 'plan', 'trace']);
const DETERMINER = /\b(?:an?|the|its|their|each|every|any|no|one|this|whose)\s$/i;
/** What follows a verb. A text that ends after the space is followed by code or a link. */
const OBJECT = /^\s(?:(?:an?|the|it|them|this|these|your|all|each|every|one|only)\b|$)/;

/** Tells a term from the same word as a verb ("Run the harness", "to plan") or in a name ("Model Context Protocol"). */
function readsAsTerm(term: string, before: string, after: string): boolean {
  if (/^\s[A-Z][a-z]/.test(after)) return false;
  if (ALSO_VERBS.has(term)) return DETERMINER.test(before);
  return !(/(^|[.:?!]\s)$/.test(before) && OBJECT.test(after));
}

/** Lists a term's spellings: singular and plural, and for several words also as they open a sentence. */
function formsOf(term: string): string[] {
  const forms = [term, term.endsWith('y') ? `${term.slice(0, -1)}ies` : `${term}s`];
  return term.includes(' ') ? [...forms, ...forms.map((form) => form.charAt(0).toUpperCase() + form.slice(1))] : forms;
}

const previewId = (term: Term): string => `about-${term.id}`;

function termLink(term: Term, words: string): Link {
  const hProperties = { className: ['term'], ariaDescribedBy: [previewId(term)] };
  return { type: 'link', url: term.url, children: [text(words)], data: { hProperties } };
}

/** Links the first use of each term in every section but its own, and returns those uses. */
export function linkTerms(tree: Root, page: ContentPage, terms: Term[]): { term: Term; heading: Heading }[] {
  if (terms.length === 0) return [];
  const byWords = new Map(terms.flatMap((term) => formsOf(term.term).map((form) => [form, term] as const)));
  const choices = [...byWords.keys()]
    .sort((a, b) => b.length - a.length)
    .map((words) => words.replace(/[^\w ]/g, '\\$&'));
  const pattern = new RegExp(`(?<![\\w/-])(?:${choices.join('|')})(?![\\w/-])`, 'g');
  const headings = anchorHeadings(tree, page);
  const uses: { term: Term; heading: Heading }[] = [];
  let heading = topOf(page);
  let linked = new Set<Term>();

  const split = ({ value }: Text): PhrasingContent[] => {
    const pieces: PhrasingContent[] = [];
    let done = 0;
    for (const { 0: words, index } of value.matchAll(pattern)) {
      const term = byWords.get(words);
      if (!term || linked.has(term) || term.heading.url === heading.url) continue;
      if (!readsAsTerm(term.term, value.slice(0, index), value.slice(index + words.length))) continue;
      pieces.push(text(value.slice(done, index)), termLink(term, words));
      done = index + words.length;
      linked.add(term);
      uses.push({ term, heading });
    }
    return [...pieces, text(value.slice(done))];
  };

  const walk = (parent: Parents): void => {
    const children: Nodes[] = parent.children;
    for (const child of children.slice(parent.type === 'table' ? 1 : 0)) {
      heading = headings.get(child) ?? heading;
      if (child.type === 'heading' && child.depth <= 3) linked = new Set();
      if (child.type === 'text') children.splice(children.indexOf(child), 1, ...split(child));
      else if ('children' in child && !UNLINKED.has(child.type)) walk(child);
    }
  };
  walk(tree);
  return uses;
}

/** Appends, hidden, the definition of each linked term: the link's description, and the text of its preview. */
export function appendPreviews(tree: Root, terms: Term[]): void {
  const children = [...new Set(terms)].map((term) => {
    const preview = element('span', { id: previewId(term) }, structuredClone(term.definition));
    visit(preview, 'link', (link, position, parent) => {
      if (parent && position !== undefined) parent.children[position] = element('span', {}, link.children);
    });
    return preview;
  });
  if (children.length > 0) tree.children.push({ type: 'paragraph', data: { hProperties: { hidden: true } }, children });
}
