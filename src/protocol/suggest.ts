import { isArray, isObject } from './json.ts';
import type { Diagnostic } from './wire.ts';

/**
 * One way to mend what a diagnostic reports. It acts on the diagnostic's own place, unless it has a JSON Pointer in
 * `path`. A member is renamed `to` a name, and moved `to` a pointer. Under the `text-range` locator
 * there is only `replace`, with a string.
 */
export type Repair =
  | { readonly op: 'replace'; readonly path?: string; readonly value: unknown }
  | { readonly op: 'add'; readonly path?: string; readonly value: unknown }
  | { readonly op: 'rename' | 'move'; readonly path?: string; readonly to: string }
  | { readonly op: 'remove'; readonly path?: string };

/** A diagnostic with our extra member, which other Clients ignore (II 1.2). Its repairs are alternatives. */
export interface RepairableDiagnostic extends Diagnostic {
  repairs?: Repair[];
}

function isRepair(repair: unknown): repair is Repair {
  if (!isObject(repair) || (repair.path !== undefined && typeof repair.path !== 'string')) return false;
  if (repair.op === 'rename' || repair.op === 'move') return typeof repair.to === 'string';
  return repair.op === 'remove' || ((repair.op === 'replace' || repair.op === 'add') && repair.value !== undefined);
}

/** Reads the repairs of any Server's diagnostic. What has another form is ignored. */
export function repairsOf(diagnostic: Diagnostic): Repair[] {
  return 'repairs' in diagnostic && isArray(diagnostic.repairs) ? diagnostic.repairs.filter(isRepair) : [];
}

/** Counts the insertions, deletions, replacements and swaps that turn one name into another. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const replace = (above[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const swap = swapped ? (older[j - 2] ?? 0) + 1 : Infinity;
      row.push(Math.min(replace, swap, (above[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1));
    }
    [older, above] = [above, row];
  }
  return above[b.length] ?? 0;
}

const LONGEST_NAME = 80;

/** Finds the names that a misspelt one most likely meant: none if none is near enough, and all that are equally near. */
export function closestNames(written: string, names: Iterable<string>): string[] {
  if (written.length > LONGEST_NAME) return [];
  const typed = written.toLowerCase();
  let closest = new Set<string>();
  let least = Math.max(1.5, Math.floor(typed.length / 3));
  for (const name of names) {
    // A name that was only cut short is nearer than any but a slip of one character.
    const isCutShort = typed.length * 2 > name.length && name.toLowerCase().startsWith(typed);
    if (!isCutShort && Math.abs(name.length - typed.length) > least) continue;
    const distance = Math.min(editDistance(typed, name.toLowerCase()), isCutShort ? 1.5 : Infinity);
    if (distance < least) [closest, least] = [new Set(), distance];
    if (distance === least) closest.add(name);
  }
  return [...closest];
}

/** Finds the first of the closest names. To offer a repair, use `closestNames`, which does not guess among equals. */
export function closestName(written: string, names: Iterable<string>): string | undefined {
  return closestNames(written, names)[0];
}

/** Asks which was meant: `Did you mean "a", "b" or "c"?`. Of no names it says nothing. */
export function didYouMean(names: readonly string[]): string | undefined {
  const quoted = names.map((name) => JSON.stringify(name));
  const last = quoted.pop();
  return last && `Did you mean ${quoted.length > 0 ? `${quoted.join(', ')} or ` : ''}${last}?`;
}

/** Quotes a caller's text for a message, cut short if it is long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME)}…` : text);
}

/** Lists choices for a message: `"a", "b", "c"`. */
export function quoteAll(names: Iterable<string>): string {
  return Array.from(names, quote).join(', ');
}
