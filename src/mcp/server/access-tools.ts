import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../../protocol/constants.ts';
import { quoteAll } from '../../protocol/suggest.ts';
import type { ArgumentSchema } from '../../server/language.ts';
import { PAGE_SIZE, VERB_NAMES } from '../../server/lookup.ts';
import type { Session } from '../../server/operations.ts';
import { READ_ONLY, shapes, type Tool } from './tool.ts';

const text = (description: string): ArgumentSchema => ({ type: 'string', description });

/** Makes the tools with fixed names. Their descriptions are the signposts of III 3.4. */
export function accessTools(session: Session): Tool[] {
  const { languages } = session.discover();
  const language = text(`The Language, as the manifest names it: ${quoteAll(languages.map(({ name }) => name))}.`);
  const kinds = new Set(session.languages.flatMap(({ declaration }) => declaration.kinds ?? []));

  const manifest: Tool = {
    name: MANIFEST_TOOL,
    title: 'Pilotage manifest',
    description:
      'Start here, and call this first. It returns the Pilotage manifest: the program languages of this server, and the tools that teach, validate, execute and trace them.',
    inputSchema: { type: 'object', properties: {} },
    results: shapes('Manifest'),
    annotations: READ_ONLY,
    call: () => session.discover(),
  };
  const guide: Tool = {
    name: GUIDE_TOOL,
    title: 'Guides',
    description:
      'The learn stage of Pilotage: the guides of a Language. Without an id, this tool lists the guides. With an id, it returns that guide. Read the core guide before you write a program.',
    inputSchema: {
      type: 'object',
      properties: {
        language,
        id: text('The guide to fetch. Leave it out to get the index.'),
        topic: text('One topic of that guide. Use it only if the manifest declares guides.topic_fetch.'),
      },
      required: ['language'],
    },
    results: shapes('GuideIndexResult', 'GuideFetchResult'),
    annotations: READ_ONLY,
    call: (args, signal) => session.learn(args.language, args, signal),
  };
  const catalog: Tool = {
    name: CATALOG_TOOL,
    title: 'Catalog',
    description:
      'The lookup stage of Pilotage: the catalog of the names that a program can use now, each with its risk. Every answer carries the catalog_version.',
    inputSchema: {
      type: 'object',
      properties: {
        language,
        verb: { ...text('"list", "get" or, where the manifest declares it, "changed_since".'), enum: VERB_NAMES },
        kind: text(`For list: only entries of one kind, out of ${quoteAll(kinds)}.`),
        tag: text('For list: only entries with this tag.'),
        q: text('For list: text to search for. Use it only if the manifest declares catalog.search.'),
        cursor: text('For list: the next_cursor of the previous page.'),
        limit: {
          type: 'integer',
          minimum: 1,
          description: `For list: the number of entries per page, up to ${PAGE_SIZE}.`,
        },
        id: text('For get: the id of the entry.'),
        catalog_version: text('For changed_since: the earlier catalog_version to compare with.'),
      },
      required: ['language', 'verb'],
    },
    results: shapes('CatalogListResult', 'CatalogGetResult', 'CatalogChangedResult'),
    annotations: READ_ONLY,
    call: (args, signal) => session.lookup(args.language, args, signal),
  };
  return languages.some((entry) => entry.catalog) ? [manifest, guide, catalog] : [manifest, guide];
}
