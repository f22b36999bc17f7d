import { DEFAULT_SERVER, type Link, type ToolCall } from '../../text/share-link.ts';
import { blankWork, type Opened, type Work } from './work.ts';

/** The server of a link that gives an address and names none. */
export const ENDPOINT_SERVER = 'endpoint';

/** A link that is whole, and asks for something. */
export type WorkLink = Extract<Link, { server?: string }>;

/** The work that the servers bring with them. */
export interface Samples {
  startOf(server: string): Opened;
  findExample(name: string, server: string): Work | undefined;
}

/** The tool calls of a link. `token` is a placeholder for a catalog token that they give. */
export interface LinkCalls {
  readonly calls: readonly ToolCall[];
  readonly call?: ToolCall;
  readonly token?: string;
  /** The work that the link opened. */
  readonly work: Work;
}

export function serverOfLink({ server, endpoint }: WorkLink): string {
  return server ?? (endpoint === undefined ? DEFAULT_SERVER : ENDPOINT_SERVER);
}

/** Lays the settings of a link over the program that it names. It gives nothing for an example that is not there. */
export function workOfLink(link: WorkLink, samples: Samples): { opened: Opened; calls?: LinkCalls } | undefined {
  const base = baseOf(link, samples);
  if (!base) return undefined;
  const { endpoint, language, calls = [], call } = link;
  const { input = base.work.input, context = base.work.context, mode = base.work.mode } = link;
  const { expected_catalog_version: held, ...rest } = link.options ?? {};
  const token = calls.length > 0 && held?.startsWith('$') ? held : undefined;
  const options = { ...base.work.options, ...(token ? rest : link.options) };
  const work = { ...base.work, endpoint, language, input, context, mode, options };
  if (calls.length === 0 && !call) return { opened: { ...base, work } };
  // Run makes the link's call, so what an example says of Run would not hold.
  return { opened: { work, origin: call ? { kind: 'link' } : base.origin }, calls: { calls, call, token, work } };
}

function baseOf(link: WorkLink, samples: Samples): Opened | undefined {
  const server = serverOfLink(link);
  if (link.kind === 'flow') return { work: { ...blankWork(server), text: link.flow }, origin: { kind: 'link' } };
  if (link.kind === 'server') return samples.startOf(server);
  const work = samples.findExample(link.name, server);
  return work && { work, origin: { kind: 'example', name: link.name } };
}
