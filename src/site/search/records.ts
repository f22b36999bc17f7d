import type { Element, Nodes, Root } from 'hast';
import { select } from 'hast-util-select';

/** The kinds of place, the most definite first: where two answer to one name, the earlier kind is shown first. */
export const KINDS = ['Name', 'Requirement', 'Vector', 'Term', 'Page', 'Section', 'Editor’s note'] as const;

/** One place that a search can land on. */
export interface SearchRecord {
  url: string;
  kind: (typeof KINDS)[number];
  title: string;
  /** The page and section around it. */
  where: string;
  content: string;
  /** What else, besides its title, names exactly this place. */
  names?: string[];
}

const UNREAD_TAGS = new Set(['script', 'style', 'template', 'svg', 'pre', 'button', 'select', 'nav', 'footer', 'h1']);
const UNREAD_CLASSES = ['rule-label', 'sl-anchor-link', 'sr-only'];
const INLINE_TAGS = new Set(['a', 'b', 'code', 'dfn', 'em', 'i', 'span', 'strong']);
/** The elements whose text defines a term or name that stands in them. */
const HOLDERS = new Set(['p', 'li', 'tr', 'dd']);

function hasClass({ properties: { className } }: Element, name: string): boolean {
  return Array.isArray(className) && className.includes(name);
}

function isRead(node: Nodes): node is Element {
  if (node.type !== 'element' || UNREAD_TAGS.has(node.tagName)) return false;
  const { hidden, dataSearchIgnore } = node.properties;
  return !hidden && dataSearchIgnore === undefined && !UNREAD_CLASSES.some((name) => hasClass(node, name));
}

function rawText(node: Nodes): string {
  if (node.type === 'text') return node.value;
  if (!isRead(node)) return '';
  if (node.tagName === 'tr') return node.children.map(textOf).filter(Boolean).join(' · ');
  return node.children.map(rawText).join('') + (INLINE_TAGS.has(node.tagName) ? '' : ' ');
}

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();
const textOf = (node: Nodes): string => tidy(rawText(node));

/** Makes the record of a page as a whole. A vector is found by its id, and a Part by either half of its title. */
function pageRecord(page: Root, url: string): SearchRecord {
  const meta = (name: string): string => String(select(`meta[property="og:${name}"]`, page)?.properties.content ?? '');
  const [title, content] = [meta('title'), `${meta('description')} `];
  const vector = /^\/vectors\/pil-([^/]+)\/$/.exec(url)?.[1];
  if (!vector)
    return { url, kind: 'Page', title, where: '', content, names: /^(Part \w+): (.*)/.exec(title)?.slice(1) };
  const id = `PIL-${vector.toUpperCase()}`;
  return { url, kind: 'Vector', title, where: id, content: `${id} ${content}`, names: [vector, id] };
}

/** Makes the record that a heading opens. A heading that defines a name makes its whole section the definition. */
function sectionRecord(heading: Element, { url, title: page, names: [part] = [] }: SearchRecord): SearchRecord {
  const common = { title: textOf(heading), where: part ?? page, content: '' };
  const defined = select('[id^="n-"]', heading);
  if (defined) return { ...common, url: `${url}#${defined.properties.id}`, kind: 'Name', names: [textOf(defined)] };
  const [, number, name = ''] = (part && /^([\d.]+) (.*)$/.exec(common.title)) || [];
  const names = number ? [name, number, `${part?.replace('Part ', '')} ${number}`, `${part} ${number}`] : undefined;
  return { ...common, url: `${url}#${heading.properties.id}`, kind: 'Section', names };
}

/** Splits a built page into records: its top, and each section, requirement, note, term and wire name. */
export function recordsOf(page: Root, url: string): SearchRecord[] {
  const main = select('main', page);
  if (!main || select('meta[name="robots"][content~="noindex"]', page)) return [];
  const top = pageRecord(page, url);
  const records = [top];
  let section = top;

  /** Adds the record that an element with an id stands for, and gives it if the element's text is its own. */
  function open(node: Element, id: string, holder: Element): SearchRecord | undefined {
    const pageName = (top.kind === 'Page' && top.names?.[0]) || top.title;
    const where = section === top ? pageName : `${pageName} › ${section.title}`;
    const add = (record: Pick<SearchRecord, 'kind' | 'title'> & Partial<SearchRecord>): SearchRecord | undefined =>
      records[records.push({ url: `${url}#${id}`, where, content: '', ...record }) - 1];
    if (hasClass(node, 'rule')) return add({ kind: 'Requirement', title: id.slice('r-'.length), names: [id] });
    if (hasClass(node, 'editors-note')) return add({ kind: 'Editor’s note', title: textOf(select('b', node) ?? node) });
    const kind = node.tagName === 'dfn' ? 'Term' : id.startsWith('n-') && 'Name';
    if (kind) add({ kind, title: textOf(node), content: textOf(holder) });
    return undefined;
  }

  /** Gives each text to the requirement or note that it stands in, or else to the current section. */
  function walk(node: Nodes, block?: SearchRecord, holder?: Element): void {
    if (node.type === 'text') (block ?? section).content += node.value;
    if (!isRead(node)) return;
    const id = top.kind === 'Page' ? node.properties.id : undefined;
    // A heading is searched as a title, and would only repeat in the excerpt.
    if (id && /^h[2-4]$/.test(node.tagName)) return void records.push((section = sectionRecord(node, top)));
    const opened = id ? open(node, String(id), holder ?? node) : undefined;
    // A row defines the name in it better than the cell's own paragraph does.
    const nextHolder = HOLDERS.has(node.tagName) && holder?.tagName !== 'tr' ? node : holder;
    for (const child of node.children) walk(child, opened ?? block, nextHolder);
    if (!INLINE_TAGS.has(node.tagName)) (block ?? section).content += ' ';
  }

  // The playground's first state is a program, not prose.
  if (url !== '/playground/') walk(main);
  return records.map((record) => ({ ...record, content: tidy(record.content) || record.title }));
}
