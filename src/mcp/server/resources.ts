import type { Awaitable } from '../../server/language.ts';
import { MANIFEST_URI } from '../../server/discover.ts';
import type { Session } from '../../server/operations.ts';

/** A resource, which reads as the response of the matching tool call (resources-equal-tools). */
export interface Resource {
  readonly uri: string;
  readonly name: string;
  read(signal: AbortSignal): Awaitable<object>;
}

/** Lists the manifest, and each Language's guide index, guides and catalog (III 8.3). */
export function listResources(session: Session): Resource[] {
  const resources: Resource[] = [{ uri: MANIFEST_URI, name: 'Pilotage manifest', read: () => session.discover() }];
  for (const [index, { name, guides_resource, catalog_resource }] of session.discover().languages.entries()) {
    if (guides_resource) {
      resources.push({
        uri: guides_resource,
        name: `Guides of ${name}`,
        read: (signal) => session.learn(name, {}, signal),
      });
    }
    for (const { id, title } of session.languages[index]?.guides(session.caller) ?? []) {
      const uri = `${guides_resource}/${encodeURIComponent(id)}`;
      resources.push({ uri, name: title, read: (signal) => session.learn(name, { id }, signal) });
    }
    if (catalog_resource) {
      const read = (signal: AbortSignal): Promise<object> => session.lookup(name, { verb: 'list' }, signal);
      resources.push({ uri: catalog_resource, name: `Catalog of ${name}`, read });
    }
  }
  return resources;
}
