import { CAPABILITY_NEEDS, declares, effectiveCapabilities, type Capability } from './capabilities.ts';
import type { LanguageEntry, Manifest } from './wire.ts';

/** A requirement that is broken, by its id. */
export interface ManifestBreach {
  readonly rule: string;
  readonly message: string;
}

/** Lists where a manifest breaks the rules that its schema cannot express (II 4.2, 4.3, 5.1). */
export function manifestBreaches(manifest: Manifest): ManifestBreach[] {
  return manifest.languages.flatMap((language) => languageBreaches(manifest, language));
}

/** Words each breach as one line. */
export function manifestFaults(manifest: Manifest): string[] {
  return manifestBreaches(manifest).map(({ rule, message }) => `${message} (${rule})`);
}

function languageBreaches(manifest: Manifest, language: LanguageEntry): ManifestBreach[] {
  const capabilities = effectiveCapabilities(manifest, language);
  const has = (capability: string): boolean => declares(capabilities, capability);
  const breaches: ManifestBreach[] = [];
  const breaks = (rule: string, fault: string): unknown =>
    breaches.push({ rule, message: `${language.name} ${fault}` });

  for (const floor of ['guides', 'validate']) {
    if (!has(floor)) breaks('capability-floor', `does not declare ${floor}`);
  }
  for (const [capability, need] of Object.entries(CAPABILITY_NEEDS)) {
    if (need && has(capability) && !has(need)) {
      breaks('capability-dependencies', `declares ${capability} without ${need}`);
    }
  }
  const references: [Capability, string, unknown][] = [
    ['catalog', 'catalog', language.catalog],
    ['execute', 'loop.execute', language.loop.execute],
    ['trace_fetch', 'loop.trace', language.loop.trace],
  ];
  for (const [capability, field, value] of references) {
    if (has(capability) !== (value !== undefined)) {
      breaks('manifest-consistency', `must have both the capability ${capability} and the field ${field}, or neither`);
    }
  }
  for (const field of ['execution', 'trace', 'retention'] as const) {
    if (has('execute') && !language[field]) breaks('language-entry-fields', `declares execute without ${field}`);
  }
  if (has('trace_fetch') && language.retention === 'none') {
    breaks('retention-obligation', 'declares trace_fetch with retention none');
  }
  return breaches;
}
