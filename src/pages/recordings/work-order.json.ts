import about from '../../../content/recordings/work-order.json';
import log from '../../../content/recordings/work-order.jsonl?raw';
import type { Recording } from '../../playground/watch/feed.ts';
import { changedOutcomes } from '../../site/recordings/replay.ts';

export async function GET(): Promise<Response> {
  const changed = await changedOutcomes(log);
  if (changed.length > 0) {
    throw new Error(
      `Harborview no longer answers as content/recordings/work-order.jsonl has it.\n${changed.join('\n')}`,
    );
  }
  return Response.json({ ...about, log } satisfies Recording);
}
