/** Puts the site's base path before a root-relative path. Other URLs pass through. */
export function withBase(path: string, base: string = import.meta.env?.BASE_URL ?? '/'): string {
  return /^\/(?!\/)/.test(path) ? base.replace(/\/$/, '') + path : path;
}

/** Takes the site's base path off the path of one of its pages. */
export function withoutBase(pathname: string): string {
  return pathname.slice(withBase('/').length - 1);
}

/** Gives the whole URL of a root-relative path, for files that are read away from the site. */
export function absoluteUrl(path: string): string {
  return new URL(withBase(path), import.meta.env.SITE).href;
}
