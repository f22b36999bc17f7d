import { z } from 'zod';
import { defineTool, requestError } from './mcp.ts';
import { digest, fault, isValid, LANGUAGE, type Stockroom } from './smallest.ts';

/** The risk of each thing that a step can do, in both forms (II 5.3). */
export const RISK = {
  count: { risk: 'read', risk_hints: { readOnly: true, destructive: false, openWorld: false } },
  take: { risk: 'write', risk_hints: { readOnly: false, destructive: false, openWorld: false } },
  scrap: { risk: 'write_off', risk_hints: { readOnly: false, destructive: true, openWorld: false } },
};

export interface Item {
  name: string;
  stock: number;
  /** An item that is withdrawn has left the catalog. */
  isWithdrawn?: boolean;
  forManagers?: boolean;
}

export type Entry = { id: string; kind: string } & Record<string, unknown>;

/** The live state, as one caller sees it. */
export interface Shelves {
  /** Gives an item, if the caller may see it. Nothing else reads the items, so that no other can leak. */
  find(id: string): Item | undefined;
  entries(): Entry[];
  /** Gives the entries that are not items. */
  moreEntries?(): Entry[];
  catalogVersion(): string;
}

export function newItems(): Map<string, Item> {
  return new Map([
    ['bolt', { name: 'M8 bolt', stock: 500 }],
    ['hinge', { name: 'Brass hinge', stock: 40 }],
    ['lamp', { name: 'Inspection lamp', stock: 2 }],
  ]);
}

const CLOSED_SETS = `## The catalog

An item is named by the id of its catalog entry. Any other name gets the diagnostic code \`unknown_item\`.
An entry of the kind \`item\` is callable.

## Risk levels

${Object.values(RISK)
  .map(({ risk, risk_hints }) => `- \`${risk}\`: ${JSON.stringify(risk_hints)}`)
  .join('\n')}`;

const STEP_SCHEMA = {
  type: 'object',
  required: ['do'],
  properties: { do: { enum: Object.keys(RISK) }, amount: { type: 'integer', minimum: 1 } },
};

const text = z.string().optional();
const Lookup = z.object({
  language: z.string(),
  verb: z.enum(['list', 'get', 'changed_since']),
  kind: text,
  tag: text,
  q: text,
  cursor: text,
  limit: z.int().min(1).optional(),
  id: text,
  catalog_version: text,
});

/** Neither `catalog.search` nor `catalog.changed_since` is declared, so `q` and the third verb are missing. */
const ARGUMENTS_OF: Record<string, string[]> = { list: ['kind', 'tag', 'cursor', 'limit'], get: ['id'] };

/** Step 2. Items become live names: the catalog lists them, and validation checks them. */
export function addCatalog(stockroom: Stockroom, items: Map<string, Item>, isManager: boolean): Shelves {
  const visible = () => new Map([...items].filter(([, it]) => !it.isWithdrawn && (isManager || !it.forManagers)));
  // An entry has the worst risk of any use, and leaves out the stock, which would move the token on every Run.
  const entries = (): Entry[] => [
    ...[...visible()].map(([id, { name }]) => ({ id, kind: 'item', name, input_schema: STEP_SCHEMA, ...RISK.scrap })),
    ...(shelves.moreEntries?.() ?? []),
  ];
  const catalogVersion = () => digest(entries());
  const shelves: Shelves = { find: (id) => visible().get(id), entries, catalogVersion };

  function lookup({ language, verb, ...rest }: z.infer<typeof Lookup>): Record<string, unknown> {
    if (language !== LANGUAGE) return requestError('not_found', `The only Language is ${LANGUAGE}.`);
    const allowed = ARGUMENTS_OF[verb];
    if (!allowed) return requestError('invalid_request', 'The verbs are "list" and "get".');
    const foreign = Object.keys(rest).find((name) => !allowed.includes(name));
    if (foreign) return requestError('invalid_request', `The verb "${verb}" does not take "${foreign}" here.`);

    if (verb === 'get') {
      if (rest.id === undefined) return requestError('invalid_request', 'The verb "get" needs an "id".');
      const entry = entries().find(({ id }) => id === rest.id);
      return entry ? { entry } : requestError('not_found', 'No such item. The verb "list" shows them all.');
    }
    const matching = entries().filter(({ kind }) => rest.tag === undefined && kind === (rest.kind ?? kind));
    const start = rest.cursor === undefined ? 0 : matching.findIndex(({ id }) => id === rest.cursor);
    if (start < 0) return requestError('invalid_request', 'Send the "next_cursor" of the last page as it came.');
    const end = start + (rest.limit ?? matching.length);
    return { items: matching.slice(start, end), next_cursor: matching[end]?.id };
  }

  stockroom.entry.catalog = 'pilotage_catalog';
  stockroom.entry.capabilities.catalog = true;
  stockroom.closedSets.push(CLOSED_SETS);
  stockroom.extras.push(() => ({ catalog_version: catalogVersion() }));
  stockroom.extras.push((checked) =>
    // Where there is no plan, the Host's gate works from the entries that the order uses (references-without-plan).
    isValid(checked) && !stockroom.entry.capabilities.plan
      ? { references: [...new Set(checked.steps.map(({ item }) => item))] }
      : {},
  );
  stockroom.checks.push((steps) =>
    steps.flatMap(({ item }, index) => {
      if (shelves.find(item)) return [];
      const hint = `The items are ${[...visible().keys()].join(', ')}.`;
      return [{ ...fault('unknown_item', `/steps/${index}/item`, `No item "${item}".`), hint }];
    }),
  );
  stockroom.tools.push(
    defineTool({
      name: 'pilotage_catalog',
      description: 'The lookup stage. Reads the catalog of the items that an order can name.',
      input: Lookup,
      returns: [
        ['items', 'catalog_version'],
        ['entry', 'catalog_version'],
      ],
      answer: (args) => ({ ...lookup(args), catalog_version: catalogVersion() }),
    }),
    // Two ordinary tools, outside the loop. The binding's hooks use them.
    defineTool({
      name: 'stock_levels',
      description: 'Says how many of each item are in stock.',
      input: z.object({}),
      returns: [['stock']],
      answer: () => ({ stock: Object.fromEntries([...visible()].map(([id, { stock }]) => [id, stock])) }),
    }),
    defineTool({
      name: 'rename_item',
      description: 'Changes the name on the label of an item.',
      input: z.object({ id: z.string(), name: z.string() }),
      returns: [['catalog_version']],
      annotations: { readOnlyHint: false, destructiveHint: false },
      answer({ id, name }) {
        const item = shelves.find(id);
        if (!item) return requestError('not_found', 'No such item.');
        item.name = name;
        return { catalog_version: catalogVersion() };
      },
    }),
  );
  return shelves;
}
