import type { Nodes } from 'mdast';
import { visit } from 'unist-util-visit';
import { diagramAsMarkdown } from '../diagrams/diagrams.ts';
import { comparisonAsMarkdown } from './comparison-view.ts';
import { recordComparisons } from './comparisons.ts';
import { harborviewExcerpt } from './harborview-excerpts.ts';
import { installAsMarkdown } from '../install/directive.ts';
import { parseMarkdown } from '../markdown/tree.ts';
import { SERVER_TITLES } from './example-view.ts';
import { recordAll } from './in-markdown.ts';
import { compactJson } from './browser/json-layout.ts';
import type { Recording } from './record.ts';

/** Writes a recorded example as plain Markdown, with nothing folded. */
export function exampleAsMarkdown({ title, server, calls }: Recording): string {
  // No line of JSON starts with a backtick, so three are enough for the fence.
  const fence = (value: unknown): string => `\`\`\`json\n${compactJson(value, 120)}\n\`\`\``;
  const blocks = calls.flatMap(({ call, name, request, response }) => [
    ...(call.note === undefined ? [] : [call.note]),
    `Request, \`${name}\`:`,
    fence(request),
    call.pick === undefined ? 'Response:' : `Response, cut to the tool \`${call.pick}\`:`,
    fence(response),
  ]);
  return [`Example, recorded from ${SERVER_TITLES[server]}: ${title}`, ...blocks].join('\n\n');
}

/** Replaces the examples, comparisons, facts and diagrams of a source text with plain Markdown, and leaves the rest as it is. */
export async function exhibitsAsMarkdown(markdown: string, file: string): Promise<string> {
  const tree = parseMarkdown(markdown);
  const recorded = await recordAll(tree, (line) => `${file}:${line}`);
  const edits = recorded.map(({ node, value }) =>
    edit(node, typeof value === 'string' ? value : exampleAsMarkdown(value)),
  );
  for (const [node, comparison] of await recordComparisons(tree))
    edits.push(edit(node, comparisonAsMarkdown(comparison)));
  visit(tree, 'leafDirective', (node) => {
    if (node.name === 'diagram') edits.push(edit(node, diagramAsMarkdown(node.attributes?.name ?? '')));
    if (node.name === 'install') edits.push(edit(node, installAsMarkdown()));
    if (node.name === 'harborview') edits.push(edit(node, harborviewExcerpt(node.attributes?.show ?? '')));
  });
  return edits
    .sort((first, second) => second.start - first.start)
    .reduce((text, { start, end, replacement }) => text.slice(0, start) + replacement + text.slice(end), markdown);
}

function edit({ position }: Nodes, replacement: string): { start: number; end: number; replacement: string } {
  return { start: position?.start.offset ?? 0, end: position?.end.offset ?? 0, replacement };
}
