import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { compressSite } from '../src/site/build/compress.ts';

/** Bundles a page's entry points for production, beside an index.html that loads the one called `page`. */
export async function bundlePage(name: string, entryPoints: Record<string, string>, head = ''): Promise<string> {
  const outdir = `.cache/bench/${name}`;
  rmSync(outdir, { recursive: true, force: true });
  const options = {
    bundle: true,
    minify: true,
    format: 'esm',
    loader: { '.ttf': 'file' },
    outdir,
    logLevel: 'error',
  } as const;
  // One build each, so that a worker shares no chunk with the page.
  for (const [out, path] of Object.entries(entryPoints)) {
    await build({ ...options, entryPoints: { [out]: path }, splitting: out === 'page' });
  }
  const html = `<!doctype html><meta charset="utf-8"><title>${name}</title>${head}<script type="module" src="page.js"></script><body>`;
  writeFileSync(`${outdir}/index.html`, html);
  compressSite(outdir);
  return outdir;
}
