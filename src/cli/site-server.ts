import { readFileSync, realpathSync } from 'node:fs';
import { readFile, realpath, stat } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { extname, join, sep } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { contentType } from 'mime-types';
import Negotiator from 'negotiator';

/** Brotli's level 9 is within a few per cent of its best, and quick enough to do at the first request. */
const ENCODERS: Record<string, (bytes: Buffer) => Promise<Buffer>> = {
  br: (bytes) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } }),
  gzip: (bytes) => promisify(gzip)(bytes, { level: 9 }),
};
const COMPRESSIBLE = /^text\/|json|javascript|xml|wasm|font\/ttf/;
const TEXT = 'text/plain; charset=utf-8';

/** The folders whose file names hold a hash of their content. */
const IMMUTABLE = /^(_astro|pagefind\/(fragment|index))\//;

/** Reads the sub-path that a site was built for off its home page's own assets. */
export function siteBase(root: string): string {
  return (
    /(?:href|src)="(\/(?:[^"]*\/)?)(?:_astro\/|favicon\.)/.exec(readFileSync(join(root, 'index.html'), 'utf8'))?.[1] ??
    '/'
  );
}

/** Serves the files under a folder and no others, compressed, with validators for caching. */
export function siteHandler(folder: string, base: string): RequestListener {
  const root = realpathSync(folder);
  const encoded = new Map<string, { tag: string; bytes: Promise<Buffer> }>();

  /** Resolves a path of the site to a real one, unless it is hidden, missing, or leads outside. */
  async function locate(path: string): Promise<string | undefined> {
    if (/(^|[/\\])\./.test(path)) return undefined;
    const file = await realpath(join(root, path)).catch(() => undefined);
    return file?.startsWith(root + sep) ? file : undefined;
  }

  async function send(
    request: IncomingMessage,
    response: ServerResponse,
    status: number,
    file: string,
    immutable: boolean,
  ): Promise<void> {
    const { size, mtimeMs } = await stat(file);
    const tag = `W/"${size.toString(36)}-${Math.round(mtimeMs).toString(36)}"`;
    const type = contentType(extname(file)) || 'application/octet-stream';
    response.setHeader('etag', tag).setHeader('vary', 'accept-encoding');
    response.setHeader('cache-control', immutable ? 'public, max-age=31536000, immutable' : 'no-cache');
    if (status === 200 && request.headers['if-none-match']?.includes(tag)) return void response.writeHead(304).end();

    const accepted = COMPRESSIBLE.test(type) ? new Negotiator(request).encodings() : [];
    const [encoding, encode] = Object.entries(ENCODERS).find(([name]) => accepted.includes(name)) ?? [];
    const key = `${encoding}:${file}`;
    if (encode && encoded.get(key)?.tag !== tag) encoded.set(key, { tag, bytes: readFile(file).then(encode) });
    const bytes = await (encoded.get(key)?.bytes ?? readFile(file));
    const headers = { 'content-type': type, 'content-length': bytes.length };
    response.writeHead(status, encoding ? { ...headers, 'content-encoding': encoding } : headers).end(bytes);
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    if (request.method !== 'GET' && request.method !== 'HEAD')
      return response.writeHead(405, { allow: 'GET, HEAD' }).end();
    const { pathname, search } = new URL(`http://site${request.url}`.replace(/(?<=site\/)[/\\]+/, ''));
    const redirect = (to: string): unknown => response.writeHead(302, { location: to + search }).end();
    if (base !== '/' && (pathname === '/' || `${pathname}/` === base)) return redirect(base);

    const path = decodeURIComponent(pathname.slice(base.length));
    const file = pathname.startsWith(base) && (await locate(pathname.endsWith('/') ? `${path}index.html` : path));
    if (file && (await stat(file)).isFile()) return send(request, response, 200, file, IMMUTABLE.test(path));
    if (file) return redirect(`${pathname}/`);
    const notFound = await locate('404.html');
    if (notFound) return send(request, response, 404, notFound, false);
    return response.writeHead(404, { 'content-type': TEXT }).end('Not found.');
  }

  return (request, response) => {
    response.setHeader('x-content-type-options', 'nosniff');
    route(request, response).catch((error: unknown) => {
      const isMalformed = error instanceof URIError || error instanceof TypeError;
      if (!isMalformed) console.error(error);
      response.writeHead(isMalformed ? 400 : 500, { 'content-type': TEXT });
      response.end(isMalformed ? 'The address is malformed.' : 'The file could not be read.');
    });
  };
}
