import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { assertBinding, BINDINGS, builtInTargets, endpointTarget } from '../conformance/index.ts';
import type { Binding, Targets } from '../conformance/index.ts';
import { isObject } from '../protocol/json.ts';
import { closestNames, didYouMean, quote, quoteAll } from '../protocol/suggest.ts';
import { messageOf } from '../protocol/wording.ts';
import { UsageError } from './exit.ts';
import { httpUrl, readHeader } from './options.ts';

/** The flags that say what to test. */
export interface TargetOptions {
  endpoint?: string;
  header?: string[];
  stateless?: true;
  binding?: string;
  timeout: number;
}

async function loadBinding(nameOrFile: string): Promise<Binding> {
  const named = new Map(Object.entries(BINDINGS));
  const known = named.get(nameOrFile);
  if (known) return known;
  if (!existsSync(nameOrFile)) {
    const repair =
      didYouMean(closestNames(nameOrFile, named.keys())) ?? `Give an .mjs file, or one of ${quoteAll(named.keys())}.`;
    throw new UsageError(`No binding or file ${JSON.stringify(nameOrFile)}. ${repair}`);
  }
  try {
    const loaded: unknown = await import(pathToFileURL(nameOrFile).href);
    const binding = isObject(loaded) ? loaded.default : undefined;
    assertBinding(binding);
    return binding;
  } catch (error) {
    const help = '"pilotage conformance --template" prints one that works.';
    throw new UsageError(`Cannot use the binding ${nameOrFile}.\n${messageOf(error)}\n${help}`);
  }
}

/** Decides what the flags ask to have tested. */
export async function chooseTargets({
  endpoint,
  header = [],
  stateless,
  binding: named,
  timeout,
}: TargetOptions): Promise<Targets> {
  const binding = named === undefined ? undefined : await loadBinding(named);
  if (endpoint !== undefined) {
    const headers = Object.fromEntries(header.map(readHeader));
    const options = {
      binding: binding ?? BINDINGS.harborview,
      headers,
      timeoutMs: timeout * 1000,
      era: stateless && ('stateless' as const),
    };
    return { servers: [endpointTarget(httpUrl('--endpoint', endpoint), options)] };
  }
  if (header.length > 0) throw new UsageError('--header is sent to an endpoint. Add --endpoint URL.');
  if (stateless) throw new UsageError('--stateless is spoken to an endpoint. Add --endpoint URL.');
  const builtIn = builtInTargets();
  if (!binding) return builtIn;
  const server = builtIn.servers.find((target) => target.binding?.language === binding.language);
  if (!server)
    throw new UsageError(`No built-in server has the Language ${quote(binding.language)}. Add --endpoint URL.`);
  return { servers: [{ ...server, binding }] };
}
