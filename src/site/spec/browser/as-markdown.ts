const blocksOf = (parent: Element): Element[] => Array.from(parent.children);

function inline(node: Node): string {
  if (!(node instanceof Element)) return node.textContent?.replace(/\s+/g, ' ').replace(/[\\*<[]/g, '\\$&') ?? '';
  if (node.matches('.rule-label, [aria-hidden], ul, ol')) return '';
  return node.matches('code') ? `\`${node.textContent}\`` : Array.from(node.childNodes, inline).join('');
}

function table({ rows }: HTMLTableElement): string {
  const cells = Array.from(rows, (row) => blocksOf(row).map((cell) => inline(cell).trim().replaceAll('|', '\\|')));
  const [head = [], ...body] = cells;
  return [head, head.map(() => '---'), ...body].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

function list(items: Element): string {
  const lines = blocksOf(items).flatMap((item, position) => {
    const marker = items.matches('ol') ? `${position + 1}. ` : '- ';
    const nested = blocksOf(item).filter((child) => child.matches('ul, ol'));
    return [marker + inline(item).trim(), ...nested.map((inner) => indent(list(inner), ' '.repeat(marker.length)))];
  });
  return lines.join('\n');
}

function block(element: Element): string {
  if (element instanceof HTMLTableElement) return table(element);
  return element.matches('ul, ol') ? list(element) : inline(element).trim();
}

/** Puts a margin before every line. */
export function indent(text: string, margin: string): string {
  return text.replace(/^.*$/gm, (line) => (margin + line).trimEnd());
}

/** Writes the paragraphs, lists and tables of a rule, as a page shows them, in Markdown. */
export function ruleAsMarkdown(statement: Element): string {
  return blocksOf(statement).map(block).filter(Boolean).join('\n\n');
}
