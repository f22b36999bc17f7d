import { messagePort } from '../../mcp/port.ts';
import type { Launch } from '../state/engine.ts';

declare global {
  /** The worker that the page's head started, so that it loads beside this script and not after it. */
  var earlyEngine: { readonly worker: Worker; failed?: true } | undefined;
}

/** Starts engines in workers. After the first it needs no network, nor that the site still has the same files. */
export function workerLauncher(url: string): Launch {
  let source = url;

  async function keepCopy(): Promise<void> {
    const response = await fetch(url, { cache: 'force-cache' });
    if (response.ok) source = URL.createObjectURL(await response.blob());
  }

  return (onCrash) => {
    const early = globalThis.earlyEngine;
    globalThis.earlyEngine = undefined;
    const worker = early && !early.failed ? early.worker : new Worker(source, { type: 'module' });
    worker.addEventListener('error', onCrash);
    // The development server's worker imports other files, which a copy could not find.
    if (source === url && import.meta.env.PROD) {
      worker.addEventListener('message', () => keepCopy().catch(() => undefined), { once: true });
    }
    return messagePort(worker);
  };
}
