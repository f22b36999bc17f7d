import { portCarrier, RawClient, type TextPort } from '../../mcp/index.ts';
import {
  CATALOG_TOOL,
  ERROR_KINDS,
  EXTENSION_KEY,
  MANIFEST_TOOL,
  MODES,
  RESERVED_STATUSES,
} from '../../protocol/constants.ts';
import { isArray, isObject, isOneOf, type JsonObject } from '../../protocol/json.ts';
import { valueAt } from '../../protocol/pointer.ts';
import { requestError } from '../../protocol/results.ts';
import type { HostTarget } from '../targets.ts';

export const objectAt = (value: unknown, pointer: string): JsonObject => {
  const found = valueAt(value, pointer);
  return isObject(found) ? found : {};
};

export const listAt = (value: unknown, pointer: string): readonly unknown[] => {
  const found = valueAt(value, pointer);
  return isArray(found) ? found : [];
};

const refusal = (message: string): JsonObject => ({ ...requestError('invalid_request', message) });

/** A Host for one Language that keeps the rules, with each step in a method, so that a fault can replace just one. */
export class SmallHost {
  readonly client: RawClient;
  readonly approve: (shown: unknown) => boolean;
  /** Outlives a connection. Only a fault puts anything in it. */
  readonly memory: Map<unknown, JsonObject>;
  greeting: JsonObject = {};
  tools: readonly unknown[] = [];
  discovered: JsonObject = {};
  language: JsonObject = {};
  isStale = true;

  constructor(port: TextPort, approve: (shown: unknown) => boolean, memory: Map<unknown, JsonObject>) {
    this.client = new RawClient(portCarrier(port), { name: 'small-host' });
    this.client.carrier.onNotification?.(() => this.onNotification());
    this.approve = approve;
    this.memory = memory;
  }

  onNotification(): void {
    this.isStale = true;
  }

  async discover(): Promise<void> {
    this.isStale = false;
    this.tools = listAt(await this.client.request('tools/list'), '/response/result/tools');
    this.discovered = await this.manifest();
    this.language = parseInt(String(this.discovered.pilotage)) === 1 ? objectAt(this.discovered, '/languages/0') : {};
  }

  manifest(): Promise<JsonObject> {
    return this.call(MANIFEST_TOOL, {});
  }

  async dispatch(tool: string, args: JsonObject): Promise<JsonObject> {
    if (this.isStale || tool === MANIFEST_TOOL) await this.discover();
    if (!this.language.name) return refusal('This is not a Pilotage server.');
    if (tool === MANIFEST_TOOL) return this.discovered;
    return this.report(await (tool === this.loopTool('execute').name ? this.run(args) : this.call(tool, args)));
  }

  /** Gives what the Model is told of an answer. */
  report(answer: JsonObject): JsonObject {
    const [error, outcome] = [objectAt(answer, '/error'), objectAt(answer, '/outcome')];
    if (answer.error && !isOneOf(ERROR_KINDS, error.kind)) return { ...answer, error: { ...error, kind: 'internal' } };
    if (outcome.ok === false && !isOneOf(RESERVED_STATUSES, outcome.status))
      return { ...answer, outcome: { ...outcome, status: 'partial' } };
    return answer;
  }

  async call(tool: string, args: JsonObject): Promise<JsonObject> {
    const answer = this.read((await this.client.callTool(tool, args)).response);
    if (this.showsChange(answer)) this.isStale = true;
    return answer;
  }

  read(response: JsonObject): JsonObject {
    if (!response.error) return objectAt(response, '/result/structuredContent');
    return { ...requestError('internal', String(valueAt(response, '/error/message'))) };
  }

  showsChange(answer: JsonObject): boolean {
    return isOneOf(['unknown_baseline', 'not_found'], valueAt(answer, '/error/kind')) || this.hasDrifted(answer);
  }

  hasDrifted(answer: JsonObject): boolean {
    return valueAt(answer, '/outcome/status') === 'catalog_drift';
  }

  loopTool(stage: 'validate' | 'execute'): JsonObject {
    return this.tools.filter(isObject).find(({ name }) => name === valueAt(this.language, `/loop/${stage}`)) ?? {};
  }

  programArgument(stage: 'validate' | 'execute'): string {
    return String(this.declaration(stage).argument);
  }

  declaration(stage: 'validate' | 'execute'): JsonObject {
    return objectAt(objectAt(this.loopTool(stage), '/_meta')[EXTENSION_KEY], '');
  }

  /** Takes a request through the loop, and once more after drift. */
  async run(args: JsonObject, isRetry = false): Promise<JsonObject> {
    const declared = valueAt(this.language, '/capabilities/execute');
    if (!(declared === true || isObject(declared)) || !isOneOf([...MODES, 'both'], this.language.execution))
      return refusal('The Language does not declare execute.');
    const found = await this.assess(args);
    if (found.error || found.valid === false) return found;
    if ((await this.needsApproval(args, found)) && !this.approve(this.question(args, found)))
      return refusal('Approval was denied, so nothing was run.');
    const answer = await this.send(args, this.token(found));
    return this.hasDrifted(answer) && !isRetry ? this.run(args, true) : answer;
  }

  /** Gives the validation of an inline program, or the entry of a ref. */
  assess(args: JsonObject): Promise<JsonObject> {
    if (args.program_ref !== undefined) return this.entry(args.program_ref);
    const program = { [this.programArgument('validate')]: args[this.programArgument('execute')] };
    return this.call(String(this.loopTool('validate').name), program);
  }

  entry(id: unknown): Promise<JsonObject> {
    return this.call(CATALOG_TOOL, { language: this.language.name, verb: 'get', id });
  }

  async needsApproval(args: JsonObject, found: JsonObject): Promise<boolean> {
    if (args.program_ref !== undefined) return !this.knowsAuthority() || this.isRiskyEntry(found);
    if (valueAt(this.language, '/capabilities/plan')) return this.isRisky(objectAt(found, '/plan/max_risk_hints'));
    return this.hasRiskyReference(listAt(found, '/references'));
  }

  knowsAuthority(): boolean {
    return isOneOf([undefined, 'caller', 'promoter'], this.language.promotion_authority);
  }

  async hasRiskyReference(references: readonly unknown[]): Promise<boolean> {
    for (const id of references) if (this.isRiskyEntry(await this.entry(id))) return true;
    return references.length === 0;
  }

  isRiskyEntry(found: JsonObject): boolean {
    return this.isRisky(objectAt(found, '/entry/risk_hints'));
  }

  isRisky({ destructive, openWorld }: JsonObject): boolean {
    return destructive !== false || openWorld !== false;
  }

  question(args: JsonObject, { plan, entry }: JsonObject): JsonObject {
    const notice = 'The descriptions and risk labels are the server’s own claims, and nobody has verified them.';
    return { program: args[this.programArgument('execute')], plan, entry, notice };
  }

  token(found: JsonObject): unknown {
    return found.catalog_version;
  }

  send(args: JsonObject, token: unknown): Promise<JsonObject> {
    const sent = { ...args, ...(args.trace_level === 'none' && { trace_level: 'summary' }) };
    return this.call(String(this.loopTool('execute').name), { ...sent, expected_catalog_version: token });
  }

  close(): Promise<void> {
    return this.client.close();
  }
}

/** Makes a target of the small Host, or of one that is derived from it. */
export function smallHostTarget(Host = SmallHost): HostTarget {
  const memory = new Map<unknown, JsonObject>();
  return {
    name: 'a small Host',
    async connect(port, approve) {
      const host = new Host(port, approve, memory);
      host.greeting = objectAt(await host.client.open(), '/response/result');
      return host;
    },
  };
}
