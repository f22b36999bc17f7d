import { spawnSync } from 'node:child_process';
import { audit as auditLog, builtInTargets, readWireFile, VECTORS, runVectors } from '../../src/conformance/index.ts';
import { inTurns, median, type Figure } from '../figures.ts';

const GROWTH = 4;

/** Gives the messages of all the vectors on Harborview, each Session with its handshake. */
async function realSessions(): Promise<string> {
  const { results } = await runVectors({ servers: builtInTargets().servers.slice(0, 1), vectors: VECTORS });
  const exchanges = results.flatMap(({ trials }) => trials.flatMap((trial) => trial.exchanges));
  const sound = exchanges.filter(({ request, otherCaller }) => typeof request !== 'string' && !otherCaller);
  return sound.map(({ request, response }) => `${JSON.stringify(request)}\n${JSON.stringify(response)}\n`).join('');
}

/** Makes one long Session of some messages, by keeping the first handshake and numbering the requests anew. */
function asOneSession(text: string): string {
  const { log } = readWireFile(text);
  const kept = log.filter(
    ({ request }, index) => index === 0 || (typeof request === 'object' && request.method !== 'initialize'),
  );
  const lines = kept.flatMap(({ request, response }, id) =>
    [request, response].map((message) => JSON.stringify(Object.assign({}, message, { id }))),
  );
  return lines.join('\n');
}

async function time(text: string): Promise<number> {
  const started = performance.now();
  auditLog(readWireFile(text).log, 'bench');
  return performance.now() - started;
}

const SAY_PEAK = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

/** Gives the most memory that the command takes for a log, in megabytes. */
function peakMemory(input: string): number {
  const args = ['--import', SAY_PEAK, 'lib/cli/main.js', 'audit', '-'];
  return Number(String(spawnSync(process.execPath, args, { input, stdio: ['pipe', 'ignore', 'pipe'] }).stderr)) / 1024;
}

/** Compares the audit of a log with that of one a quarter as long. */
export async function audit(): Promise<Figure[]> {
  const sessions = await realSessions();
  const unanswered = '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"run_flow"}}\n';
  const logs: Record<string, (size: number) => string> = {
    'many Sessions': (size) => sessions.repeat(4 * size),
    'one long Session': (size) => asOneSession(sessions.repeat(4 * size)),
    'unanswered requests with one id': (size) => unanswered.repeat(10_000 * size),
    newlines: (size) => unanswered + '\n'.repeat(37_500_000 * size) + unanswered,
  };
  const figures: Figure[] = [];
  for (const [what, make] of Object.entries(logs)) {
    const [short, long] = [make(1), make(GROWTH)];
    const times = await inTurns(3, { ours: () => time(long), baseline: () => time(short) });
    figures.push({
      what: `\`audit\`: ${what}, beside a quarter as much`,
      unit: 'ms',
      ours: median(times('ours')),
      baseline: median(times('baseline')),
      target: { atMost: GROWTH * 1.5 },
    });
  }
  const [oneCall = NaN, short = NaN, long = NaN] = [
    unanswered,
    ...[16, 16 * GROWTH].map((n) => sessions.repeat(n)),
  ].map(peakMemory);
  const what = '`audit`: peak memory for many Sessions, beside a quarter as much';
  return [
    ...figures,
    { what, unit: 'MB', ours: long - oneCall, baseline: short - oneCall, target: { atMost: GROWTH * 1.5 } },
  ];
}
