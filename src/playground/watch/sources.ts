import { CALL_LIMITS } from '../../gate/calls.ts';
import { quote } from '../../protocol/suggest.ts';
import { count, withCommas } from '../../protocol/wording.ts';
import { sitePath } from '../parts/Name.tsx';
import type { Playground } from '../playground.ts';
import type { Feed, Recording } from './feed.ts';
import { followGate } from './live.ts';
import { readLoggedCalls } from './logged-calls.ts';
import type { LogFile, Watched } from './watched.ts';

const FILE_GONE = 'This page showed a wire log from a file, which a reload does not keep. Drop the file here again.';

/** Fills a feed with what is to be watched, and keeps it up to date until `signal` aborts. */
export async function fill(feed: Feed, watched: Watched, playground: Playground, signal: AbortSignal): Promise<void> {
  if (watched.kind === 'gate') return followGate(watched.key, feed, signal);
  const file = watched.kind === 'log' ? (watched.file ?? FILE_GONE) : await fetchRecording(watched.name, feed);
  feed.problem.value = typeof file === 'string' ? file : takeLog(file, feed, playground);
}

async function fetchRecording(name: string, feed: Feed): Promise<LogFile | string> {
  const address = sitePath(`/recordings/${encodeURIComponent(name)}.json`);
  const response = await fetch(address).catch(() => undefined);
  if (response?.status === 404)
    return `There is no recording ${quote(name)}. The home page links to the only recording.`;
  const recording: Recording | undefined = await response?.json().catch(() => undefined);
  feed.recording.value = recording;
  return recording ? { name, text: recording.log } : 'The recording could not be downloaded. Reload the page.';
}

/** Gives what is wrong with the log, if anything. */
function takeLog({ name, text }: LogFile, feed: Feed, { first }: Playground): string | undefined {
  const { status, calls, damaged } = readLoggedCalls(text, (value) => first.profile?.isWorld?.(value) ?? false);
  feed.take([{ status }, ...calls.map((call) => ({ call }))].map((event) => ({ event, size: 0 })));
  const problems = [
    calls.length === 0 && `${quote(name)} holds no tool call. A wire log has one JSON-RPC message on each line.`,
    damaged.length > 0 && `${count(damaged.length, 'line')} could not be read. The first is line ${damaged[0]}.`,
    calls.length > 0 && !status.manifest && 'The log holds no manifest, so its calls are shown as plain JSON.',
    calls.length > CALL_LIMITS.calls && `Only the last ${withCommas(CALL_LIMITS.calls)} calls are shown.`,
  ];
  return problems.filter(Boolean).join(' ') || undefined;
}
