import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { inTurns, median, type Figure } from '../figures.ts';

/** The first release, with which a fresh start is compared. */
const RELEASE = '441e420';

/** Gives the milliseconds from typing `npm start` in a folder until the site has answered. */
async function timeStart(cwd: string): Promise<number> {
  const started = performance.now();
  const npm = spawn('npm', ['start', '--silent', '--', '--port', '0'], {
    cwd,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    for await (const line of createInterface(npm.stdout)) {
      const [url] = /http:\S+/.exec(line) ?? [];
      if (url && (await fetch(url)).ok) return performance.now() - started;
    }
    throw new Error(`npm start did not serve the site in ${cwd}.`);
  } finally {
    // A start that has failed has closed its output, and left nothing to stop.
    if (npm.pid && !npm.stdout.readableEnded) process.kill(-npm.pid, 'SIGINT');
  }
}

/** Times `npm start` on a commit's files, with nothing installed or built, away from this project's packages. */
async function timeFreshStart(commit: string): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'pilotage-bench-'));
  try {
    const archive = execFileSync('git', ['archive', commit], { maxBuffer: Infinity });
    execFileSync('tar', ['-xf', '-', '-C', folder], { input: archive });
    return await timeStart(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function timeConformance(): Promise<number> {
  const started = performance.now();
  execFileSync(process.execPath, ['lib/cli/main.js', 'conformance']);
  return performance.now() - started;
}

/** Measures what a contributor waits for. */
export async function building(): Promise<Figure[]> {
  const times = await inTurns(3, { start: () => timeStart('.'), conformance: timeConformance });
  const fresh = await inTurns(2, { ours: () => timeFreshStart('HEAD'), baseline: () => timeFreshStart(RELEASE) });
  return [
    {
      what: '`npm start` when nothing has changed, until it serves',
      unit: 'ms',
      ours: median(times('start')),
      target: { atMost: 3000 },
    },
    {
      what: '`pilotage conformance`: every vector and rule, on the built-in targets',
      unit: 'ms',
      ours: median(times('conformance')),
      target: { atMost: 10_000 },
    },
    {
      what: `A fresh \`npm start\`, until it serves, against the same at \`${RELEASE}\``,
      unit: 'ms',
      ours: median(fresh('ours')),
      baseline: median(fresh('baseline')),
      target: { atMost: 1.25 },
    },
  ];
}
