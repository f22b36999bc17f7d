/** Where `pilotage site` serves the specification unless it is told otherwise. */
export const DEFAULT_SITE = 'http://localhost:4321/';

const under = (site: string, path: string): string => `${site.replace(/\/+$/, '')}/${path}`;

/** Gives the permalink of a requirement. */
export function requirementUrl(id: string, site: string): string {
  return under(site, `r/${id}/`);
}

/** Gives the page of a vector. With an empty `site` it is root-relative. */
export function vectorUrl(id: string, site = ''): string {
  return under(site, `vectors/${id.toLowerCase()}/`);
}
