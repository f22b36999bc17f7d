import { z } from 'zod';
import type { Caller } from './callers.ts';
import { RISK, type Entry, type Shelves } from './catalog.ts';
import type { Runner } from './execute.ts';
import { defineTool, requestError } from './mcp.ts';
import { check, digest, isValid, type Step, type Stockroom } from './smallest.ts';

/** A promoted order. Its body never changes, and once it has drifted it stays so. */
export interface Promotion {
  readonly entry: Entry;
  readonly order: { steps: Step[] };
  readonly baseline: string;
  hasDrifted: boolean;
}

const CLOSED_SETS = `## Promoted orders

An entry of the kind \`saved_order\` is an order that promote_order has saved. A step cannot call it.
Run it by sending its id as \`program_ref\`, with no input or an empty one.`;

const NO_INPUT = { type: 'object', additionalProperties: false };

/** Step 7. A checked order can be saved in the catalog, and run by its ref. */
export function addPromotion(stockroom: Stockroom, shelves: Shelves, runner: Runner, caller: Caller): void {
  const { promotions, items } = caller;

  /** Takes in what an order relies on, and leaves out names and descriptions (promotion-baseline-excludes). */
  function baselineOf(steps: Step[]): string {
    const used = steps.map(({ item }) => shelves.entries().find(({ id }) => id === item));
    return digest(used.map((it) => it && [it.kind, it.input_schema, it.output_schema, it.risk, it.risk_hints]));
  }

  shelves.moreEntries = () => [...promotions.values()].map(({ entry }) => entry);
  runner.promoted = (ref) => {
    const promotion = promotions.get(ref);
    return (
      promotion && {
        order: promotion.order,
        hasDrifted: () => (promotion.hasDrifted ||= baselineOf(promotion.order.steps) !== promotion.baseline),
      }
    );
  };
  stockroom.closedSets.push(CLOSED_SETS);
  stockroom.tools.push(
    defineTool({
      name: 'promote_order',
      description: 'Saves a valid order in the catalog, and returns the ref by which it is run.',
      input: z.object({ name: z.string(), order: z.unknown() }),
      returns: [['ref']],
      annotations: { readOnlyHint: false, destructiveHint: false },
      answer: ({ name, order }) =>
        check(stockroom, { order }, (checked) => {
          if (!isValid(checked)) return requestError('invalid_request', 'The order is invalid. Validate it first.');
          const { steps } = checked;
          const ref = `order_${promotions.size + 1}`;
          const worst = Object.entries(RISK).findLast(([verb]) => steps.some((step) => step.do === verb));
          const entry = { id: ref, kind: 'saved_order', name, input_schema: NO_INPUT, ...worst?.[1] };
          promotions.set(ref, { entry, order: { steps }, baseline: baselineOf(steps), hasDrifted: false });
          return { ref };
        }),
    }),
    defineTool({
      name: 'withdraw_item',
      description: 'Takes an item out of the catalog, or puts it back.',
      input: z.object({ id: z.enum(['bolt', 'hinge', 'lamp']), withdrawn: z.boolean() }),
      returns: [['catalog_version']],
      annotations: { readOnlyHint: false, destructiveHint: false },
      answer({ id, withdrawn }) {
        Object.assign(items.get(id) ?? {}, { isWithdrawn: withdrawn });
        return { catalog_version: shelves.catalogVersion() };
      },
    }),
  );
}
