import { isObject } from '../../protocol/json.ts';
import { partOn } from '../spec/model.ts';
import { readPages, type ContentPage } from './pages.ts';

export interface NavLink {
  label: string;
  link: string;
}

const TOOLS: NavLink[] = [
  { label: 'Vectors', link: '/vectors/' },
  { label: 'Schemas', link: '/schemas/' },
  { label: 'Playground', link: '/playground/' },
];

/** The ways in, as the header lists them. */
export const MAIN_LINKS: NavLink[] = [
  { label: 'Start', link: '/start/cold-start/' },
  { label: 'Specification', link: '/spec/part-1/' },
  { label: 'Harborview', link: '/harborview/' },
  { label: 'Build', link: '/build/' },
  ...TOOLS,
];

export const SPEC_INDEXES: NavLink[] = [
  { label: 'Requirements', link: '/spec/requirements/' },
  { label: 'Glossary', link: '/spec/glossary/' },
  { label: 'Editor’s notes', link: '/spec/editors-notes/' },
];

/** The folders of the content, in reading order, with their headings. */
export const FOLDERS = { start: 'Start', spec: 'Specification', harborview: 'Harborview', build: 'Build' };

/** Orders a folder's pages: its index, any Parts, then by `sidebar.order` of the front matter. */
function rank({ id, frontmatter: { sidebar } }: ContentPage): number {
  if (!id.includes('/')) return -1;
  if (partOn(id)) return 0;
  return isObject(sidebar) && typeof sidebar.order === 'number' ? sidebar.order : 100;
}

/** Lists the pages of one folder of the content, in reading order. */
export function pagesIn(folder: string, pages: ContentPage[]): ContentPage[] {
  return pages.filter(({ id }) => id.split('/')[0] === folder).sort((a, b) => rank(a) - rank(b));
}

/** Builds Starlight's sidebar from the pages that exist. */
export function sidebar(): { label: string; collapsed?: boolean; items: (string | NavLink)[] }[] {
  const pages = readPages();
  const folders = Object.entries(FOLDERS).map(([folder, label]) => {
    const slugs = pagesIn(folder, pages).map(({ id }) => id);
    return folder === 'spec' ? { label, items: [...slugs, ...SPEC_INDEXES] } : { label, collapsed: true, items: slugs };
  });
  return [...folders, { label: 'Check and try', items: TOOLS }];
}
