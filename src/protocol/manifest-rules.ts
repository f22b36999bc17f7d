import { CAPABILITY_NEEDS, declares, effectiveCapabilities, type Capability } from './capabilities.ts';
import type { LanguageEntry, Manifest } from './wire.ts';

/** Lists where a manifest breaks the rules that its schema cannot express (II 4.2, 4.3, 5.1). */
export function manifestFaults(manifest: Manifest): string[] {
  return manifest.languages.flatMap((language) =>
    languageFaults(manifest, language).map((fault) => `${language.name} ${fault}`),
  );
}

function languageFaults(manifest: Manifest, language: LanguageEntry): string[] {
  const capabilities = effectiveCapabilities(manifest, language);
  const has = (capability: string): boolean => declares(capabilities, capability);
  const faults: string[] = [];

  for (const floor of ['guides', 'validate']) {
    if (!has(floor)) faults.push(`does not declare ${floor} (capability-floor)`);
  }
  for (const [capability, need] of Object.entries(CAPABILITY_NEEDS)) {
    if (need && has(capability) && !has(need)) {
      faults.push(`declares ${capability} without ${need} (capability-dependencies)`);
    }
  }
  const references: [Capability, string, unknown][] = [
    ['catalog', 'catalog', language.catalog],
    ['execute', 'loop.execute', language.loop.execute],
    ['trace_fetch', 'loop.trace', language.loop.trace],
  ];
  for (const [capability, field, value] of references) {
    if (has(capability) !== (value !== undefined)) {
      faults.push(`has only one of the capability ${capability} and the field ${field} (manifest-consistency)`);
    }
  }
  for (const field of ['execution', 'trace', 'retention'] as const) {
    if (has('execute') && !language[field]) faults.push(`declares execute without ${field} (language-entry-fields)`);
  }
  if (has('trace_fetch') && language.retention === 'none') {
    faults.push('declares trace_fetch with retention none (retention-obligation)');
  }
  return faults;
}
