/** Where `scripts/pack.mjs` puts the package, under the site's base path. */
export const TARBALL = 'pilotage.tgz';

/** Writes the command that installs the package from a URL. A shell would take an IPv6 address for a pattern. */
export function installLine(url: string): string {
  return `npm install --global ${url.includes('[') ? `"${url}"` : url}`;
}
