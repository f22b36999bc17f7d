import type { MonacoBundle } from './surface.ts';

/** The addresses of the Monaco bundle, which src/site/build/monaco-integration.ts builds and defines. */
declare const MONACO_FILES: { script: string; style: string };

function loadStyle(href: string): Promise<unknown> {
  return new Promise((onload, reject) => {
    const onerror = (): void => reject(new Error(`${href} did not load`));
    document.head.append(Object.assign(document.createElement('link'), { rel: 'stylesheet', href, onload, onerror }));
  });
}

/** Fetches Monaco: one script and one style sheet. It has no worker, and no part that loads later. */
export async function loadMonaco(): Promise<MonacoBundle> {
  const script: Promise<MonacoBundle> = import(/* @vite-ignore */ MONACO_FILES.script);
  const [bundle] = await Promise.all([script, loadStyle(MONACO_FILES.style)]);
  // Left to itself, the browser would ask for the icon font only when a widget opens, perhaps without a network.
  document.fonts.load('1em codicon').catch(console.warn);
  return bundle;
}
