import { parseFrontmatter } from '@astrojs/markdown-remark';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

export const CONTENT_DIR = 'content';

/** One page of prose. A Part is one page, joined from the files of its folder. */
export interface ContentPage {
  /** The route without its outer slashes, such as `spec/part-2`. */
  id: string;
  /** The file that holds the front matter. */
  file: string;
  frontmatter: Record<string, unknown>;
  title: string;
  body: string;
  /** The line of `body` at which each source file starts. */
  sources: { file: string; line: number }[];
}

/** What names a page, whether or not a file holds it. */
export type PageName = Pick<ContentPage, 'id' | 'title'>;

const SECTION_FILE = /\/part-\d\/(?!index\.md$)[^/]+$/;

function readPage(dir: string, file: string, sectionFiles: string[]): ContentPage {
  const read = (path: string): string => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
  // Blank lines stand in for the front matter, so that an error names the line of the file.
  const { frontmatter, content } = parseFrontmatter(read(file), { frontmatter: 'empty-with-lines' });
  if (typeof frontmatter.title !== 'string') throw new Error(`${file} has no title. Add one to its front matter.`);
  const sources = [{ file, line: 1 }];
  let body = content;
  for (const section of sectionFiles) {
    body += '\n\n';
    sources.push({ file: section, line: body.split('\n').length });
    body += read(section);
  }
  const id = posix.relative(dir, file).replace(/(\/index)?\.md$/, '');
  return { id, file, frontmatter, title: frontmatter.title, body, sources };
}

/** Reads every page of the content folder, in the order of their files' names. */
export function readPages(dir: string = CONTENT_DIR): ContentPage[] {
  const names = existsSync(dir) ? readdirSync(dir, { recursive: true, encoding: 'utf8' }) : [];
  const files = names
    .filter((name) => name.endsWith('.md'))
    .map((name) => posix.join(dir, name.replaceAll('\\', '/')))
    .sort();
  const sections = files.filter((file) => SECTION_FILE.test(file));
  const sectionsOf = (file: string): string[] =>
    sections.filter((section) => `${posix.dirname(section)}/index.md` === file);
  return files.filter((file) => !sections.includes(file)).map((file) => readPage(dir, file, sectionsOf(file)));
}

/** Names the file and line from which a line of a page's body came. */
export function locate(page: ContentPage, line = 1): string {
  const source = page.sources.findLast((candidate) => candidate.line <= line);
  return source ? `${source.file}:${line - source.line + 1}` : page.file;
}
