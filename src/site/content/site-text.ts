import { absoluteUrl } from '../layout/browser/links.ts';
import { ORIGINAL } from '../spec/provenance.ts';
import { FOLDERS } from './navigation.ts';
import { twins, type Twin } from './twins.ts';

const FILES = [
  ['The whole text', '/llms-full.txt', 'the text of all the pages below in one file'],
  ['Requirements', '/requirements.json', 'each requirement’s id, section, level, party, text and vectors'],
  ['JSON Schema', '/schemas/1.1/pilotage.schema.json', 'the wire shapes'],
  ['Conformance vectors', '/vectors/vectors.json', 'the tests, and the requirements that each one covers'],
] as const;

const CREDIT = `Pilotage was designed and published by ${ORIGINAL.author} (${ORIGINAL.year}): ${ORIGINAL.site}, DOI ${ORIGINAL.doi}, CC BY 4.0. This is an independent edition, not endorsed by him, with its own sentences and requirement ids. Where the two differ, the original governs. Our text is under CC BY 4.0.`;

const preamble = (): string => `# Pilotage 1.1

> Pilotage is an MCP extension through which a server teaches an agent its program language, then checks, plans, runs and traces the agent's programs.

Parts II and III are normative; all else is informative. "II 6.5.2" means section 6.5.2 of Part II, at ${absoluteUrl('/spec/part-2/#s-6-5-2')}. Cite a requirement by its id: the permalink of \`gate-plan\` is ${absoluteUrl('/r/gate-plan/')}.

Every page of prose is also a Markdown file, with its ids and recorded examples. Its address has \`.md\` in place of the last slash, as in ${absoluteUrl('/build/limits.md')}.

${CREDIT}
`;

const entry = (title: string, path: string, about: unknown): string =>
  `- [${title}](${absoluteUrl(path)})${typeof about === 'string' ? `: ${about}` : ''}`;

/** Writes a twin as a file of its own, which ends with the credit. */
export async function twinFile(twin: Twin): Promise<string> {
  return `${await twin.text()}\n---\n\n${CREDIT}\n`;
}

/** Writes `llms.txt`: what the site is, and where each thing is. */
export function siteMap(): string {
  const folders = Object.entries(FOLDERS).map(([folder, heading]) => {
    const pages = twins().filter(({ id }) => id.split('/')[0] === folder);
    return [`\n## ${heading}\n`, ...pages.map(({ title, path, description }) => entry(title, path, description))];
  });
  const files = FILES.map(([title, path, about]) => entry(title, path, about));
  return [preamble(), '## Files\n', ...files, ...folders.flat(), ''].join('\n');
}

/** Writes `llms-full.txt`: all the prose once, in reading order. */
export async function siteText(): Promise<string> {
  const texts = twins().flatMap((twin) => (twin.isGathered ? [] : twin.text()));
  return [preamble(), ...(await Promise.all(texts))].join('\n');
}
