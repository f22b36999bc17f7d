import { useEffect, useState } from 'preact/hooks';
import type { Breach } from '../../conformance/rules/breaches.ts';
import { readMessage, type WireEntry } from '../session/wire-log.ts';

/** Typing adds an exchange at every key, and the checks read the whole log. */
const AUDIT_PAUSE_MS = 300;

/** The rules that each exchange breaks, by its number. */
type Breaches = ReadonlyMap<number, readonly Breach[]>;

/** Judges a log as `pilotage audit` judges its export, calls by hand included. The checks are downloaded at the first call. */
export async function findBreaches(exchanges: readonly WireEntry[]): Promise<Breaches> {
  const [{ breachesIn }, { parseMessage }] = await Promise.all([
    import('../../conformance/rules/breaches.ts'),
    import('../../conformance/rules/log.ts'),
  ]);
  const found = breachesIn(
    exchanges.map(({ sent, received, connection }) => ({
      request: sent === '' ? undefined : parseMessage(sent),
      response: received === undefined ? undefined : readMessage(received),
      session: connection,
    })),
  );
  const breaches = new Map<number, readonly Breach[]>();
  for (const [index, { number }] of exchanges.entries()) {
    const here = found.get(index);
    if (here) breaches.set(number, here);
  }
  return breaches;
}

/** Keeps a log judged as it grows. What was found in another server's log is not given. */
export function useBreaches(exchanges: readonly WireEntry[]): {
  breaches: Breaches;
  state: 'awaited' | 'failed' | 'done';
} {
  const [found, setFound] = useState<{ exchanges: readonly WireEntry[]; breaches?: Breaches }>();
  useEffect(() => {
    const note = (breaches?: Breaches): void => setFound({ exchanges, breaches });
    const timer = setTimeout(() => findBreaches(exchanges).then(note, () => note()), AUDIT_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [exchanges]);
  if (!found || found.exchanges[0] !== exchanges[0]) return { breaches: new Map(), state: 'awaited' };
  const state = found.exchanges !== exchanges ? 'awaited' : found.breaches ? 'done' : 'failed';
  return { breaches: found.breaches ?? new Map(), state };
}
