import type { Declaration, Language, Serving } from './language.ts';

/** What a Language that declares `session` gets from a server with a store. */
export const DEFAULT_RETENTION = 'P1D';

const DAY_MS = 86_400_000;
const DURATION =
  /^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?!$)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;
/** A year and a month count at their longest, since the promise is "at least that long" (II 6.6). */
const UNITS_MS = [366 * DAY_MS, 31 * DAY_MS, 7 * DAY_MS, DAY_MS, 3_600_000, 60_000, 1000];
/** Longer than anyone will wait, and within the range of a database's dates. */
const LONGEST_MS = 10_000 * 366 * DAY_MS;

/** Reads an ISO 8601 duration as milliseconds. Anything else gives 0. */
export function durationMs(text: string): number {
  const parts = DURATION.exec(text)?.slice(1) ?? [];
  const ms = UNITS_MS.reduce((sum, unit, index) => sum + unit * Number(parts[index] ?? 0), 0);
  return Math.min(ms, LONGEST_MS);
}

/** Gives a Language as it is served, with the retention that can really be kept (stateless-no-session-retention). */
export function asServed(language: Language, { retention }: Serving): Language {
  if (language.declaration.retention !== 'session' || retention === 'session') return language;
  return {
    declaration: withRetention(language.declaration, retention),
    tools: language.tools,
    guides: language.guides.bind(language),
    catalog: language.catalog?.bind(language),
    decode: language.decode?.bind(language),
    check: language.check.bind(language),
    plan: language.plan?.bind(language),
    references: language.references?.bind(language),
    bind: language.bind?.bind(language),
    run: language.run?.bind(language),
    installedBytes: language.installedBytes?.bind(language),
  };
}

/** With nothing kept there is nothing to fetch (retention-obligation). */
function withRetention(declaration: Declaration, retention: Serving['retention']): Declaration {
  if (retention !== 'none') return { ...declaration, retention };
  const { trace, ...loop } = declaration.loop;
  const { trace_fetch, ...capabilities } = declaration.capabilities;
  return { ...declaration, retention, loop, capabilities };
}
