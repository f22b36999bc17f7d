import type { Nodes, Parents, PhrasingContent, Root } from 'mdast';
import type { ContainerDirective, TextDirective } from 'mdast-util-directive';
import { locate, type ContentPage } from '../content/pages.ts';
import { anchorHeadings, topOf } from '../markdown/headings.ts';
import { linkTerms } from '../markdown/terms.ts';
import { parseMarkdown, plainText, quotable } from '../markdown/tree.ts';
import { nameAnchor, noteAnchor, termAnchor } from './anchors.ts';
import { partOn, type Heading, type Section, type SpecIndex } from './model.ts';
import { failOn, repair } from './problems.ts';
import { readRule } from './read-rule.ts';

export interface VectorClaim {
  id: string;
  requirement_ids: string[];
}

/** The walk through one page. */
interface Walk {
  index: SpecIndex;
  page: ContentPage;
  heading: Heading | Section;
  /** The numbered section, which goes on under subheadings that have no number. */
  section?: Section;
  complain(node: Nodes, message: string): void;
  /** Notes the one defining place of something, and complains of a second. */
  define(node: Nodes, what: string): boolean;
}

const urlOn = (page: ContentPage, anchor: string): string => `/${page.id}/#${anchor}`;

function addRule(node: ContainerDirective, { index, page, section, complain, define }: Walk): void {
  const rule = readRule(node);
  if (typeof rule === 'string') return complain(node, rule);
  if (!section || !partOn(page.id)?.normative) {
    return complain(node, `The rule "${rule.id}" is outside the numbered sections of Parts II and III. Move it there.`);
  }
  if (!define(node, `The requirement "${rule.id}"`)) return;
  const url = urlOn(page, `r-${rule.id}`);
  index.requirements.push({ ...rule, part: section.part, section: section.number, url, vectors: [] });
  index.anchors[page.id]?.push(`r-${rule.id}`);
}

function addNote(node: ContainerDirective, { index, page, heading, complain, define }: Walk): void {
  const title = node.attributes?.title;
  if (!title) return complain(node, 'An editor’s note has no title. Write :::editors-note{title="…"}.');
  if (!define(node, `The editor’s note "${title}" of ${page.id}`)) return;
  index.notes.push({ title, url: urlOn(page, noteAnchor(title)), heading, content: quotable(node.children) });
}

/** A term's definition is its paragraph, or in a table its row. */
function definitionAround(ancestors: Parents[]): PhrasingContent[] {
  const holder = ancestors.findLast((node) => node.type === 'paragraph' || node.type === 'tableRow');
  if (holder?.type !== 'tableRow') return holder?.children ?? [];
  return holder.children.flatMap((cell, column): PhrasingContent[] =>
    column === 0 ? cell.children : [{ type: 'text', value: column === 1 ? ': ' : ' · ' }, ...cell.children],
  );
}

/** A term keeps its capital only if it has one in the middle of a sentence too. */
function inMidSentence(term: string, { body }: ContentPage): string {
  const before = body.split(term).slice(0, -1);
  return before.some((text) => /[A-Za-z,] (:dfn\[)?$/.test(text.slice(-8)))
    ? term
    : term.replace(/^./, (c) => c.toLowerCase());
}

function addTerm(node: TextDirective, ancestors: Parents[], { index, page, heading, complain, define }: Walk): void {
  const definition = quotable(definitionAround(ancestors));
  const term = inMidSentence(plainText(node), page);
  const id = termAnchor(term);
  if (definition.length === 0) return complain(node, `Move :dfn[${term}] into the paragraph that defines it.`);
  if (!define(node, `The term "${term.toLowerCase()}"`)) return;
  index.terms.push({ term, id, url: urlOn(page, id), heading, definition, uses: [] });
}

function collectPage(tree: Root, walk: Walk): void {
  const { index, page } = walk;
  const headings = anchorHeadings(tree, page);
  if (partOn(page.id)) index.anchors[page.id] = [];
  let sectionDepth = 0;

  const step = (node: Nodes, ancestors: Parents[]): void => {
    const heading = headings.get(node);
    if (heading && node.type === 'heading') {
      walk.heading = heading;
      if ('number' in heading) [walk.section, sectionDepth] = [heading, node.depth];
      else if (node.depth <= sectionDepth) walk.section = undefined;
      if ('number' in heading && walk.define(node, `Section ${heading.ref}`)) index.sections.push(heading);
      index.anchors[page.id]?.push(heading.url.replace(/.*#/, ''));
    } else if (node.type === 'containerDirective') {
      if (node.name === 'rule') addRule(node, walk);
      if (node.name === 'editors-note') addNote(node, walk);
    } else if (node.type === 'textDirective' && node.name === 'dfn') {
      addTerm(node, ancestors, walk);
    } else if (node.type === 'textDirective' && node.name === 'name') {
      const name = plainText(node);
      if (walk.define(node, `The name "${name}"`)) index.names.push({ name, url: urlOn(page, nameAnchor(name)) });
    } else if (node.type === 'link' && node.url.startsWith('source:')) {
      index.sources.push(node.url.slice('source:'.length).replace(/\/$/, ''));
    }
    if ('children' in node) for (const child of node.children) step(child, [...ancestors, node]);
  };
  step(tree, []);
}

function attachVectors({ requirements }: SpecIndex, vectors: VectorClaim[]): string[] {
  const byId = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  const problems: string[] = [];
  for (const vector of vectors) {
    for (const id of vector.requirement_ids) {
      if (byId.get(id)?.vectors.push(vector.id)) continue;
      const hint = repair(id, byId.keys(), 'Remove it, or write the rule.');
      problems.push(`vectors/vectors.json: ${vector.id} names "${id}", which is no requirement. ${hint}`);
    }
  }
  return problems;
}

/** Indexes the prose, and fails on a malformed rule, a second definition or a vector's unknown requirement. */
export function collectIndex(pages: ContentPage[], vectors: VectorClaim[]): SpecIndex {
  const lists = { sections: [], requirements: [], names: [], terms: [], notes: [], sources: [] };
  const index: SpecIndex = { pages, anchors: {}, ...lists };
  const problems: string[] = [];
  const defined = new Map<string, string>();
  const parsed = pages.map((page) => ({ page, tree: parseMarkdown(page.body) }));

  for (const { page, tree } of parsed) {
    const where = (node: Nodes): string => locate(page, node.position?.start.line);
    const complain = (node: Nodes, message: string): void => void problems.push(`${where(node)}: ${message}`);
    const define = (node: Nodes, what: string): boolean => {
      const first = defined.get(what);
      if (first) complain(node, `${what} is already defined at ${first}. Keep one of the two.`);
      else defined.set(what, where(node));
      return !first;
    };
    collectPage(tree, { index, page, heading: topOf(page), complain, define });
  }
  for (const { page, tree } of parsed) {
    for (const { term, heading } of linkTerms(tree, page, index.terms)) term.uses.push(heading);
  }
  failOn([...problems, ...attachVectors(index, vectors)]);
  return index;
}
