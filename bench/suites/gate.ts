import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Browser, Page } from '@playwright/test';
import { inTurns, median, type Figure } from '../figures.ts';
import { declaredSteps } from '../flows.ts';
import { openSession, startServer } from '../http-load.ts';
import { timeFirstAnswer } from './stdio.ts';

const GATE = ['lib/cli/main.js', 'gate', '--no-open'];
const STDIO_SERVER = ['--', process.execPath, 'lib/cli/main.js', 'serve', '--stdio'];
const BATCH = 300;
const flow = declaredSteps(10);

/** Starts a proxy on stdio. `batch` gives the milliseconds of one call through it. */
async function startProxy(args: string[]): Promise<{ batch(): Promise<number>; close(): Promise<void> }> {
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }));
  async function batch(): Promise<number> {
    const began = performance.now();
    for (let done = 0; done < BATCH; done++) {
      const result = await client.callTool({ name: 'validate_flow', arguments: { flow } });
      if (result.isError || !result.structuredContent) throw new Error(`validate_flow got ${JSON.stringify(result)}`);
    }
    return (performance.now() - began) / BATCH;
  }
  return { batch, close: () => client.close() };
}

async function ordinaryCall(carrier: string, server: string[]): Promise<Figure> {
  const ours = await startProxy([...GATE, '--stdio', ...server]);
  const bare = await startProxy(['bench/entries/sdk-proxy.mjs', ...server]);
  const times = await inTurns(11, { ours: ours.batch, bare: bare.batch });
  await Promise.all([ours.close(), bare.close()]);
  return {
    what: `Gate: \`validate_flow\` to a server on ${carrier}, against a bare SDK proxy`,
    unit: 'ms',
    ours: median(times('ours')),
    baseline: median(times('bare')),
    target: { atMost: 1.3 },
  };
}

async function firstAnswers(): Promise<Figure[]> {
  const times = await inTurns(7, {
    example: () => timeFirstAnswer([...GATE, '--stdio', 'harborview']),
    command: () => timeFirstAnswer([...GATE, '--stdio', ...STDIO_SERVER]),
  });
  const within = { unit: 'ms', target: { atMost: 1000 } };
  return [
    {
      what: '`gate --stdio harborview`: from its start to its first answer',
      ours: median(times('example')),
      ...within,
    },
    { what: 'The same in front of a command', ours: median(times('command')), ...within },
  ];
}

interface RunningGate {
  /** The address of its page. */
  readonly address: string;
  /** Makes this many calls, one after another. Every second one is a Run. */
  work(calls: number): Promise<void>;
  megabytes(): Promise<number>;
}

/** Starts a gate on HTTP. Harborview has a process of its own, so that the heap is the gate's alone. */
async function withGate<Result>(use: (gate: RunningGate) => Promise<Result>): Promise<Result> {
  const server = await startServer('harborview');
  const [main = '', ...args] = GATE;
  const child = fork(main, [...args, '--port', '0', server.url], {
    execArgv: ['--expose-gc', '--import', './bench/entries/report-heap.mjs'],
    silent: true,
  });
  try {
    const said = String(child.stderr && (await once(child.stderr, 'data')));
    const [address] = /http:\S+#gate=\w+/.exec(said) ?? [];
    if (!address) throw new Error(`The gate did not start: ${said}`);
    const call = await openSession(new URL('/mcp', address).href);
    let made = 0;
    return await use({
      address,
      async work(calls) {
        for (let done = 0; done < calls; done++) {
          if (made++ % 2 === 0) await call('validate_flow', { flow });
          else await call('run_flow', { flow, mode: 'immediate', store: false });
        }
      },
      async megabytes() {
        child.send('heap');
        return (await once(child, 'message'))[0] / 1e6;
      },
    });
  } finally {
    if (child.connected) child.disconnect();
    server.stop();
  }
}

async function heap({ work, megabytes }: RunningGate): Promise<Figure> {
  await work(2000);
  const baseline = await megabytes();
  await work(8000);
  const what = 'Gate: heap after 10,000 calls, against 2,000';
  return { what, unit: 'MB', ours: await megabytes(), baseline, target: { atMost: 1.1 } };
}

/** Measures what `pilotage gate` costs an agent, with no page open. */
export async function gate(): Promise<Figure[]> {
  const server = await startServer('harborview');
  const overHttp = await ordinaryCall('HTTP', [server.url]).finally(server.stop);
  return [await ordinaryCall('stdio', STDIO_SERVER), overHttp, ...(await firstAnswers()), await withGate(heap)];
}

const listed = (number: number): string => `[data-testid=calls] [data-call="${number}"]`;

/** Gives the median time from the agent sending a call until the frame that lists it. `made` calls came before. */
async function timeToPage(page: Page, { work }: RunningGate, made: number): Promise<number> {
  const times = [];
  for (let number = made + 1; number <= made + 20; number++) {
    const seen = page.waitForFunction((it) => document.querySelector(it) && Date.now(), listed(number));
    await sleep(200);
    const sent = Date.now();
    await work(1);
    times.push(Number(await (await seen).jsonValue()) - sent);
  }
  return median(times);
}

/** Asks the page for a frame over and over during `work`, and gives the longest wait for one. */
async function longestWait(page: Page, work: Promise<unknown>): Promise<number> {
  let [longest, isWorking] = [0, true];
  const worked = work.finally(() => (isWorking = false));
  const probe = async (): Promise<void> => {
    while (isWorking) {
      const began = performance.now();
      await page.evaluate('new Promise(requestAnimationFrame)');
      longest = Math.max(longest, performance.now() - began);
    }
  };
  await Promise.all([worked, probe()]);
  return longest;
}

/** Measures how the gate's page keeps up with an agent. */
export function watch(browser: Browser): Promise<Figure[]> {
  return withGate(async (running) => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(running.address);
    await running.work(2);
    await page.waitForSelector(listed(2));
    await page.waitForTimeout(3000);
    const early = await timeToPage(page, running, 2);
    const flood = running.work(10_000).then(() => page.waitForSelector(listed(10_022)));
    const longest = await longestWait(page, flood);
    const late = await timeToPage(page, running, 10_022);
    await page.close();
    return [
      { what: 'Gate: from a call until its page lists it', unit: 'ms', ours: early, target: { atMost: 100 } },
      { what: 'The same after 10,000 calls', unit: 'ms', ours: late, target: { atMost: 100 } },
      {
        what: 'The page’s longest wait for a frame during those calls',
        unit: 'ms',
        ours: longest,
        target: { atMost: 200 },
      },
    ];
  });
}
