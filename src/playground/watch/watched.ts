import { decodeText } from '../../text/decode.ts';

/** What the screen follows in place of work in the editor. */
export type Watched =
  | { readonly kind: 'gate'; readonly key: string }
  | { readonly kind: 'recording'; readonly name: string }
  | { readonly kind: 'log'; readonly file?: LogFile };

export interface LogFile {
  readonly name: string;
  readonly text: string;
}

/** The address of a wire log that was opened from a file. The file itself is kept only in memory. */
export const LOG_FRAGMENT = '#watch=file';

const MOST_LOG_BYTES = 32 * 2 ** 20;

/** Reads what a fragment asks to watch, if anything. */
export function watchedAt(fragment: string, file: LogFile | undefined): Watched | undefined {
  if (fragment === LOG_FRAGMENT) return { kind: 'log', file };
  const parameters = new URLSearchParams(fragment.slice(1));
  const [key, name] = [parameters.get('gate'), parameters.get('watch')];
  if (key !== null) return { kind: 'gate', key };
  return name === null ? undefined : { kind: 'recording', name };
}

/** Reads a file that is a wire log by its name or its messages, or says why it cannot. It gives nothing for any other. */
export async function readLogFile(file: File): Promise<LogFile | string | undefined> {
  const bytes = await file
    .slice(0, MOST_LOG_BYTES + 1)
    .arrayBuffer()
    .catch(() => undefined);
  const decoded = bytes && decodeText(new Uint8Array(bytes), MOST_LOG_BYTES);
  const isNamedSo = /\.(jsonl|ndjson)$/i.test(file.name);
  if (!decoded?.ok) return isNamedSo ? decoded?.message : undefined;
  const messages = decoded.text.split(/"jsonrpc"\s*:\s*"2\.0"/, 3).length - 1;
  return isNamedSo || messages > 1 ? { name: file.name, text: decoded.text } : undefined;
}
