import Slugger from 'github-slugger';
import type { Nodes, Root } from 'mdast';
import { visit } from 'unist-util-visit';
import type { ContentPage } from '../content/pages.ts';
import { sectionAnchor } from '../spec/anchors.ts';
import { partOn, type Place, type Section } from '../spec/model.ts';
import { element, plainText, text } from './tree.ts';

const NUMBERED = /^(\d+(?:\.\d+)*) (.*)$/s;

/** The place of a page's opening, before its first heading. */
export function topOf(page: ContentPage): Place {
  const part = partOn(page.id);
  return { ref: part ? `Part ${part.numeral}` : page.title, title: page.title, url: `/${page.id}/` };
}

/** Gives each heading its id, `s-6-5-2` for a Part's numbered section and else its slug, and returns their places. */
export function placeHeadings(tree: Root, page: ContentPage): Map<Nodes, Place | Section> {
  const part = partOn(page.id)?.numeral;
  const slugger = new Slugger();
  const places = new Map<Nodes, Place | Section>();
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
  for (const [heading, place] of placeHeadings(tree, page)) {
    if (heading.type !== 'heading' || !('number' in place)) continue;
    const [first] = heading.children;
    if (first?.type !== 'text') continue;
    first.value = first.value.slice(place.number.length);
    heading.children.unshift(element('span', { className: ['section-number'] }, [text(place.number)]));
  }
}
