import { effectiveCapabilities } from '../protocol/capabilities.ts';
import { EXTENSION_KEY, MANIFEST_TOOL, PILOTAGE_VERSION } from '../protocol/constants.ts';
import { isArray, isObject, isOneOf } from '../protocol/json.ts';
import type { CapabilityDeclaration, LanguageEntry, Manifest } from '../protocol/wire.ts';
import { isManifest, readReply } from './answers.ts';
import type { Connection, Discovery, ListedTool } from './connection.ts';

/** Thrown when a Server does not speak a Pilotage that this Host can use. */
export class DiscoveryError extends Error {
  override name = 'DiscoveryError';
}

/** higher-major-refused */
export function isUsableVersion(version: string): boolean {
  return parseInt(version) <= parseInt(PILOTAGE_VERSION);
}

/** Asks the manifest tool: its answer suffices, and wins over an inline one (manifest-tool-suffices, III 3.3). */
export async function discover(connection: Connection): Promise<Discovery> {
  const [tools, reply] = await Promise.all([connection.listTools(), connection.callTool(MANIFEST_TOOL, {})]);
  const answer = readReply(reply, isManifest);
  if (answer.type !== 'result') {
    throw new DiscoveryError(`This is not a Pilotage server: ${MANIFEST_TOOL} gave no manifest. ${answer.message}`);
  }
  const manifest = answer.value;
  if (manifest.languages.length === 0) throw new DiscoveryError('This is not a Pilotage server: it has no Language.');
  if (!isUsableVersion(manifest.pilotage)) {
    throw new DiscoveryError(
      `The server speaks Pilotage ${manifest.pilotage}, but this Host speaks Pilotage ${PILOTAGE_VERSION}. Use a Host that supports the server’s version.`,
    );
  }
  return { manifest, tools };
}

/** Gives the effective map, less what depends on a value that this Host does not know (unknown-value-fallback). */
export function usableCapabilities(manifest: Manifest, entry: LanguageEntry): CapabilityDeclaration {
  const { locator, execution, trace, retention } = entry;
  const validates = isOneOf(['json-pointer', 'text-range'], locator);
  const executes =
    validates &&
    isOneOf(['immediate', 'deploy', 'both'], execution) &&
    isOneOf(['summary', 'full'], trace) &&
    /^(none$|session$|P[\dT])/.test(String(retention));
  return {
    ...effectiveCapabilities(manifest, entry),
    ...(!validates && { validate: false, plan: false }),
    ...(!executes && { execute: false, trace_fetch: false }),
  };
}

/** Reads where a tool takes the programs of a Language (declaration-full-key-only, no-guessed-arguments). */
export function programArgument(tool: ListedTool | undefined, language: string): string | undefined {
  const declaration = tool?._meta?.[EXTENSION_KEY];
  if (!isObject(declaration)) return undefined;
  const pairs = isArray(declaration.languages) ? declaration.languages : [declaration];
  const argument = pairs.filter(isObject).find((pair) => pair.language === language)?.argument;
  return typeof argument === 'string' ? argument : undefined;
}

/** Lists the argument that takes a program, by tool and then by Language. */
export function programArguments({ manifest, tools }: Discovery): Record<string, Record<string, string>> {
  const ofTool = (tool: ListedTool): [string, string][] =>
    manifest.languages.flatMap(({ name }): [string, string][] => {
      const argument = programArgument(tool, name);
      return argument === undefined ? [] : [[name, argument]];
    });
  return Object.fromEntries(tools.map((tool) => [tool.name, Object.fromEntries(ofTool(tool))]));
}
