import { statementsOf } from '../../conformance/vectors/vector.ts';
import { VECTORS, type Operation, type Vector } from '../../conformance/vectors/vector.ts';

/** The vectors of one operation. */
export interface Group {
  readonly id: string;
  readonly title: string;
  readonly vectors: readonly Vector[];
}

const GROUP_TITLES: Record<Operation | 'client', string> = {
  discover: 'Discover',
  initialize: 'Discover',
  cold_start: 'Discover',
  learn: 'Learn',
  lookup: 'Lookup',
  validate: 'Validate',
  execute: 'Execute',
  trace_fetch: 'Trace fetch',
  raw_tools_call: 'Carrier',
  raw_body: 'Carrier',
  client: 'Client',
};

/** The vectors by operation, in the order of the loop. */
export const GROUPS: readonly Group[] = [...new Set(Object.values(GROUP_TITLES))].map((title) => ({
  id: title.toLowerCase().replace(' ', '-'),
  title,
  vectors: VECTORS.filter(({ action }) => GROUP_TITLES[action.operation ?? 'client'] === title),
}));

/** What each operation does, to stand before its arguments. */
const ACTIONS: Record<Operation, string> = {
  discover: 'Call `pilotage_manifest`',
  initialize: 'Send `initialize`',
  cold_start: 'Read the initialize result and `tools/list`',
  learn: 'Call `pilotage_get_guide`',
  lookup: 'Call `pilotage_catalog`',
  validate: 'Call the validate tool',
  execute: 'Call the execute tool',
  trace_fetch: 'Call the trace tool',
  raw_tools_call: 'Send `tools/call`',
  raw_body: 'Send this text as a message',
};

/** Puts the action of a vector into a sentence. */
export function describeAction({ action: { operation, repeat, scenario = '' } }: Vector): string {
  if (operation === undefined) return scenario;
  const times = typeof repeat === 'number' ? ` ${repeat === 2 ? 'twice' : `${repeat} times`}` : repeat && `, ${repeat}`;
  return `${ACTIONS[operation]}${times ?? ''}.`;
}

/** Splits `Part II 6.4, 5.5; Part III 6` into references such as `II 6.4`. */
export function sectionRefs({ requirement }: Vector): string[] {
  return requirement.split('; ').flatMap((piece) => {
    const [, numeral, ...numbers] = piece.split(/,? /);
    return numbers.map((number) => `${numeral} ${number}`);
  });
}

/** All the words by which the text filter finds a vector. */
export function searchableText(vector: Vector): string {
  const { id, title, setup, requirement, requirement_ids, action } = vector;
  const sent = JSON.stringify(action.arguments ?? '');
  return [id, title, setup, requirement, ...requirement_ids, describeAction(vector), sent, ...statementsOf(vector)]
    .join(' ')
    .replace(/[`"]/g, '');
}
