// A built-in server runs in a worker of the page.
import { openConnection } from '../../mcp/client/client.ts';
import { messagePort, tapPort, type TextPort } from '../../mcp/port.ts';
import type { Server } from '../server.ts';

/** Starts an engine. It calls `onCrash` if the engine cannot start, or dies. */
export type Launch = (onCrash: () => void, seed?: string) => TextPort;

/** The worker that the page's head started, so that it loads beside the page's script and not after it. */
interface EarlyEngine {
  readonly worker: Worker;
  failed?: true;
}

declare global {
  var earlyEngine: EarlyEngine | undefined;
}

/** The longest that a timer can wait. The user decides when an engine has been silent for too long. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

/** Gives each Session an engine of its own. */
export function connectBy(launch: Launch): Server['connect'] {
  return ({ tap, signal, seed, onLost }) => {
    const port = tapPort(launch(onLost, seed), (direction, text) => tap[direction](text));
    signal.addEventListener('abort', () => port.close());
    return openConnection(port, { timeoutMs: NO_TIMEOUT_MS });
  };
}

/** Starts engines in workers. After the first it needs no network, nor that the site still has the same files. */
export function workerLauncher(url: string, early?: EarlyEngine): Launch {
  let source = url;

  async function keepCopy(): Promise<void> {
    const response = await fetch(url, { cache: 'force-cache' });
    if (response.ok) source = URL.createObjectURL(await response.blob());
  }

  return (onCrash, seed) => {
    const worker = early && !early.failed ? early.worker : new Worker(source, { type: 'module' });
    early = undefined;
    worker.addEventListener('error', onCrash);
    if (seed !== undefined) worker.postMessage({ seed });
    if (source === url) {
      worker.addEventListener('message', () => keepCopy().catch(() => undefined), { once: true });
    }
    return messagePort(worker);
  };
}
