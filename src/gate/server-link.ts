import type { Discovery } from '../host/connection.ts';
import { programArguments } from '../host/discovery.ts';
import type { Carrier } from '../mcp/client/carrier.ts';
import type { JsonObject } from '../protocol/json.ts';
import { messageOf } from '../protocol/wording.ts';
import type { GateStatus } from './calls.ts';
import type { Pages } from './pages.ts';
import { PassThrough } from './pass-through.ts';
import { openUpstream, type Upstream } from './upstream.ts';

export interface LinkOptions {
  readonly carrier: Carrier;
  readonly pages: Pages;
  /** Names the server, with nothing in it that could be a secret. */
  readonly server: string;
  /** Names the tool that reads all of a server's state, if the playground can draw that. */
  stateToolOf(server: Discovery): string | undefined;
  /** Hears what has gone wrong with the server. */
  onTrouble(message: string): void;
}

const RESTARTED =
  'A note from the gate: the server has restarted or has ended its Session, so what it held in memory is gone. The gate has not sent any request again.';

/** The gate's one link to its server, through failures and restarts. It keeps the page told of how that stands. */
export class ServerLink {
  readonly passThrough: PassThrough;
  readonly #options: LinkOptions;
  #upstream: Promise<Upstream> | undefined;
  #status: GateStatus;
  /** The Session of the server in which the agent last got an answer. */
  #session = 0;
  #hasEnded = false;

  constructor(options: LinkOptions) {
    this.#options = options;
    this.passThrough = new PassThrough(options.carrier);
    this.#status = { server: options.server };
    this.#show({});
  }

  /** Connects, if that is still to do. All connections of the agent's host share one Host, and so one memory of keys. */
  connect(capabilities: JsonObject): Promise<Upstream> {
    return (this.#upstream ??= openUpstream(this.#options.carrier, capabilities).then(
      (upstream) => {
        this.#hasEnded = false;
        this.#takeUp(upstream);
        void this.readWorld(upstream).then((world) => this.#show({ world }));
        return upstream;
      },
      (error: unknown) => {
        this.#upstream = undefined;
        throw new Error(`${this.#options.server} cannot be used. ${messageOf(error)}`);
      },
    ));
  }

  /** Hears that the server's process has ended. */
  onEnd(why: string): void {
    this.#hasEnded = true;
    this.complain(`The server has stopped, and the gate will start it again for the next call. ${why}`);
  }

  complain(trouble: string): void {
    if (trouble !== this.#status.trouble) this.#options.onTrouble(trouble);
    this.#show({ trouble });
  }

  /** Hears that a call has been answered. It says, once, if the server is not the one that gave the earlier answers. */
  newsAfterCall(upstream: Upstream, isError: boolean): string | undefined {
    const session = upstream.connection.session();
    if (upstream.era === 'session' ? session === this.#session : !this.#hasEnded) {
      if (!isError && ![undefined, RESTARTED].includes(this.#status.trouble)) this.#show({ trouble: undefined });
      return undefined;
    }
    [this.#session, this.#hasEnded] = [session, false];
    this.complain(RESTARTED);
    this.#takeUp(upstream, RESTARTED);
    return RESTARTED;
  }

  /** Tells the page what the Host knows of the server's Languages, if that has changed. */
  showTools({ host }: Upstream): void {
    const { manifest } = host;
    if (manifest !== this.#status.manifest) this.#show({ manifest, programArguments: programArguments(host) });
  }

  async readWorld({ host, connection }: Upstream): Promise<unknown> {
    const tool = this.#options.stateToolOf(host);
    if (tool === undefined) return undefined;
    const reply = await connection.callTool(tool, {}, { session: connection.session() });
    return reply.type === 'reply' && !reply.isError ? reply.structuredContent : undefined;
  }

  /** Starts on a server that is new. A host that was told of trouble may have given up on its tools. */
  #takeUp(upstream: Upstream, trouble?: string): void {
    if (this.#status.trouble) this.passThrough.notify({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' });
    this.passThrough.follow(upstream);
    this.#show({ trouble });
    this.showTools(upstream);
  }

  #show(news: Partial<GateStatus>): void {
    this.#status = { ...this.#status, ...news };
    this.#options.pages.showStatus(this.#status);
  }
}
