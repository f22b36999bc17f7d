import type { Nodes, Parent, Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { isArray } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { messageOf, withCommas } from '../../protocol/wording.ts';
import { plainText } from '../markdown/tree.ts';
import { parseExample, PRESENT, type ExampleCall } from './example-source.ts';
import { record, ExampleRecorder, type Recording } from './record.ts';

/** A place in a page, and what the engine gave for it: the recording of an example, or the text of a fact. */
export interface Recorded {
  readonly node: Nodes;
  readonly parent: Parent;
  readonly index: number;
  readonly value: Recording | string;
}

/** Runs the examples and facts of a page. If any fails, one error names them all, each by its file and line. */
export async function recordAll(tree: Root, locate: (line: number) => string): Promise<Recorded[]> {
  let recorder: ExampleRecorder | undefined;
  async function recordFence(text: string): Promise<Recording> {
    const example = parseExample(text);
    if (!example.continues) {
      await recorder?.close();
      recorder = new ExampleRecorder(example);
    }
    if (!recorder) throw new Error(`Example "${example.title}" continues a Session, but is the first on its page.`);
    return recorder.record(example);
  }

  const places: (Omit<Recorded, 'value'> & { run: () => Promise<Recorded['value']> })[] = [];
  visit(tree, (node, index, parent) => {
    if (!parent || index === undefined) return;
    if (node.type === 'code' && node.lang === 'example') {
      places.push({ node, parent, index, run: () => recordFence(node.value) });
    } else if (node.type === 'textDirective' && node.name === 'fact') {
      places.push({ node, parent, index, run: () => readFact(plainText(node)) });
    }
  });

  const recorded: Recorded[] = [];
  const problems: string[] = [];
  for (const { run, ...place } of places) {
    try {
      recorded.push({ ...place, value: await run() });
    } catch (error) {
      problems.push(`${locate(place.node.position?.start.line ?? 1)}: ${messageOf(error)}`);
    }
  }
  await recorder?.close();
  if (problems.length > 0) throw new Error(problems.join('\n\n'));
  return recorded;
}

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
    calls: [{ ...call, expect: { [pointer]: PRESENT } }],
  });
  const found = valueAt(calls[0]?.response, pointer);
  const value = isArray(found) ? found.length : found;
  return typeof value === 'number' ? withCommas(value) : String(value);
}
