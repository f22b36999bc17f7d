import { isArray, isObject, isOneOf, type JsonObject } from '../../protocol/json.ts';
import { paramsOf, statelessRevision } from '../revisions.ts';

/** The member of `params` that `Mcp-Name` repeats, by method. */
const NAMED_BY = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
]);

/** Derives the HTTP headers in which the stateless revision repeats parts of a message. */
export class StatelessHeaders {
  readonly #inputSchemas = new Map<unknown, unknown>();
  #revision: string | undefined;

  /** Notes a page of `tools/list`, whose schemas may ask for arguments to be repeated. */
  learn(tools: unknown): void {
    for (const tool of isArray(tools) ? tools : []) {
      if (isObject(tool)) this.#inputSchemas.set(tool.name, tool.inputSchema);
    }
  }

  /** Gives the headers of a text, or none in a Session. A broken text belongs to the era of the one before it. */
  of(text: string, message: JsonObject | undefined): Record<string, string> | undefined {
    this.#revision = statelessRevision(message) ?? (message?.method === 'initialize' ? undefined : this.#revision);
    if (this.#revision === undefined) return undefined;
    const method = String(message?.method ?? /"method"\s*:\s*"([^"]*)"/.exec(text)?.[1] ?? 'tools/call');
    const params = paramsOf(message);
    const name = params[NAMED_BY.get(method) ?? ''];
    const schema = method === 'tools/call' ? this.#inputSchemas.get(name) : undefined;
    return {
      'mcp-protocol-version': this.#revision,
      'mcp-method': headerValue(method),
      ...(typeof name === 'string' && { 'mcp-name': headerValue(name) }),
      ...Object.fromEntries(argumentHeaders(schema, params.arguments)),
    };
  }
}

const isHeaderName = (name: unknown): name is string => typeof name === 'string' && /^[\w!#$%&'*+.^`|~-]+$/.test(name);

/** Tells whether each `x-mcp-header` has a name of its own, on a string, integer or boolean reached through `properties`. */
export function hasValidHeaders(inputSchema: unknown): boolean {
  const names = new Set<string>();
  function isValid(schema: unknown, isProperty: boolean, leadsToProperties: boolean): boolean {
    if (!isObject(schema)) return !isArray(schema) || schema.every((item) => isValid(item, false, false));
    const { 'x-mcp-header': name, properties, type, ...rest } = schema;
    if (name !== undefined) {
      if (!isProperty || !isHeaderName(name) || names.has(name.toLowerCase())) return false;
      if (!isOneOf(['string', 'integer', 'boolean'], type)) return false;
      names.add(name.toLowerCase());
    }
    const members = Object.values(isObject(properties) ? properties : {});
    return (
      members.every((member) => isValid(member, leadsToProperties, leadsToProperties)) &&
      isValid(Object.values(rest), false, false)
    );
  }
  return isValid(inputSchema, false, true);
}

/** Lists the arguments that a schema marks with `x-mcp-header`. */
function argumentHeaders(schema: unknown, value: unknown): [string, string][] {
  if (!isObject(schema) || value === undefined || value === null) return [];
  const { 'x-mcp-header': name, properties } = schema;
  if (typeof value !== 'object') {
    return isHeaderName(name) ? [[`mcp-param-${name}`, headerValue(String(value))]] : [];
  }
  if (!isObject(properties) || !isObject(value)) return [];
  return Object.entries(properties).flatMap(([member, inner]) => argumentHeaders(inner, value[member]));
}

/** Plain ASCII travels as it is, and anything else in Base64. */
function headerValue(text: string): string {
  if (/^[ -~]+$/.test(text) && text === text.trim() && !text.startsWith('=?base64?')) return text;
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return `=?base64?${btoa(bytes.join(''))}?=`;
}
