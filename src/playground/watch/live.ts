// The page's end of the gate: a stream of events that is taken up again when it breaks, and the person's answers.
import { createParser } from 'eventsource-parser';
import { GATE_PATHS, type GateEvent } from '../../gate/calls.ts';
import { parseAnswer } from '../../protocol/numbers.ts';
import type { Feed } from './feed.ts';

const RETRY_MS = 1000;

/**
 * How long the page rests after it has drawn: briefly after one call's few events, and for longer in a flood, which
 * nobody can read. A timer, unlike a frame, also comes in a hidden tab.
 */
const restMs = (events: number): number => (events < 5 ? 50 : 300);

const LOST =
  'The gate does not answer, so this page is not up to date. In the meantime, nothing risky runs without approval.';
const REFUSALS = new Map([
  [403, 'This is not the key of the gate. A gate has a new key at each start: open the whole address that it printed.'],
  [404, 'No gate serves this page. Start "pilotage gate", and open the address that it prints.'],
]);

const authorised = (key: string): HeadersInit => ({ authorization: `Bearer ${encodeURIComponent(key)}` });

/** Follows the gate that serves this page, until `signal` aborts or the gate refuses the key. */
export async function followGate(key: string, feed: Feed, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    const response = await fetch(GATE_PATHS.events, { headers: authorised(key), signal }).catch(() => undefined);
    if (response?.ok && response.body) {
      feed.problem.value = undefined;
      await readEvents(response.body, feed).catch(() => undefined);
    }
    const refusal = REFUSALS.get(response?.status ?? 0);
    feed.questions.value = [];
    feed.problem.value = refusal ?? LOST;
    if (refusal) return;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function readEvents(body: NonNullable<Response['body']>, feed: Feed): Promise<void> {
  const events: { event: GateEvent; size: number }[] = [];
  const parser = createParser({
    onEvent: ({ data }) => events.push({ event: Object(parseAnswer(data)), size: data.length }),
  });
  let due: ReturnType<typeof setTimeout> | undefined;
  const flush = (): void => {
    due = events.length > 0 ? setTimeout(flush, restMs(events.length)) : undefined;
    feed.take(events.splice(0));
  };
  const write = (text: string): void => {
    parser.feed(text);
    if (due === undefined) flush();
  };
  await body
    .pipeThrough(new TextDecoderStream())
    .pipeTo(new WritableStream({ write }))
    .finally(() => feed.take(events.splice(0)));
}

/** Sends a person's answer, and tells whether the gate took it. */
export async function answerGate(key: string, id: string, approve: boolean): Promise<boolean> {
  const request = { method: 'POST', headers: authorised(key), body: JSON.stringify({ id, approve }) };
  const response = await fetch(GATE_PATHS.answer, request).catch(() => undefined);
  return response?.ok ?? false;
}
