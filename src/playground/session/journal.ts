import { signal } from '@preact/signals';
import type { Connection, Reply } from '../../host/connection.ts';
import type { Host } from '../../host/host.ts';
import { hashText } from '../../protocol/hash.ts';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { secureHex } from '../../protocol/random.ts';

/** A call that was answered, with a hash of its answer. A call that only reads has none, so its wording may change. */
export type JournalEntry = readonly [tool: string, args: JsonObject, answer?: string];

const hashOf = (reply: Reply): string =>
  hashText(JSON.stringify(reply.type === 'reply' ? reply.structuredContent : reply.code) ?? '', 12);

/**
 * The calls that have made a built-in engine what it is. An engine has no clock and no chance but its seed, so a new one
 * that is sent the same calls gives the same answers, and has the same state, ids and stored Runs.
 */
export class Journal {
  readonly seed: string;
  readonly calls;
  #readers: ReadonlySet<string> = new Set();
  #token: unknown;

  constructor(seed = secureHex(32), calls: readonly JournalEntry[] = []) {
    this.seed = seed;
    this.calls = signal(calls);
  }

  /** Learns which tools leave the engine as it was. An execute tool never does, since its Runs are stored. */
  learn({ manifest, tools }: Host): void {
    const executes = manifest.languages.map(({ loop }) => loop.execute);
    const readers = tools.filter(({ name, annotations }) => annotations?.readOnlyHint && !executes.includes(name));
    this.#readers = new Set(readers.map(({ name }) => name));
  }

  note(tool: string, args: JsonObject, reply: Reply): void {
    if (reply.type !== 'reply') return;
    const { catalog_version: token = this.#token } = isObject(reply.structuredContent) ? reply.structuredContent : {};
    // An engine remembers the catalog tokens that it has given out, for `changed_since`.
    const isRead = this.#readers.has(tool);
    if (isRead && token === this.#token) return;
    this.#token = token;
    this.calls.value = [...this.calls.peek(), isRead ? [tool, args] : [tool, args, hashOf(reply)]];
  }

  /** Makes the calls again, which an engine serves in order, and tells whether every answer is the same. */
  async replay(connection: Connection): Promise<boolean> {
    const checks = this.calls.peek().map(async ([tool, args, answer]) => {
      const reply = await connection.callTool(tool, args);
      return answer === undefined || hashOf(reply) === answer;
    });
    return (await Promise.all(checks)).every(Boolean);
  }
}
