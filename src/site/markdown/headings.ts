import Slugger from 'github-slugger';
import type { Nodes, Root } from 'mdast';
import { visit } from 'unist-util-visit';
import type { ContentPage, PageName } from '../content/pages.ts';
import { sectionAnchor } from '../spec/anchors.ts';
import { partOn, type Heading, type Section } from '../spec/model.ts';
import { element, plainText, text } from './tree.ts';

const NUMBERED = /^(\d+(?:\.\d+)*) (.*)$/s;

/** A page’s title, which heads what comes before its first section. */
export function topOf(page: PageName): Heading {
  const part = partOn(page.id);
  return { ref: part ? `Part ${part.numeral}` : page.title, title: page.title, url: `/${page.id}/` };
}

/** Gives each heading its id, `s-6-5-2` for a Part's numbered section and else its slug, and says where each leads. */
export function anchorHeadings(tree: Root, page: PageName): Map<Nodes, Heading | Section> {
  const part = partOn(page.id)?.numeral;
  const slugger = new Slugger();
  const places = new Map<Nodes, Heading | Section>();
  visit(tree, 'heading', (heading) => {
    const words = plainText(heading);
    const [, number, title = words] = (part && NUMBERED.exec(words)) || [];
    const given = heading.data?.hProperties?.id;
    const id = typeof given === 'string' ? given : number ? sectionAnchor(number) : slugger.slug(words);
    heading.data = { ...heading.data, hProperties: { ...heading.data?.hProperties, id } };
    const place = { ...topOf(page), title, url: `/${page.id}/#${id}` };
    places.set(heading, part && number ? { ...place, ref: `${part} ${number}`, part, number } : place);
  });
  return places;
}

/** Sets the number of each section apart from its title. */
export function drawHeadings(tree: Root, page: ContentPage): void {
  for (const [heading, place] of anchorHeadings(tree, page)) {
    if (heading.type !== 'heading' || !('number' in place)) continue;
    const [first] = heading.children;
    if (first?.type !== 'text') continue;
    first.value = first.value.slice(place.number.length);
    heading.children.unshift(element('span', { className: ['section-number'] }, [text(place.number)]));
  }
}
