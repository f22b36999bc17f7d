import { isObject } from '../protocol/json.ts';
import { readPages, type ContentPage } from './content/pages.ts';

export interface NavLink {
  label: string;
  link: string;
}

/** The ways in, as the header and the footer list them. */
export const MAIN_LINKS: NavLink[] = [
  { label: 'Start', link: '/start/cold-start/' },
  { label: 'Specification', link: '/spec/part-1/' },
  { label: 'Harborview', link: '/harborview/' },
  { label: 'Build', link: '/build/' },
  { label: 'Vectors', link: '/vectors/' },
  { label: 'Schemas', link: '/schemas/' },
  { label: 'Playground', link: '/playground/' },
];

export const SPEC_INDEXES: NavLink[] = [
  { label: 'Requirements', link: '/spec/requirements/' },
  { label: 'Glossary', link: '/spec/glossary/' },
  { label: 'Editor’s notes', link: '/spec/editors-notes/' },
];

const START_ORDER = ['cold-start', 'discovery', 'guides', 'catalog', 'validate', 'plan', 'execute', 'trace'];

/** Orders a folder's pages: its index, the cold-start sequence, then `sidebar.order` of the front matter. */
function rank({ id, frontmatter: { sidebar } }: ContentPage): number {
  const [folder, name] = id.split('/');
  if (name === undefined) return -1;
  if (folder === 'start' && START_ORDER.includes(name)) return START_ORDER.indexOf(name);
  return isObject(sidebar) && typeof sidebar.order === 'number' ? sidebar.order : 100;
}

/** Lists the pages of one folder of the content, in reading order. */
export function pagesIn(folder: string, pages: ContentPage[]): ContentPage[] {
  return pages.filter(({ id }) => id.split('/')[0] === folder).sort((a, b) => rank(a) - rank(b));
}

/** Builds Starlight's sidebar from the pages that exist. */
export function sidebar(): { label: string; collapsed?: boolean; items: (string | NavLink)[] }[] {
  const pages = readPages();
  const slugs = (folder: string): string[] => pagesIn(folder, pages).map(({ id }) => id);
  return [
    { label: 'Start', collapsed: true, items: slugs('start') },
    { label: 'Specification', items: [...slugs('spec'), ...SPEC_INDEXES] },
    { label: 'Harborview', collapsed: true, items: slugs('harborview') },
    { label: 'Build', collapsed: true, items: slugs('build') },
    { label: 'Check and try', items: MAIN_LINKS.slice(-3) },
  ];
}
