// The address of a reader's own server, as it is typed and as it is shown.

/** Where a host name leads, as browsers divide the network. */
export type Space = 'loopback' | 'local' | 'public';

const LOOPBACK = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const LOCAL = /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[f[cde].+|.+\.local|[^.[]+)$/;
/** A JSON Web Token, or any other with a dot in it and a part that is too long for a host name. */
const TOKEN = /^(eyJ[\w-]{8,}\.|[^/?#]*[\w-]{64})/;

export function spaceOf({ hostname }: URL): Space {
  return LOOPBACK.test(hostname) ? 'loopback' : LOCAL.test(hostname) ? 'local' : 'public';
}

/** Completes an address as people type it: `localhost:3000/mcp` gets its scheme. What is no address stays as it is. */
export function completeAddress(typed: string): string {
  const text = typed.trim().replace(/^["'<](.*)["'>]$/, '$1');
  const isBare = /^[^\s/]+(\/(?!\/)\S*)?$/.test(text) && /[.:/]|^localhost$/.test(text);
  if (!isBare || TOKEN.test(text) || !URL.canParse(`http://${text}`)) return text;
  return `${spaceOf(new URL(`http://${text}`)) === 'public' ? 'https' : 'http'}://${text}`;
}

/** Names an endpoint by its host and path. Its query may hold a key, and is left out. */
export function shortAddress(address: string): string {
  if (!URL.canParse(address)) return address;
  const { host, pathname } = new URL(address);
  return host + pathname.replace(/^\/$/, '');
}
