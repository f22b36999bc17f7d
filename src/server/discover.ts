import { declares } from '../protocol/capabilities.ts';
import { CATALOG_TOOL, GUIDE_TOOL, PILOTAGE_VERSION } from '../protocol/constants.ts';
import type { LanguageEntry, Manifest } from '../protocol/wire.ts';
import type { Declaration } from './language.ts';

export const MANIFEST_URI = 'pilotage://manifest';

/** Gives the URI of a Language's guide index or catalog (resource-language-encoded). */
function resourceUri(what: 'guides' | 'catalog', language: string): string {
  return `pilotage://${what}/${encodeURIComponent(language)}`;
}

/** Derives the manifest from the declarations that the core itself obeys, so it is accurate (manifest-accurate). */
export function buildManifest(declarations: readonly Declaration[]): Manifest {
  return { pilotage: PILOTAGE_VERSION, languages: declarations.map(languageEntry) };
}

function languageEntry(declaration: Declaration): LanguageEntry {
  const { name, title, loop, capabilities, locator, execution, trace, retention, context_schema } = declaration;
  const hasCatalog = declares(capabilities, 'catalog');
  return {
    name,
    title,
    guides: GUIDE_TOOL,
    ...(hasCatalog && { catalog: CATALOG_TOOL }),
    guides_resource: resourceUri('guides', name),
    ...(hasCatalog && { catalog_resource: resourceUri('catalog', name) }),
    loop,
    capabilities,
    locator,
    ...(execution && { execution }),
    ...(trace && { trace }),
    ...(retention && { retention }),
    ...(context_schema && { context_schema }),
  };
}
