import type { Element, Nodes, Root } from 'hast';
import { select } from 'hast-util-select';
import { partialKeys, searchKey } from './browser/keys.ts';

/** The kinds of place, the most definite first: where two answer to one key, the earlier kind is shown first. */
export const KINDS = ['Name', 'Requirement', 'Vector', 'Term', 'Page', 'Section', 'Editor’s note'] as const;

/** One place that a search can land on. */
export interface SearchRecord {
  url: string;
  kind: (typeof KINDS)[number];
  title: string;
  /** The page and section around it. */
  where: string;
  content: string;
  /** Queries that name exactly this place. */
  keys: string[];
  /** Queries that name a part of it. */
  partialKeys: string[];
}

const UNREAD_TAGS = new Set(['script', 'style', 'template', 'svg', 'pre', 'button', 'select', 'nav', 'footer']);
const UNREAD_CLASSES = ['rule-label', 'sl-anchor-link', 'sr-only'];
const INLINE_TAGS = new Set(['a', 'b', 'code', 'dfn', 'em', 'i', 'span', 'strong']);
const HOLDERS = new Set(['p', 'li', 'tr', 'dd']);

function hasClass({ properties: { className } }: Element, name: string): boolean {
  return Array.isArray(className) && className.includes(name);
}

function isUnread(node: Element): boolean {
  const { hidden, dataPagefindIgnore } = node.properties;
  if (hidden || dataPagefindIgnore !== undefined || UNREAD_TAGS.has(node.tagName)) return true;
  return UNREAD_CLASSES.some((name) => hasClass(node, name));
}

function rawText(node: Nodes): string {
  if (node.type === 'text') return node.value;
  if (node.type !== 'element' || isUnread(node)) return '';
  if (node.tagName === 'tr') return node.children.map(wordsOf).filter(Boolean).join(' · ');
  return node.children.map(rawText).join('') + (INLINE_TAGS.has(node.tagName) ? '' : ' ');
}

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();
const wordsOf = (node: Nodes): string => tidy(rawText(node));

function record(kind: SearchRecord['kind'], url: string, title: string, where: string, names: string[]): SearchRecord {
  const keys = [...new Set(names.map(searchKey))].filter(Boolean);
  return { url, kind, title, where, content: '', keys, partialKeys: kind === 'Name' ? partialKeys(title) : [] };
}

/** Splits a built page into records: its top, and each section, requirement, note, term and wire name. */
export function recordsOf(page: Root, url: string): SearchRecord[] {
  const main = select('main', page);
  if (!main || select('meta[name="robots"][content~="noindex"]', page)) return [];
  const meta = (name: string): string => String(select(`meta[property="og:${name}"]`, page)?.properties.content ?? '');
  const title = meta('title');
  const part = /^Part (\w+)/.exec(title);
  const vector = /^\/vectors\/pil-([^/]+)\/$/.exec(url)?.[1];
  const top = vector
    ? record('Vector', url, title, `PIL-${vector.toUpperCase()}`, [vector, `pil-${vector}`])
    : record('Page', url, title, '', [title, part?.[0] ?? '', title.replace(/^Part \w+:/, '')]);
  top.content = `${vector ? top.where : ''} ${meta('description')} `;
  // The playground's first state is a program, not prose.
  if (url === '/playground/') return [top];

  const pageName = part?.[0] ?? title;
  const records = [top];
  let section = top;

  const open = (node: Element, id: string, holder: Element): SearchRecord | undefined => {
    const at = `${url}#${id}`;
    const where = section === top ? pageName : `${pageName} › ${section.title}`;
    if (id.startsWith('n-') || node.tagName === 'dfn') {
      const words = wordsOf(node);
      const found = record(node.tagName === 'dfn' ? 'Term' : 'Name', at, words, where, [words]);
      records.push({ ...found, content: wordsOf(holder) });
    } else if (hasClass(node, 'rule')) {
      return record('Requirement', at, id.slice('r-'.length), where, [id, id.slice('r-'.length)]);
    } else if (hasClass(node, 'editors-note')) {
      return record('Editor’s note', at, wordsOf(select('b', node) ?? node), where, []);
    } else if (/^h[2-4]$/.test(node.tagName)) {
      const words = wordsOf(node);
      const defined = select('[id^="n-"]', node);
      // A heading that defines a name makes its whole section the definition.
      if (defined)
        return (section = record('Name', `${url}#${defined.properties.id}`, words, pageName, [wordsOf(defined)]));
      const [, number = '', name = words] = (part && /^([\d.]+) (.*)$/.exec(words)) || [];
      const refs = number ? [number, `${part?.[1]} ${number}`, `${pageName} ${number}`] : [];
      return (section = record('Section', at, words, pageName, [name, ...refs]));
    }
    return undefined;
  };

  const walk = (node: Nodes, block: SearchRecord | undefined, holder: Element | undefined): void => {
    if (node.type === 'text') (block ?? section).content += node.value;
    if (node.type !== 'element' || isUnread(node) || node.tagName === 'h1') return;
    const { id } = node.properties;
    const opened = typeof id === 'string' && !vector ? open(node, id, holder ?? node) : undefined;
    if (opened) records.push(opened);
    // Titles are searched as such, and would only repeat in the excerpt.
    if (opened === section) return;
    // A row defines the name in it better than the cell's own paragraph does.
    const nextHolder = HOLDERS.has(node.tagName) && holder?.tagName !== 'tr' ? node : holder;
    for (const child of node.children) walk(child, opened ?? block, nextHolder);
    if (!INLINE_TAGS.has(node.tagName)) (block ?? section).content += ' ';
  };
  walk(main, undefined, undefined);
  return records.map((found) => ({ ...found, content: tidy(found.content) || found.title }));
}
