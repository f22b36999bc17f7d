import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, CDPSession, Page } from '@playwright/test';
import type { Figure } from '../figures.ts';
import { declaredSteps } from '../flows.ts';
import { openSession, startServer } from '../http-load.ts';
import { serveSlowly } from '../line.ts';
import { MONACO, READY } from '../typing.ts';
import { inFreshPage } from '../visit.ts';

/** Does some work to warm up, then the work that counts, and compares the heap after each. */
async function growth(
  what: string,
  heapAfter: (count: number) => Promise<number>,
  warmUp: number,
  count: number,
): Promise<Figure> {
  const baseline = (await heapAfter(warmUp)) / 1e6;
  return {
    what: `Heap after ${what}`,
    unit: 'MB',
    baseline,
    ours: (await heapAfter(count)) / 1e6,
    target: { atMost: 1.1 },
  };
}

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
  return growth('1,000 Sessions opened, used and expired', heapAfter, 200, 1000).finally(() => server.stop());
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

async function edits(page: Page, url: string): Promise<Figure> {
  await page.goto(`${url}/playground/`);
  await page.locator(READY).waitFor();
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
  return growth('10,000 edits in the playground', heapAfter, 1000, 10_000);
}

/** Looks for leaks in the server and in the playground. */
export async function memory(browser: Browser): Promise<Figure[]> {
  const onServer = await sessions();
  const site = await serveSlowly('dist');
  return [onServer, await inFreshPage(browser, (page) => edits(page, site.url)).finally(() => site.close())];
}
