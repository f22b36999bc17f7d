import type { Declaration, Language, Serving } from './language.ts';

/** What a Language that declares `session` gets from a server with a store. */
export const DEFAULT_RETENTION = 'P1D';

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
