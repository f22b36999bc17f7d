import { createHash } from 'node:crypto';
import { z } from 'zod';
import { defineTool, requestError, type Answer, type Tool } from './mcp.ts';

export const LANGUAGE = 'stock/1';
export const PROGRAM = { argument: 'order', language: LANGUAGE };

/** No valid order is longer, and validation gives up on anything that is (bounded-evaluation). */
const MAX_STEPS = 50;

const id = z.string().regex(/^[^#/]+$/, 'A step id is not empty, and has no "#" or "/".');
const Step = z.discriminatedUnion('do', [
  z.object({ id, do: z.enum(['count', 'scrap']), item: z.string() }),
  z.object({ id, do: z.literal('take'), item: z.string(), amount: z.int().positive() }),
]);
const Order = z.object({ steps: z.array(Step).min(1) });
export type Step = z.infer<typeof Step>;

export interface Diagnostic {
  severity: 'error' | 'warning';
  code: string;
  path: string;
  message: string;
  hint?: string;
}

/** The verdict on an order: its steps, if it could be read, and what is wrong with it. */
export interface Checked {
  steps: Step[];
  diagnostics: Diagnostic[];
}

/** One Session's server. Each later step of the guide adds to these lists and leaves the rest alone. */
export interface Stockroom {
  /** The Language entry of the manifest. */
  entry: { loop: Record<string, string>; capabilities: Record<string, unknown>; [field: string]: unknown };
  tools: Tool[];
  /** The paragraphs of the closed-sets guide. */
  closedSets: string[];
  /** Checks of an order that is grammatical. */
  checks: ((steps: Step[]) => Diagnostic[])[];
  /** Further members of the validate response. */
  extras: ((checked: Checked) => Answer)[];
}

const CORE_GUIDE = `# stock/1

An order is {"steps": [...]}, with 1 to ${MAX_STEPS} steps that run in turn.
Each step has a unique "id", the "item" that it acts on, and a "do":

- "count" reads how many are in stock.
- "take" removes "amount" of them, a whole number above 0.
- "scrap" writes off all of them.

For example: {"steps": [{"id": "a", "do": "take", "item": "bolt", "amount": 4}]}

Check an order with validate_order. The guide "closed-sets" explains its answers.`;

const CODES = `## Diagnostic codes

- \`bad_shape\`: the order does not follow the grammar.
- \`duplicate_id\`: two steps have the same id.
- \`constraint\`: any other fault.
- \`input_binding\`: an input was sent. An order takes none.
- \`context_binding\`: a context was sent. An order takes none.`;

export function fault(code: string, path: string, message: string): Diagnostic {
  return { severity: 'error', code, path, message };
}

export function isValid({ diagnostics }: Checked): boolean {
  return diagnostics.every(({ severity }) => severity !== 'error');
}

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12);
}

/** Checks an order without any effect, then answers with `respond`. Validate and execute both come here. */
export function check(
  { checks }: Stockroom,
  { order, context }: { order?: unknown; context?: unknown },
  respond: (checked: Checked) => Answer,
): Answer {
  const listed = z.object({ steps: z.array(z.unknown()) }).safeParse(order).data?.steps ?? [];
  if (listed.length > MAX_STEPS) return requestError('bounds_exceeded', `An order has at most ${MAX_STEPS} steps.`);

  const { data, error } = Order.safeParse(order);
  const steps = data?.steps ?? [];
  const diagnostics = [
    ...(error?.issues ?? []).map(({ path, message }) => fault('bad_shape', ['', ...path].join('/'), message)),
    ...checks.flatMap((find) => find(steps)),
  ];
  if (context !== undefined) diagnostics.push(fault('context_binding', '', 'An order takes no context. Leave it out.'));
  return respond({ steps, diagnostics });
}

function duplicateIds(steps: Step[]): Diagnostic[] {
  return steps.flatMap((step, index) =>
    steps.findIndex((other) => other.id === step.id) < index
      ? [fault('duplicate_id', `/steps/${index}/id`, `An earlier step is also called "${step.id}".`)]
      : [],
  );
}

function guidesOf({ closedSets }: Stockroom): (Answer & { body: string })[] {
  const reference = closedSets.join('\n\n');
  return [
    { id: 'core', title: 'Writing an order', level: 'core', topics: ['grammar'], body: CORE_GUIDE },
    { id: 'closed-sets', title: 'Closed sets', level: 'reference', topics: ['closed-sets'], body: reference },
  ].map(({ body, ...guide }) => ({
    ...guide,
    language: LANGUAGE,
    version: digest(body),
    size_bytes: Buffer.byteLength(body),
    body,
  }));
}

/** Step 1. The least that conforms: a manifest, two guides and a validator. */
export function smallest(): Stockroom {
  const stockroom: Stockroom = {
    entry: {
      name: LANGUAGE,
      title: 'Stock orders',
      guides: 'pilotage_get_guide',
      loop: { validate: 'validate_order' },
      capabilities: { guides: true, validate: true },
      locator: 'json-pointer',
    },
    tools: [],
    closedSets: [CODES],
    checks: [duplicateIds],
    extras: [],
  };

  stockroom.tools.push(
    defineTool({
      name: 'pilotage_manifest',
      description: 'Start here. Returns the Pilotage manifest, which names the Language and the tools to use.',
      input: z.object({}),
      returns: [['pilotage', 'languages']],
      answer: () => ({ pilotage: '1.1', languages: [stockroom.entry] }),
    }),
    defineTool({
      name: 'pilotage_get_guide',
      description: 'The learn stage. Lists the guides of a Language, or returns the one with this id.',
      input: z.object({ language: z.string(), id: z.string().optional(), topic: z.string().optional() }),
      returns: [['guides'], ['guide']],
      answer({ language, id, topic }) {
        if (language !== LANGUAGE) return requestError('not_found', `The only Language is ${LANGUAGE}.`);
        if (topic !== undefined) return requestError('invalid_request', 'Leave out "topic": guides come whole.');
        const guides = guidesOf(stockroom);
        if (id === undefined) return { guides: guides.map(({ body, ...listed }) => listed) };
        const guide = guides.find((candidate) => candidate.id === id);
        return guide ? { guide } : requestError('not_found', 'The guides are "core" and "closed-sets".');
      },
    }),
    defineTool({
      name: 'validate_order',
      description: `The validate stage for ${LANGUAGE}. Checks an order and runs nothing.`,
      input: z.object({ order: z.unknown(), context: z.unknown().optional() }),
      returns: [['valid', 'diagnostics']],
      program: PROGRAM,
      answer: (args) =>
        check(stockroom, args, (checked) => {
          const verdict = { valid: isValid(checked), diagnostics: checked.diagnostics };
          return Object.assign(verdict, ...stockroom.extras.map((extra) => extra(checked)));
        }),
    }),
  );
  return stockroom;
}
