import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { extname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { contentType } from 'mime-types';
import Negotiator from 'negotiator';
import sirv from 'sirv';
import { UsageError } from './exit.ts';

/** Finds a built site: in the given folder, or else the one in the package. */
export function builtSite(folder = fileURLToPath(new URL('../../dist', import.meta.url))): string {
  const root = resolve(folder);
  if (!existsSync(join(root, 'index.html'))) throw new UsageError(`${root} holds no built site. Run "npm run build".`);
  return root;
}

/** Reads the sub-path that a site was built for off its home page's own assets. */
export function siteBase(root: string): string {
  const home = readFileSync(join(root, 'index.html'), 'utf8');
  return /(?:href|src)="(\/(?:[^"]*\/)?)(?:_astro\/|favicon\.)/.exec(home)?.[1] ?? '/';
}

/** Serves a built site under its base path, with the `.br` and `.gz` files that the build wrote. */
export function siteHandler(folder: string, base: string): RequestListener {
  const root = realpathSync(folder);
  // With `dev`, sirv looks at the disk for each request, so the site can be built anew while it is served.
  const serve = sirv(root, { dev: true, etag: true, brotli: true, gzip: true, extensions: [] });

  /** sirv would follow a link out of the folder, and serve a hidden file. */
  function isPublic(path: string): boolean {
    const file = join(root, path);
    return !/(^|[/\\])\./.test(path) && existsSync(file) && realpathSync(file).startsWith(root + sep);
  }

  function route(request: IncomingMessage, response: ServerResponse): unknown {
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return response.writeHead(405, { allow: 'GET, HEAD' }).end();
    const { pathname, search } = new URL(`http://site${request.url}`.replace(/(?<=site\/)[/\\]+/, ''));
    const redirect = (to: string): unknown => response.writeHead(302, { location: to + search }).end();
    if (base !== '/' && (pathname === '/' || `${pathname}/` === base)) return redirect(base);

    const path = decodeURIComponent(pathname.replace(/\/$/, '/index.html').slice(base.length));
    if (!pathname.startsWith(base) || !isPublic(path)) {
      const page = isPublic('404.html') ? readFileSync(join(root, '404.html')) : 'Not found.';
      return response.writeHead(404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    }
    if (statSync(join(root, path)).isDirectory()) return redirect(`${pathname}/`);

    // The names under _astro/ hold a hash of their content.
    if (path.startsWith('_astro/')) response.setHeader('cache-control', 'public, max-age=31536000, immutable');
    response.setHeader('content-type', contentType(extname(path)) || 'application/octet-stream');
    request.url = encodeURI(`/${path}`);
    // sirv takes `br;q=0` for a yes, and throws on a range that runs backwards.
    request.headers['accept-encoding'] = new Negotiator(request).encodings(['br', 'gzip']).join();
    delete request.headers.range;
    return serve(request, response);
  }

  return (request, response) => {
    response.setHeader('x-content-type-options', 'nosniff');
    try {
      route(request, response);
    } catch (error) {
      const isMalformed = error instanceof URIError || error instanceof TypeError;
      if (!isMalformed) console.error(error);
      response.writeHead(isMalformed ? 400 : 500, { 'content-type': 'text/plain; charset=utf-8' });
      response.end(isMalformed ? 'The address is malformed.' : 'The file could not be read.');
    }
  };
}
