import type { ContentPage } from './pages.ts';
import { absoluteUrl } from '../layout/browser/links.ts';
import { FOLDERS, pagesIn } from './navigation.ts';
import { ORIGINAL } from '../spec/provenance.ts';
import { specIndex } from '../spec/index.ts';
import { partOn } from '../spec/model.ts';
import { agentText } from './agent-text.ts';

const FILES = [
  ['The whole text', '/llms-full.txt', 'every page below in one file, with its ids and recorded examples'],
  ['Requirements', '/requirements.json', 'each requirement’s id, section, level, party, text and vectors'],
  ['JSON Schema', '/schemas/1.1/pilotage.schema.json', 'the wire shapes'],
  ['Conformance vectors', '/vectors/vectors.json', 'the tests, and the requirements that each one covers'],
] as const;

const CREDIT = `Pilotage was designed and published by ${ORIGINAL.author} (${ORIGINAL.year}): ${ORIGINAL.site}, DOI ${ORIGINAL.doi}, CC BY 4.0. This is an independent edition, not endorsed by him, with its own sentences and requirement ids. Where the two differ, the original governs. Our text is under CC BY 4.0.`;

const preamble = (): string => `# Pilotage 1.1

> Pilotage is an MCP extension through which a server teaches an agent its program language, then checks, plans, runs and traces the agent's programs.

Parts II and III are normative; all else is informative. "II 6.5.2" means section 6.5.2 of Part II, at ${absoluteUrl('/spec/part-2/#s-6-5-2')}. Cite a requirement by its id: the permalink of \`gate-plan\` is ${absoluteUrl('/r/gate-plan/')}.

${CREDIT}
`;

const entry = (title: string, path: string, about: unknown): string =>
  `- [${title}](${absoluteUrl(path)})${typeof about === 'string' ? `: ${about}` : ''}`;

/** Writes one Part as a file of its own, which ends with its credit. */
export async function partText(page: ContentPage): Promise<string> {
  return `${await agentText(page, absoluteUrl)}\n---\n\n${CREDIT}\n`;
}

/** Lists the pages that hold the Parts. */
export function partPages(): ContentPage[] {
  return specIndex().pages.filter(({ id }) => partOn(id));
}

/** Writes `llms.txt`: what the site is, and where each thing is. */
export function siteMap(): string {
  const folders = Object.entries(FOLDERS).map(([folder, heading]) => {
    const pages = pagesIn(folder, specIndex().pages);
    return [
      `\n## ${heading}\n`,
      ...pages.map(({ id, title, frontmatter }) => entry(title, `/${id}/`, frontmatter.description)),
    ];
  });
  const files = FILES.map(([title, path, about]) => entry(title, path, about));
  const parts = partPages().map(({ id, title }) => entry(title, `/${id}.md`, 'this Part alone, as Markdown'));
  return [preamble(), '## Files\n', ...files, ...parts, ...folders.flat(), ''].join('\n');
}

/** Writes `llms-full.txt`: all the prose, in reading order. */
export async function siteText(): Promise<string> {
  const pages = Object.keys(FOLDERS).flatMap((folder) => pagesIn(folder, specIndex().pages));
  return [preamble(), ...(await Promise.all(pages.map((page) => agentText(page, absoluteUrl))))].join('\n');
}
