// What the playground knows of the reader's own server: what was typed, what is live, and how it last answered.
import { batch, signal } from '@preact/signals';
import type { CarrierError, Connection } from '../../host/connection.ts';
import { toCarrierError } from '../../mcp/client/client.ts';
import type { ConnectedEndpoint, Introduction } from '../../mcp/client/endpoint.ts';
import { ENDPOINT_LIMITS } from '../../mcp/client/endpoint-limits.ts';
import { CATALOG_TOOL, GUIDE_TOOL } from '../../protocol/constants.ts';
import type { Playground } from '../playground.ts';
import type { ConnectOptions } from '../server.ts';
import { isSilence } from '../session/no-result.ts';
import type { PlaygroundSession } from '../session/session.ts';
import { completeAddress, shortAddress } from './address.ts';
import { clip, NO_CLIENT, type Advice } from './advice.ts';
import { drawable } from './drawable.ts';
import { explainFailure, relayOfPage } from './explain.ts';

/** A server that has answered. Every text but the address is its own claim. */
export interface LiveServer {
  readonly address: string;
  readonly name: string;
  /** Where it is: the address, or what the relay there reaches. */
  readonly place: string;
  readonly revision: string;
  readonly instructions: string;
  readonly isRelayed: boolean;
}

/** Why the latest call came to nothing, where that is about the server and not about the call. */
export type Trouble = 'silent' | 'unauthorized';

const LEFT = 'You disconnected before the answer came.';
const LONGEST_NAME = 40;
const LONGEST_VERSION = 16;

export class Remote {
  /** What the two fields hold. The token is kept here and nowhere else. */
  readonly address = signal('');
  readonly token = signal('');
  /** The server of the latest Session that became ready. */
  readonly live = signal<LiveServer | undefined>(undefined);
  readonly trouble = signal<Trouble | undefined>(undefined);
  /** Why the latest attempt to connect has failed. */
  readonly advice = signal<Advice | undefined>(undefined);
  #session: PlaygroundSession | undefined;
  #asked = { address: '', token: '' };

  /** Fills in an address that a link, a draft or a file names. A token does not follow it to another server. */
  offer(address: string): void {
    if (address === completeAddress(this.address.peek())) return;
    batch(() => {
      this.address.value = address;
      this.token.value = '';
      this.advice.value = undefined;
    });
  }

  /** Opens a fresh Session with what the fields hold. Only a press of Connect calls it. */
  connect(playground: Playground): void {
    const address = completeAddress(this.address.peek());
    const isAnother = address !== this.#asked.address;
    this.#asked = { address, token: this.token.peek() };
    batch(() => {
      this.address.value = address;
      this.advice.value = this.trouble.value = undefined;
    });
    playground.reconnect(isAnother);
    this.#session = playground.session.peek();
    // What is no plain address may be a password, or a token in the wrong field, and is not stored.
    if (/^https?:\/\/[^/@]+(\/|$)/i.test(address)) playground.workspace.edit({ endpoint: address });
  }

  /** Downloads the client, and connects a Session. */
  readonly open = async ({ tap, signal }: ConnectOptions): Promise<Connection> => {
    const { address, token } = this.#asked;
    const fail = (advice: Advice): never => {
      if (!signal.aborted) this.advice.value = advice;
      throw new Error(advice.title);
    };
    const { connectEndpoint } = await import('../../mcp/client/endpoint.ts').catch(() => fail(NO_CLIENT));
    const connectMs = isRelay(address) ? ENDPOINT_LIMITS.requestMs : undefined; // It may have a command to start.
    const result = await connectEndpoint(address, {
      token,
      signal,
      connectMs,
      tap: (direction, text) => tap[direction](text),
    });
    if (result.type === 'failed') return fail(await explainFailure(result.failure, address, token.trim() !== ''));
    const relayed = isRelay(address) ? (await relayOfPage())?.to : undefined;
    const introduce = (introduction: Introduction): void => {
      if (!signal.aborted) this.live.value = describe(introduction, address, relayed);
    };
    introduce(result);
    return this.#watched(result, introduce, signal);
  };

  #watched(endpoint: ConnectedEndpoint, introduce: (it: Introduction) => void, ending: AbortSignal): Connection {
    const [session, { connection }] = [this.#session, endpoint];
    const explain = (error: CarrierError): string => {
      if (ending.aborted) return LEFT;
      this.trouble.value = troubleIn(error);
      return wordsFor(error);
    };
    return {
      ...connection,
      // The Host lists the tools whenever it discovers the server again.
      async listTools() {
        try {
          const tools = await connection.listTools();
          introduce(await endpoint.introduce());
          return tools;
        } catch (error) {
          throw new Error(explain(toCarrierError(error)), { cause: error });
        }
      },
      callTool: async (name, args, options) => {
        const reply = await connection.callTool(name, args, options);
        if (reply.type === 'carrier-error') return { ...reply, message: explain(reply) };
        if (!ending.aborted) this.trouble.value = undefined;
        const languages = session?.manifest.peek()?.languages ?? [];
        const isOfLoop = languages.some(({ loop }) => Object.values(loop).includes(name));
        return isOfLoop || name === GUIDE_TOOL || name === CATALOG_TOOL ? drawable(reply) : reply;
      },
    };
  }
}

/** An endpoint beside the page itself, on plain http, is that of `pilotage inspect`. */
const isRelay = (address: string): boolean => address.startsWith(`http://${location.host}/`);

function describe(
  { server, revision, instructions = '' }: Introduction,
  address: string,
  relayed?: string,
): LiveServer {
  const name = clip(server.title ?? server.name ?? '', LONGEST_NAME).trim() || 'A server with no name';
  return {
    address,
    name: `${name} ${clip(server.version ?? '', LONGEST_VERSION)}`.trim(),
    place: relayed === undefined ? shortAddress(address) : `${relayed}, through the relay`,
    revision: clip(revision, LONGEST_VERSION),
    instructions,
    isRelayed: relayed !== undefined,
  };
}

function wordsFor({ reason, status, message }: CarrierError): string {
  if (status === 401) return 'The server refused the token (HTTP 401). Enter another token, and press Reconnect.';
  if (reason === 'connection') return 'The connection failed. See whether the server is still running.';
  if (reason === 'timeout') return `No answer came within ${ENDPOINT_LIMITS.requestMs / 1000} seconds.`;
  return clip(message);
}

function troubleIn(reply: CarrierError): Trouble | undefined {
  if (reply.status === 401) return 'unauthorized';
  return isSilence(reply) ? 'silent' : undefined;
}
