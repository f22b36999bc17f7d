import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { buildStockStarlight, countPages } from '../baselines/starlight.ts';
import { inTurns, median, type Figure } from '../figures.ts';

const OUT_DIR = '.cache/bench/ours';

function buildOurs(): string {
  execFileSync('npm', ['run', 'build:site'], { stdio: 'pipe', env: { ...process.env, OUT_DIR } });
  return OUT_DIR;
}

/** Gives the milliseconds that a build took for each of its pages. */
function timePerPage(build: () => string): number {
  const started = performance.now();
  const folder = build();
  return (performance.now() - started) / countPages(folder);
}

/** Gives the milliseconds from typing `npm start` until the site has answered. */
async function timeStart(): Promise<number> {
  const started = performance.now();
  const npm = spawn('npm', ['start', '--silent', '--', '--port', '0'], {
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [line] = await once(npm.stdout, 'data');
    const [url] = /http:\S+/.exec(String(line)) ?? [];
    if (!url || !(await fetch(url)).ok) throw new Error(`npm start did not serve at once. It said: ${line}`);
    return performance.now() - started;
  } finally {
    if (npm.pid) process.kill(-npm.pid, 'SIGINT');
  }
}

async function timeConformance(): Promise<number> {
  const started = performance.now();
  execFileSync(process.execPath, ['lib/cli/main.js', 'conformance']);
  return performance.now() - started;
}

/** Measures what a contributor waits for. */
export async function building(): Promise<Figure[]> {
  const times = await inTurns(3, { start: timeStart, conformance: timeConformance });
  const builds = await inTurns(3, {
    ours: async () => timePerPage(buildOurs),
    baseline: async () => timePerPage(() => buildStockStarlight(countPages(OUT_DIR))),
  });
  const [ours, baseline] = [median(builds('ours')), median(builds('baseline'))];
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
    { what: 'A site build, per page', unit: 'ms', ours, baseline, target: { atMost: 1.5 } },
  ];
}
