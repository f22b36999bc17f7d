import { inTurns, median, type Figure } from '../figures.ts';
import { declaredSteps } from '../flows.ts';
import { openSession, startServer, type ServerProcess } from '../http-load.ts';

const CLIENTS = 50;
const CALLS_EACH = 100;

/** Opens the clients' Sessions, and gives a function that measures one round in calls a second. */
async function load({ url }: ServerProcess): Promise<() => Promise<number>> {
  const clients = await Promise.all(Array.from({ length: CLIENTS }, () => openSession(url)));
  const args = { flow: declaredSteps(10) };
  return async () => {
    const began = performance.now();
    await Promise.all(
      clients.map(async (call) => {
        for (let done = 0; done < CALLS_EACH; done++) await call('validate_flow', args);
      }),
    );
    return (CLIENTS * CALLS_EACH * 1000) / (performance.now() - began);
  };
}

/** Compares our HTTP server with an echo server on the SDK's transport. Any error ends the benchmark. */
export async function http(): Promise<Figure[]> {
  const [harborview, echo] = await Promise.all([startServer('harborview'), startServer('echo')]);
  const rates = await inTurns(5, { ours: await load(harborview), echo: await load(echo) });
  harborview.stop();
  echo.stop();
  const [ours, baseline] = [median(rates('ours')), median(rates('echo'))];
  return [
    {
      what: `HTTP: \`validate_flow\`, ${CLIENTS} clients, no errors`,
      unit: '/s',
      ours,
      baseline,
      target: { atLeast: 0.7 },
    },
  ];
}
