import { isArray, isObject } from '../../../protocol/json.ts';
import { inline } from '../language/wording.ts';

const WIDTH = 116;

/** Marks a name as code. */
export function code(name: string): string {
  return `\`${name}\``;
}

/** Lists names as code. */
export function codes(names: readonly string[]): string {
  return names.map(code).join(', ');
}

/** Writes a table whose first row is its head. */
export function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  return [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Writes a block of JSON in which whatever fits on one line stays on one. */
export function jsonBlock(value: unknown): string {
  return `\`\`\`json\n${layOut(value, '', 0)}\n\`\`\``;
}

function layOut(value: unknown, indent: string, taken: number): string {
  const flat = inline(value);
  if (indent.length + taken + flat.length <= WIDTH) return flat;
  const deeper = `${indent}  `;
  const wrap = (open: string, lines: string[], close: string): string =>
    `${open}\n${lines.map((line) => deeper + line).join(',\n')}\n${indent}${close}`;
  if (isArray(value))
    return wrap(
      '[',
      value.map((item) => layOut(item, deeper, 0)),
      ']',
    );
  if (!isObject(value)) return flat;
  const members = Object.entries(value).map(([key, member]) => `"${key}": ${layOut(member, deeper, key.length + 4)}`);
  return wrap('{', members, '}');
}
