/** Where a build will be served, and where it is written. */
export interface SiteAddress {
  /** The origin, for canonical URLs and the sitemap. */
  site: string;
  /** The path under the origin, with a slash at both ends. */
  base: string;
  outDir: string;
}

/** Reads SITE_URL, BASE_PATH and OUT_DIR. Without BASE_PATH, the path of SITE_URL is the base. */
export function readDeployment(env: Record<string, string | undefined>): SiteAddress {
  const written = env.SITE_URL || 'http://localhost:4321';
  if (!/^https?:\/\//.test(written) || !URL.canParse(written)) {
    throw new Error(`SITE_URL is "${written}". Give a whole URL, such as "https://example.org".`);
  }
  const url = new URL(written);
  const path = env.BASE_PATH || url.pathname;
  const segments = path.split('/').filter(Boolean);
  if (segments.some((segment) => !/^[\w.~-]+$/.test(segment) || /^\.+$/.test(segment))) {
    throw new Error(`The base path is "${path}". Set BASE_PATH to a plain path, such as "/pilotage/".`);
  }
  return { site: url.origin, base: ['', ...segments, ''].join('/'), outDir: env.OUT_DIR || 'dist' };
}
