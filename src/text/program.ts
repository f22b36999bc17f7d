// From a text to a program, and from what a Server says of the program back to the text, under either locator (II 5.5).
import { repairsOf } from '../protocol/suggest.ts';
import type { Diagnostic } from '../protocol/wire.ts';
import { isAboutProgram, rangeOfDiagnostic } from './locate.ts';
import { readJson, type JsonReading } from './reader.ts';
import { fixOfRepair } from './repairs.ts';
import type { Entries, LanguageSupport } from './support.ts';
import type { Fix, Marker } from './text.ts';

export type Locator = 'json-pointer' | 'text-range';

/** Reads a text as the program to send: JSON as people paste it, or else the text itself. */
export function readProgram(text: string, locator: Locator | undefined): JsonReading {
  return locator === 'text-range' ? { ok: true, value: text } : readJson(text);
}

/** Gives each diagnostic its place in the text that was validated. A place outside the text becomes the nearest in it. */
export function markDiagnostics(text: string, diagnostics: readonly Diagnostic[]): Marker[] {
  const parents = new Set(
    diagnostics.flatMap(({ path }) => (typeof path === 'string' ? path.slice(0, path.lastIndexOf('/')) : [])),
  );
  return diagnostics.map((diagnostic) => {
    const { severity, code, message, hint, path } = diagnostic;
    const range = rangeOfDiagnostic(text, diagnostic, parents);
    const repairs = repairsOf(diagnostic);
    return { range, severity, code, message, hint, path, ...(repairs.length > 0 && { repairs }) };
  });
}

/** Lists the fixes for a marker: those that came with it, or else those that the Language's support finds. */
export function fixesFor(text: string, marker: Marker, support: LanguageSupport, catalog: Entries): Fix[] {
  if (marker.path === undefined) return marker.fix ? [marker.fix] : [];
  if (!isAboutProgram(marker)) return [];
  const better = support.betterFixes?.(text, marker);
  if (better) return better;
  const fixes = (marker.repairs ?? []).flatMap((repair) => fixOfRepair(text, marker, repair) ?? []);
  return fixes.length > 0 ? fixes : (support.fixes?.(text, marker, catalog) ?? []);
}
