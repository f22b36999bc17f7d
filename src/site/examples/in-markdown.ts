import type { Nodes, Parent, Root } from 'mdast';
import { visit } from 'unist-util-visit';
import { plainText } from '../markdown/tree.ts';
import { parseExample } from './example-source.ts';
import { readFact } from './facts.ts';
import { record, type Recording } from './record.ts';

/** A place in a page, and what the engine gave for it: the recording of an example, or the text of a fact. */
export interface Recorded {
  readonly node: Nodes;
  readonly parent: Parent;
  readonly index: number;
  readonly value: Recording | string;
}

/** Runs the examples and facts of a page. If any fails, one error names them all, each by its file and line. */
export async function recordAll(tree: Root, locate: (line: number) => string): Promise<Recorded[]> {
  const places: (Omit<Recorded, 'value'> & { run: () => Promise<Recorded['value']> })[] = [];
  visit(tree, (node, index, parent) => {
    if (!parent || index === undefined) return;
    if (node.type === 'code' && node.lang === 'example') {
      places.push({ node, parent, index, run: () => record(parseExample(node.value)) });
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
      problems.push(
        `${locate(place.node.position?.start.line ?? 1)}: ${error instanceof Error ? error.message : error}`,
      );
    }
  }
  if (problems.length > 0) throw new Error(problems.join('\n\n'));
  return recorded;
}
