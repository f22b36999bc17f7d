import { batch, signal } from '@preact/signals';
import { isRefusedCall } from '../../host/answers.ts';
import type { CarrierError, Connection } from '../../host/connection.ts';
import { toCarrierError } from '../../mcp/client/client.ts';
import { MANIFEST_TOOL } from '../../protocol/constants.ts';
import { secureHex } from '../../protocol/random.ts';
import { NoResult } from './no-result.ts';
import type { PlaygroundSession } from './session.ts';

/** Keeps a Session up to date with a remote server, which may be edited and restarted at any time. */
export class Rediscovery {
  /** Counts the times that the server may have been replaced by another, whose guides and tools may differ. */
  readonly changes = signal(0);
  /** Whether the server has shown a sign of change since it was last discovered. */
  hasChanged = false;

  readonly #session: PlaygroundSession;
  #connection: Connection | undefined;
  #name: string | undefined;
  /** Tells the Host that what it has discovered may be out of date. */
  #expire: (() => void) | undefined;
  /** The Host gives only the message of a discovery that fails, so the cause is noted here. */
  #cause: CarrierError | undefined;

  constructor(session: PlaygroundSession) {
    this.#session = session;
  }

  /** Names the Session that a remote server holds now. A restart or a new connection gives another name. */
  remoteSession(): string | undefined {
    return this.#name && `${this.#name}:${this.#connection?.session?.()}`;
  }

  /** Gives the connection for the Host to use, and listens on it for signs of change. */
  watch(connection: Connection): Connection {
    if (!this.#session.server.isRemote) return connection;
    this.#connection = connection;
    this.#name = secureHex(8);
    return {
      ...connection,
      onToolsChanged: (listener) => {
        this.#expire = listener;
        connection.onToolsChanged(() => {
          this.hasChanged = true;
          listener();
        });
      },
      listTools: () =>
        connection.listTools().catch((error: unknown) => {
          this.#cause = toCarrierError((error instanceof Error && error.cause) || error);
          throw error;
        }),
      callTool: async (tool, args, options) => {
        const reply = await connection.callTool(tool, args, options);
        if (reply.type === 'reply') return reply;
        if (tool === MANIFEST_TOOL) this.#cause = reply;
        // A server that has been away, or that no longer knows a tool, may be another one.
        if (isRefusedCall(reply.code) || reply.reason === 'connection') this.hasChanged = true;
        return reply;
      },
    };
  }

  /** Discovers the server again. It says why, if that fails. */
  async relearn(): Promise<NoResult | undefined> {
    const session = this.#session;
    const host = await session.host();
    if (!host) return undefined;
    this.#cause = undefined;
    this.#expire?.();
    const found = await host.kindOf(MANIFEST_TOOL);
    if (typeof found === 'object') return this.#explain(found);
    batch(() => {
      session.manifest.value = host.manifest;
      if (this.hasChanged) session.history.forgetKeys();
      if (this.hasChanged || this.#connection?.hasSession?.() === false) this.changes.value++;
    });
    this.hasChanged = false;
    await session.readCatalog();
    return undefined;
  }

  /** Brings the screen up to date, if a call by hand has shown that the server has changed. */
  async catchUp(): Promise<void> {
    const { validation, opened } = this.#session;
    if (this.hasChanged && !(await this.relearn())) await validation.check(opened.peek().work.text);
  }

  #explain(failure: CarrierError): NoResult {
    return new NoResult({ ...this.#cause, ...failure });
  }
}
