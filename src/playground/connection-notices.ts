import { computed, signal, type ReadonlySignal } from '@preact/signals';
import { RELOAD, type Notice, type Notices } from './notices.ts';
import { follow, type PlaygroundSession } from './session/session.ts';

/** After this many seconds without an answer, the screen shows that work is going on. */
const BUSY_SECONDS = 2;

/** After this many the user is asked what to do, and again each time that the wait has tripled. */
const PATIENCE_SECONDS = 5;

const DOWN = 'The engine is not running, so nothing can be checked or run. You can go on editing.';

/** Tells of a server that is busy, silent or gone, and stops it only if asked to. It gives what ends this. */
export function watchConnection(
  notices: Notices,
  session: ReadonlySignal<PlaygroundSession>,
  restart: () => void,
): () => void {
  /** The wait after which the user chose to go on waiting. */
  const accepted = signal(0);

  function notice(): Notice | undefined {
    const { status, waited, server, party } = session.value;
    if (status.value === 'failed' || status.value === 'lost') {
      const actions = [{ label: 'Restart the engine', perform: restart }, RELOAD];
      return server.isRemote ? undefined : { message: DOWN, actions };
    }
    // An engine that is starting has a download to wait for. A remote server's panel tells of connecting.
    const isStarting = status.value === 'starting';
    if (isStarting ? server.isRemote || waited.value < 3 * PATIENCE_SECONDS : waited.value < BUSY_SECONDS) {
      return undefined;
    }
    const stop = server.isRemote
      ? { label: 'Disconnect', perform: () => session.peek().abandon() }
      : { label: 'Stop and restart', perform: restart };
    let seconds = 0;
    for (let next = PATIENCE_SECONDS; next <= waited.value; next *= 3) seconds = next;
    if (seconds <= accepted.value) return { message: `The ${party} is still working…`, isCalm: true };

    const cost = server.isRemote
      ? 'What was sent may still run'
      : 'Stopping it ends the Session and discards what was done in that Session';
    return {
      message: `The ${party} has not answered for ${seconds} seconds, and may still be working. ${cost}.`,
      actions: [{ label: 'Keep waiting', perform: () => (accepted.value = seconds) }, stop],
    };
  }

  const isAnswered = computed(() => session.value.waited.value < accepted.value);
  const stops = [notices.derive(notice), follow([isAnswered], () => isAnswered.value && (accepted.value = 0))];
  return () => stops.forEach((stop) => stop());
}
