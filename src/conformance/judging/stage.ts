import type { ApprovalRequest, LanguageClient, RunOptions } from '../../host/index.ts';
import { portPair, type Carrier } from '../../mcp/index.ts';
import { isObject, type JsonObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { parseMessage, type LoggedExchange } from '../rules/log.ts';
import type { Check } from '../rules/method.ts';
import type { RuleVerdict } from '../rules/verdict.ts';
import { skipUnless } from '../skip.ts';
import type { HostTarget } from '../targets.ts';
import { attempt } from '../tester.ts';
import { verdictOf, type Observation } from './probe.ts';
import { operationOf, scriptedServer, type ScriptedOperation, type Script } from './scripted-server.ts';

/** A check that connects a Host to scripted servers, and plays the Model. */
export interface ClientProbe extends Check {
  run(stage: Stage): Promise<Observation>;
}

/** An exchange as a scripted server saw it. */
export interface Heard extends LoggedExchange {
  readonly request: JsonObject;
  readonly response: JsonObject;
}

/** Something that a Host said off the wire, and the place in it that a probe looked at. */
export interface HostOutput {
  readonly to: 'Model' | 'approver';
  readonly value: unknown;
  readonly pointer: string;
}

/** What a fault puts between a Host and the servers. */
export interface Interference {
  carrier?(carrier: Carrier): Carrier;
  readonly dropsNotifications?: boolean;
}

/** Turns a throw into a value, because throwing is one way to mistake an answer for a failure. */
export function settled(call: () => unknown): Promise<unknown> {
  return Promise.resolve()
    .then(call)
    .catch((error: unknown) => ({ thrown: String(error) }));
}

/** A Host, connected to one scripted server. */
export class Scene {
  /** Absent if the Host would not use the server. */
  host: Awaited<ReturnType<HostTarget['connect']>> | undefined;
  /** What the Host asked its approver. */
  readonly asked: ApprovalRequest[] = [];
  readonly heard: Heard[] = [];
  /** Sends a notification, and waits until the Host has had it. */
  notify: (method: string) => Promise<LoggedExchange> = () => Promise.reject(new Error('The scene has no port.'));

  get language(): LanguageClient {
    if (!this.host) throw new Error('The Host would not connect to the scripted server.');
    return this.host.language();
  }

  /** Asks for a Run, as a Model would. It gives the Host's report, or what the Host threw. */
  run(options: RunOptions = { program: 'do it' }): Promise<unknown> {
    return settled(() => this.language.run(options));
  }

  calls(operation: ScriptedOperation): Heard[] {
    return this.heard.filter(({ request }) => operationOf(request) === operation);
  }

  /** The latest call of an operation. Without one, the probe has nothing to judge. */
  last(operation: ScriptedOperation): { exchange: Heard; args: JsonObject } {
    const exchange = this.calls(operation).at(-1);
    skipUnless(exchange, `The Host sent no ${operation} request.`);
    const args = valueAt(exchange.request, '/params/arguments');
    return { exchange, args: isObject(args) ? args : {} };
  }
}

/** Where one probe connects its Host to as many scripted servers as it needs. All of them write to one log. */
export class Stage {
  readonly log: LoggedExchange[] = [];
  readonly told: HostOutput[] = [];
  readonly #target: HostTarget;
  readonly #interference: Interference;
  readonly #scenes: Scene[] = [];

  constructor(target: HostTarget, interference: Interference = {}) {
    this.#target = target;
    this.#interference = interference;
  }

  /** Starts a server and connects a new Host to it. The approver always answers `approves`. */
  async open(script: Script = {}, { approves = false } = {}): Promise<Scene> {
    const scene = new Scene();
    const session = this.#scenes.push(scene);
    const [port, own] = portPair();
    const answer = scriptedServer(script);
    const server: Carrier = {
      exchange: async (text) => {
        const request = parseMessage(text);
        if (typeof request === 'string') throw new Error('The Host sent what is not a JSON object.');
        const exchange = { request, response: answer(request), session };
        scene.heard.push(exchange);
        this.log.push(exchange);
        return exchange.response;
      },
      notify: async () => undefined,
      close: async () => undefined,
    };
    const carrier = this.#interference.carrier?.(server) ?? server;
    let onAnswer = (): void => undefined;
    own.listen((text) => {
      const message = parseMessage(text);
      if (typeof message === 'string' || message.id === undefined) return;
      if (message.method === undefined) onAnswer();
      else void carrier.exchange(text).then((response) => own.send(JSON.stringify(response)));
    });
    scene.notify = async (method) => {
      const exchange = { response: { jsonrpc: '2.0', method }, session };
      this.log.push(exchange);
      if (!this.#interference.dropsNotifications) own.send(JSON.stringify(exchange.response));
      // Messages arrive in order, so the answer to a ping shows that the notification has.
      await new Promise<void>((resolve) => {
        onAnswer = resolve;
        own.send(JSON.stringify({ jsonrpc: '2.0', id: 'after', method: 'ping' }));
      });
      return exchange;
    };
    scene.host = await this.#target
      .connect(port, (request) => {
        scene.asked.push(request);
        return approves;
      })
      .catch(() => undefined);
    return scene;
  }

  async close(): Promise<void> {
    await Promise.all(this.#scenes.map(({ host }) => host?.close()));
  }
}

/** Tries a probe on a Host. The marks of the verdict point into the log. */
export async function runClientProbe(
  probe: ClientProbe,
  host: HostTarget,
  interference?: Interference,
): Promise<{ log: readonly LoggedExchange[]; told: readonly HostOutput[]; verdict: RuleVerdict }> {
  const stage = new Stage(host, interference);
  const tried = await attempt(host.name, () => probe.run(stage).finally(() => stage.close()));
  return { log: stage.log, told: stage.told, verdict: verdictOf(tried, (exchange) => stage.log.indexOf(exchange)) };
}
