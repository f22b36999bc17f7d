import { isExactLiteral, SEND_A_STRING } from '../protocol/numbers.ts';
import { quote } from '../protocol/suggest.ts';
import { problem, syntaxProblem } from './syntax-problems.ts';
import { itemsOf, membersOf, parseSyntax, rangeOf, type Node } from './syntax.ts';
import { positionAt, type Marker } from './text.ts';

/** A JSON value, or at least one located reason why the text is none. */
export type JsonReading = { ok: true; value: unknown } | { ok: false; problems: Marker[] };

const MAX_PROBLEMS = 20;

function inexactNumber(node: Node, text: string): Marker | undefined {
  const range = rangeOf(node);
  const literal = text.slice(range.start, range.end);
  if (isExactLiteral(literal)) return undefined;
  const fix = { title: 'Put it in quotes', edits: [{ ...range, text: `"${literal}"` }] };
  const message = 'This number is too large or has too many digits to be carried exactly.';
  return problem('inexact_number', range, message, SEND_A_STRING, fix);
}

/** Builds the value of a well-formed tree, noting what `JSON.parse` would lose without a word. */
function valueOf(node: Node, text: string, problems: Marker[]): unknown {
  if (node.type === 'array') return itemsOf(node).map((item) => valueOf(item, text, problems));
  if (node.type !== 'object') {
    const inexact = node.type === 'number' && problems.length < MAX_PROBLEMS && inexactNumber(node, text);
    if (inexact) problems.push(inexact);
    return node.value;
  }

  const keys = new Map<string, Node>();
  // Unlike assignment, `fromEntries` makes `__proto__` a member like any other.
  return Object.fromEntries(
    membersOf(node).map(({ name, key, value }) => {
      const first = keys.get(name);
      if (!first) keys.set(name, key);
      else if (problems.length < MAX_PROBLEMS) {
        const message = `The key ${quote(name)} is repeated: line ${positionAt(text, first.offset).line} has it already.`;
        problems.push(problem('repeated_key', rangeOf(key), message, 'Remove or rename one of the two.'));
      }
      return [name, value && valueOf(value, text, problems)];
    }),
  );
}

/** Reads JSON as people paste it: a byte order mark, CRLF, comments, trailing commas and a Markdown fence all pass. */
export function readJson(text: string): JsonReading {
  const syntax = parseSyntax(text);
  const broken = syntaxProblem(text, syntax);
  if (broken) return { ok: false, problems: [broken] };

  const problems: Marker[] = [];
  const value = syntax.root && valueOf(syntax.root, text, problems);
  return problems.length > 0 ? { ok: false, problems } : { ok: true, value };
}
