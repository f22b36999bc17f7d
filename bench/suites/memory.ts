import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type CDPSession, type Page } from '@playwright/test';
import { ensureChromium } from '../../scripts/chromium.mjs';
import { flowFragment } from '../../src/text/share-link.ts';
import { buildStockMonaco } from '../baselines/monaco.ts';
import type { Figure } from '../figures.ts';
import { declaredSteps } from '../flows.ts';
import { openSession, startServer } from '../http-load.ts';
import { serveSlowly } from '../line.ts';
import { MONACO } from '../typing.ts';
import { inFreshPage } from '../visit.ts';

async function sessions(): Promise<Figure> {
  const server = await startServer('harborview', 1000);
  const flow = declaredSteps(10);
  const heapAfter = async (count: number): Promise<number> => {
    for (let opened = 0; opened < count; opened++) {
      const call = await openSession(server.url);
      await call('run_flow', { flow, mode: 'immediate', idempotency_key: 'once' });
      await call('promote_flow', { flow, name: 'kept' });
    }
    await sleep(2000);
    const { heap, sessions: left } = await server.inspect();
    if (left > 0) throw new Error(`${left} Sessions did not expire.`);
    return heap;
  };
  try {
    const baseline = (await heapAfter(200)) / 1e6;
    const ours = (await heapAfter(1000)) / 1e6;
    return {
      what: 'Heap after 1,000 Sessions opened, used and expired',
      unit: 'MB',
      ours,
      baseline,
      target: { atMost: 1.1 },
    };
  } finally {
    server.stop();
  }
}

/** Reads a worker's heap. Playwright gives no session to one, so the commands go through the page's. */
async function workerHeap(cdp: CDPSession, targetId: string): Promise<number> {
  const { sessionId } = await cdp.send('Target.attachToTarget', { targetId });
  const ask = (id: number, method: string): Promise<{ usedSize: number }> =>
    new Promise((resolve, reject) => {
      cdp.on('Target.receivedMessageFromTarget', (event) => {
        const answer = JSON.parse(event.message);
        if (event.sessionId !== sessionId || answer.id !== id) return;
        if (answer.error) reject(new Error(`${method}: ${answer.error.message}`));
        else resolve(answer.result);
      });
      cdp.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) }).catch(reject);
    });
  await ask(1, 'HeapProfiler.collectGarbage');
  return (await ask(2, 'Runtime.getHeapUsage')).usedSize;
}

/** The heaps of a page and its workers together, after collecting garbage. */
async function heapOf(page: Page): Promise<number> {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('HeapProfiler.collectGarbage');
  let total = (await cdp.send('Runtime.getHeapUsage')).usedSize;
  for (const { type, targetId } of (await cdp.send('Target.getTargets')).targetInfos) {
    if (type === 'worker') total += await workerHeap(cdp, targetId);
  }
  await cdp.detach();
  return total;
}

/** Gives the megabytes by which the heap grows over 10,000 edits, once 1,000 have warmed it. */
async function growthByEdits(page: Page): Promise<number> {
  await page.locator(`${MONACO} .view-line`).getByText('light.').first().click();
  let typed = 0;
  const heapAfter = async (count: number): Promise<number> => {
    // Four digits go into a device name and out again, so that the texts are new ones and every eighth is valid.
    for (let done = 0; done < count; done += 8) {
      for (const key of [...String(1000 + typed++), ...Array<string>(4).fill('Backspace')])
        await page.keyboard.press(key);
    }
    await sleep(1000);
    return heapOf(page);
  };
  const warm = await heapAfter(1000);
  return ((await heapAfter(10_000)) - warm) / 1e6;
}

/** V8 keeps compiled code on the heap, and adds and drops megabytes of it as it sees fit. This leaves only data to grow. */
const INTERPRETED = '--js-flags=--jitless --no-flush-bytecode';

async function edits(): Promise<Figure> {
  const browser = await chromium.launch({ executablePath: await ensureChromium(), args: [INTERPRETED] });
  const flow = JSON.stringify(declaredSteps(2), null, 2);
  const growthOf = async (folder: string, path: string): Promise<number> => {
    const site = await serveSlowly(folder);
    return inFreshPage(browser, site, async (page) => {
      await page.goto(site.url + path);
      return growthByEdits(page);
    }).finally(() => site.close());
  };
  const figure = {
    what: 'Growth of the heap over 10,000 edits in the playground',
    unit: 'MB',
    ours: await growthOf('dist', `/playground/${flowFragment({ flow })}`),
    baseline: await growthOf(await buildStockMonaco(), `/#${encodeURIComponent(flow)}`),
    target: { atMost: 1.1 },
  };
  await browser.close();
  return figure;
}

/** Looks for leaks in the server and in the playground. */
export async function memory(): Promise<Figure[]> {
  return [await sessions(), await edits()];
}
