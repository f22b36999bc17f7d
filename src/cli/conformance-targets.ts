import { BINDINGS, builtInTargets, endpointTarget, type Binding, type Targets } from '../conformance/index.ts';
import { quote } from '../protocol/suggest.ts';
import { loadBinding } from './binding-file.ts';
import { commandTarget } from './command-target.ts';
import { UsageError } from './exit.ts';
import { httpUrl, readHeader } from './options.ts';
import { readServer } from './server-argument.ts';

const FORMS = 'as --endpoint URL or as -- COMMAND';

/** The flags that say what to test. */
export interface TargetOptions {
  endpoint?: string;
  header?: string[];
  otherEnv?: string[];
  otherArg?: string[];
  stateless?: true;
  binding?: string;
  timeout: number;
}

/** No message repeats the text, because it may hold a secret. */
function readVariable(text: string, index: number): [name: string, value: string] {
  const [, name, value] = /^([^=\s]+)=(.*)$/s.exec(text) ?? [];
  if (name !== undefined && value !== undefined) return [name, value];
  throw new UsageError(`--other-env number ${index + 1} is not an environment variable. Write NAME=VALUE.`);
}

function otherProcess({ otherEnv, otherArg }: TargetOptions, binding: Binding): Binding['otherProcess'] {
  const given = binding.otherProcess;
  if (!otherEnv && !otherArg) return given;
  return {
    args: otherArg ?? given?.args,
    env: { ...given?.env, ...Object.fromEntries(otherEnv?.map(readVariable) ?? []) },
  };
}

/** Decides what the flags, and the words of a command after them, ask to have tested. */
export async function chooseTargets(options: TargetOptions, words: string[] = []): Promise<Targets> {
  const { endpoint, header = [], stateless, timeout } = options;
  const given = options.binding === undefined ? undefined : await loadBinding(options.binding);
  const common = {
    binding: given ?? BINDINGS.harborview,
    timeoutMs: timeout * 1000,
    era: stateless && ('stateless' as const),
  };
  if (words.length > 0) {
    if (endpoint !== undefined || !process.argv.includes('--')) throw new UsageError(`Name one server, ${FORMS}.`);
    const server = readServer('conformance', words, header, FORMS);
    if (!('command' in server))
      throw new UsageError('"--" must be followed by a command, not a URL. To test a URL, use --endpoint URL.');
    return { servers: [commandTarget({ ...server, ...common, other: otherProcess(options, common.binding) })] };
  }
  if (options.otherEnv || options.otherArg)
    throw new UsageError('--other-env and --other-arg are for a server on stdio. Add -- COMMAND.');
  if (endpoint !== undefined) {
    const headers = Object.fromEntries(header.map(readHeader));
    return { servers: [endpointTarget(httpUrl('--endpoint', endpoint), { ...common, headers })] };
  }
  if (header.length > 0) throw new UsageError('--header applies only to an HTTP endpoint. Add --endpoint URL.');
  if (stateless) throw new UsageError('--stateless applies only to an HTTP endpoint. Add --endpoint URL.');
  if (process.argv.at(-1) === '--')
    throw new UsageError('No command follows "--". Add the command that starts the server.');
  const builtIn = builtInTargets();
  if (!given) return builtIn;
  const server = builtIn.servers.find((target) => target.binding?.language === given.language);
  if (!server)
    throw new UsageError(`No built-in server has the Language ${quote(given.language)}. Add --endpoint URL.`);
  return { servers: [{ ...server, binding: given }] };
}
