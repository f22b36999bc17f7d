import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { assertBinding, bindingFromJson, BINDINGS, type Binding } from '../conformance/index.ts';
import { isObject } from '../protocol/json.ts';
import { closestNames, didYouMean, quoteAll } from '../protocol/suggest.ts';
import { messageOf } from '../protocol/wording.ts';
import { readJson } from '../text/reader.ts';
import { positionAt } from '../text/text.ts';
import { UsageError } from './exit.ts';
import { readTextFile } from './files.ts';

async function importBinding(file: string): Promise<Binding> {
  const loaded: unknown = await import(pathToFileURL(file).href);
  const binding = isObject(loaded) ? loaded.default : undefined;
  assertBinding(binding);
  return binding;
}

async function readBinding(file: string): Promise<Binding> {
  const text = await readTextFile(file);
  const read = readJson(text);
  if (read.ok) return bindingFromJson(read.value, process.env);
  const lines = read.problems.map(({ range, message, hint = '' }) =>
    `Line ${positionAt(text, range.start).line}: ${message} ${hint}`.trimEnd(),
  );
  throw new Error(lines.join('\n'));
}

/** Loads what `--binding` names: a binding of this package, a JavaScript module, or else a JSON file. */
export async function loadBinding(nameOrFile: string): Promise<Binding> {
  const named = new Map(Object.entries(BINDINGS));
  const known = named.get(nameOrFile);
  if (known) return known;
  if (!existsSync(nameOrFile)) {
    const repair =
      didYouMean(closestNames(nameOrFile, named.keys())) ??
      `A binding supplies the test programs for a server’s Language. Give a .json or .mjs file, or one of ${quoteAll(named.keys())}.`;
    throw new UsageError(`No binding or file ${JSON.stringify(nameOrFile)}. ${repair}`);
  }
  const isModule = /\.[cm]?[jt]s$/i.test(nameOrFile);
  try {
    return await (isModule ? importBinding(nameOrFile) : readBinding(nameOrFile));
  } catch (error) {
    const help = `"pilotage conformance --template${isModule ? '' : ' json'}" prints a working binding that you can copy.`;
    throw new UsageError(`Cannot use the binding ${nameOrFile}.\n${messageOf(error)}\n${help}`);
  }
}
