import { isObject } from '../../protocol/json.ts';
import { partOn } from '../spec/model.ts';
import { readPages, type ContentPage } from './pages.ts';

export interface NavLink {
  label: string;
  link: string;
}

/** An entry of the header, with the first segment of each address that it stands for. */
interface MainLink extends NavLink {
  covers: string[];
}

const VECTORS: NavLink = { label: 'Vectors', link: '/vectors/' };
const PLAYGROUND: NavLink = { label: 'Playground', link: '/playground/' };

/** What a newcomer wants to do, as the header lists it. Keep it to five entries. */
export const MAIN_LINKS: MainLink[] = [
  { label: 'Learn', link: '/start/why/', covers: ['start', 'harborview'] },
  { label: 'Specification', link: '/spec/part-1/', covers: ['spec', 'schemas', 'r'] },
  { label: 'Build', link: '/build/', covers: ['build', 'source'] },
  { label: 'Test', link: VECTORS.link, covers: ['vectors'] },
  { ...PLAYGROUND, covers: ['playground'] },
];

const SPEC_INDEXES: NavLink[] = [
  { label: 'Requirements', link: '/spec/requirements/' },
  { label: 'Glossary', link: '/spec/glossary/' },
  { label: 'Editor’s notes', link: '/spec/editors-notes/' },
  { label: 'Schemas', link: '/schemas/' },
];

/** The pages for looking things up, as the footer and the header's menu list them. */
export const REFERENCE_LINKS: NavLink[] = [{ label: 'Harborview', link: '/harborview/' }, ...SPEC_INDEXES, VECTORS];

/** The folders of the content, in reading order, with their headings. */
export const FOLDERS = { start: 'Learn', harborview: 'Harborview', spec: 'Specification', build: 'Build' };

/** Finds the header's entry for a path that starts at the site's root. */
export function mainLinkOf(path: string): NavLink | undefined {
  const [, folder = ''] = path.split('/');
  return MAIN_LINKS.find(({ covers }) => covers.includes(folder));
}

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
    return { label, collapsed: true, items: folder === 'spec' ? [...slugs, ...SPEC_INDEXES] : slugs };
  });
  return [...folders, { label: 'Test and try', items: [VECTORS, PLAYGROUND] }];
}
