import { isArray } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { withCommas } from '../../protocol/wording.ts';
import type { ExampleCall } from './example-source.ts';
import { PRESENT } from './expectations.ts';
import { record } from './record.ts';

const language = 'buildingflow/1';

/** What prose can quote with `:fact[name]`: a call on a fresh Harborview, and a place in its response. */
const FACTS: ReadonlyMap<string, readonly [ExampleCall, string]> = new Map([
  ['instructions', [{ method: 'initialize' }, '/instructions']],
  ['tool-count', [{ method: 'tools/list' }, '/tools']],
  [
    'core-guide-bytes',
    [{ tool: 'pilotage_get_guide', arguments: { language, id: 'quickstart' } }, '/guide/size_bytes'],
  ],
  ['catalog-entries', [{ tool: 'pilotage_catalog', arguments: { language, verb: 'list' } }, '/items']],
]);

/** Asks the engine for a fact. A list stands for its length. */
export async function readFact(name: string): Promise<string> {
  const fact = FACTS.get(name);
  if (!fact) throw new Error(`No fact "${name}". The facts are: ${[...FACTS.keys()].join(', ')}.`);
  const [call, pointer] = fact;
  const { calls } = await record({
    title: name,
    server: 'harborview',
    calls: [{ ...call, expect: { [pointer]: PRESENT } }],
  });
  const found = valueAt(calls[0]?.response, pointer);
  const value = isArray(found) ? found.length : found;
  return typeof value === 'number' ? withCommas(value) : String(value);
}
