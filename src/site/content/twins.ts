import type { Root } from 'mdast';
import { exhibitsAsMarkdown } from '../examples/as-markdown.ts';
import { absoluteUrl, withBase, withoutBase } from '../layout/browser/links.ts';
import { parseMarkdown } from '../markdown/tree.ts';
import { specIndex } from '../spec/index.ts';
import type { SpecIndex } from '../spec/model.ts';
import { EDITORS_NOTES, GLOSSARY, type GatheredPage } from './gathered-pages.ts';
import { FOLDERS, pagesIn } from './navigation.ts';
import { pageText } from './page-text.ts';
import type { ContentPage, PageName } from './pages.ts';

/** A page of prose as Markdown. */
export interface Twin extends PageName {
  /** The page's address, with `.md` in place of its last slash. */
  path: string;
  description: unknown;
  /** Whether it only repeats text of the other pages. */
  isGathered: boolean;
  text(): Promise<string>;
}

function twinOf(page: ContentPage | GatheredPage, index: SpecIndex): Twin {
  const { id, title } = page;
  const isGathered = 'entries' in page;
  async function read(): Promise<Root> {
    if (!isGathered) return parseMarkdown(await exhibitsAsMarkdown(page.body, page.file));
    return { type: 'root', children: [...parseMarkdown(page.introduction(index)).children, ...page.entries(index)] };
  }
  // The twin's own file and `llms-full.txt` share one text.
  let written: Promise<string> | undefined;
  return {
    id,
    title,
    path: `/${id}.md`,
    description: isGathered ? page.description : page.frontmatter.description,
    isGathered,
    text: () => (written ??= read().then((tree) => pageText(page, tree, index, absoluteUrl))),
  };
}

const twinsByIndex = new WeakMap<SpecIndex, Twin[]>();

/** Lists the twin of every page of prose, each folder's in reading order. */
export function twins(): Twin[] {
  const index = specIndex();
  const known = twinsByIndex.get(index);
  if (known) return known;
  const pages = Object.keys(FOLDERS).flatMap((folder) => pagesIn(folder, index.pages));
  const all = [...pages, GLOSSARY, EDITORS_NOTES].map((page) => twinOf(page, index));
  twinsByIndex.set(index, all);
  return all;
}

/** Gives the link to the twin of the page at an address, if that page has one. */
export function twinAt({ pathname }: URL): string | undefined {
  const path = `${withoutBase(pathname).replace(/\/$/, '')}.md`;
  return twins().some((twin) => twin.path === path) ? withBase(path) : undefined;
}
