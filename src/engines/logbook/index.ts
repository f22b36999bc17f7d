import { isObject, requestError } from '../../server/index.ts';
import type { Declaration, Language, OwnTool, ServerDefinition } from '../../server/index.ts';
import { checkQuery, CODES, type QueryStatement } from './check.ts';
import { GUIDES } from './guides.ts';
import { runQuery } from './run.ts';
import { DAYS, tableEntry, visibleTables } from './tables.ts';

const LONGEST_DESCRIPTION = 500;

const DECLARATION: Declaration = {
  name: 'logquery/1',
  title: 'Queries over the building log',
  argument: 'query',
  loop: { validate: 'validate_query', execute: 'run_query' },
  capabilities: { guides: { topic_fetch: true }, catalog: { changed_since: true }, validate: true, execute: true },
  locator: 'text-range',
  execution: 'immediate',
  trace: 'summary',
  retention: 'none',
  context_schema: { type: 'object', properties: { day: { enum: DAYS } }, required: ['day'] },
  codes: CODES,
  kinds: ['table'],
  notes: { program: 'It is text, such as: count doors where event = "opened"' },
};

/** Makes the tool that edits a table's description, which moves the catalog token. */
function describeTable(descriptions: Map<string, string>): OwnTool<QueryStatement[]> {
  return {
    name: 'describe_table',
    title: 'Describe a table',
    description: 'Replaces the description of a table in the catalog that you see. It is outside the Pilotage loop.',
    inputSchema: {
      type: 'object',
      properties: {
        table: { type: 'string', description: 'The id of the table.' },
        description: { type: 'string', description: `The new text, ${LONGEST_DESCRIPTION} characters at most.` },
      },
      required: ['table', 'description'],
    },
    results: [{ $ref: '#/$defs/CatalogGetResult' }],
    annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
    call(args, core) {
      const [id, description] = [String(args.table), String(args.description)];
      if (!core.catalog().get(id)) return requestError('not_found', 'No table has that id. The catalog lists them.');
      if (description.length > LONGEST_DESCRIPTION) {
        return requestError('invalid_request', `Shorten the description to ${LONGEST_DESCRIPTION} characters.`);
      }
      descriptions.set(id, description);
      const catalog = core.catalog();
      return { entry: catalog.get(id), catalog_version: catalog.version };
    },
  };
}

function createLogquery(): Language<QueryStatement[]> {
  const descriptions = new Map<string, string>();
  return {
    declaration: DECLARATION,
    guides: () => GUIDES,
    catalog: (caller) =>
      visibleTables(caller).map((table) => tableEntry(table, descriptions.get(table.id) ?? table.description)),
    check: (query, { caller }) => checkQuery(query, visibleTables(caller)),
    references: (statements) => [...new Set(statements.map(({ table }) => table.id))],
    run: (statements, { context }, trace) => runQuery(statements, isObject(context) && context.day, trace),
    tools: [describeTable(descriptions)],
  };
}

/** A small read-only server that declares the opposite of Harborview wherever it can. */
export const logbook: ServerDefinition = {
  name: 'logbook',
  title: 'Logbook',
  version: '1.0.0',
  state: 'private',
  open: () => [createLogquery()],
};
