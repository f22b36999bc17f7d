import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer, type Socket } from 'node:net';
import { siteHandler } from '../src/cli/site-server.ts';
import { listen } from '../src/mcp/node/listen.ts';

const PACKET_BYTES = 1460;

/** What a visitor has: a screen, a processor and a line. */
export interface Device {
  readonly viewport: { width: number; height: number };
  readonly isMobile: boolean;
  /** How many times slower than this machine's the processor is. */
  readonly slowdown: number;
  readonly megabits: number;
  readonly roundTripMs: number;
}

export const LAPTOP: Device = {
  viewport: { width: 1440, height: 900 },
  isMobile: false,
  slowdown: 1,
  megabits: 10,
  roundTripMs: 40,
};
export const PHONE: Device = {
  viewport: { width: 390, height: 844 },
  isMobile: true,
  slowdown: 4,
  megabits: 4,
  roundTripMs: 100,
};

/** A built site at the far end of a slow line. */
export interface RemoteSite {
  readonly url: string;
  readonly device: Device;
  /** All that the server has sent so far, headers included. */
  readonly bytes: number;
  close(): Promise<void>;
}

/** Calls back after a delay, in the order of the calls. */
function delayLine(): (dueAt: number, deliver: () => void) => void {
  let last = Promise.resolve();
  return (dueAt, deliver) => {
    last = last.then(async () => {
      if (dueAt > performance.now()) await new Promise((resolve) => setTimeout(resolve, dueAt - performance.now()));
      deliver();
    });
  };
}

/**
 * Serves a folder as `pilotage site` does, through the device's line, which all connections share, a packet each in
 * turn. It sits below the browser, so it slows and counts what workers fetch too.
 */
export async function serveSlowly(folder: string, device = LAPTOP): Promise<RemoteSite> {
  const { megabits, roundTripMs } = device;
  const origin = await listen(createHttpServer(siteHandler(folder, '/')), '127.0.0.1', 0);
  const sockets = new Set<Socket>();
  const downlink = delayLine();
  const waiting = new Map<Socket, Buffer>();
  let [bytes, freeAt] = [0, 0];

  const pump = setInterval(() => {
    // An idle line saves up no capacity.
    if (waiting.size === 0) freeAt = performance.now();
    for (const [browser, data] of waiting) {
      if (freeAt > performance.now()) break;
      const packet = data.subarray(0, PACKET_BYTES);
      waiting.delete(browser);
      if (data.length > packet.length) waiting.set(browser, data.subarray(packet.length));
      bytes += packet.length;
      freeAt += (packet.length * 8) / (megabits * 1000);
      downlink(freeAt + roundTripMs / 2, () => browser.write(packet));
    }
  }, 1);

  const proxy = createServer({ noDelay: true }, (browser) => {
    const server = connect({ host: '127.0.0.1', port: Number(new URL(origin.url).port), noDelay: true });
    const uplink = delayLine();
    const connectedAt = performance.now() + roundTripMs;
    browser.on('data', (data) =>
      uplink(Math.max(performance.now(), connectedAt) + roundTripMs / 2, () => server.write(data)),
    );
    server.on('data', (data) => waiting.set(browser, Buffer.concat([waiting.get(browser) ?? Buffer.alloc(0), data])));
    for (const socket of [browser, server]) {
      sockets.add(socket.on('error', () => socket.destroy()));
      socket.on('close', () => {
        for (const end of [browser, server]) sockets.delete(end.destroy());
        waiting.delete(browser);
      });
    }
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const address = proxy.address();

  return {
    url: `http://127.0.0.1:${typeof address === 'object' ? address?.port : ''}`,
    device,
    get bytes() {
      return bytes;
    },
    async close() {
      clearInterval(pump);
      for (const socket of sockets) socket.destroy();
      proxy.close();
      await origin.close();
    },
  };
}
