import { basename } from 'node:path';
import { build } from 'esbuild';

/** The script, style sheet and icon font of the editor, by their hashed names, and our sources that went into them. */
export interface Bundle {
  files: Map<string, Uint8Array>;
  sources: string[];
}

/** Bundles Monaco with esbuild, which takes a second for what takes Rollup a minute. */
export async function bundleMonaco(root: string): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: { monaco: 'src/playground/editor/monaco/monaco-surface.ts' },
    entryNames: '[name].[hash]',
    assetNames: '[name].[hash]',
    outdir: 'monaco',
    bundle: true,
    minify: true,
    charset: 'utf8',
    format: 'esm',
    target: 'es2022',
    loader: { '.ttf': 'file' },
    metafile: true,
    write: false,
  });
  return {
    files: new Map(outputFiles.map(({ path, contents }) => [basename(path), contents])),
    sources: Object.keys(metafile.inputs).filter((path) => path.startsWith('src/')),
  };
}
