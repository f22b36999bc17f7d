import { CATALOG_TOOL, GUIDE_TOOL } from '../protocol/constants.ts';
import { isObject } from '../protocol/json.ts';
import { manifestBreaches, type ManifestBreach } from '../protocol/manifest-rules.ts';
import { valueAt } from '../protocol/pointer.ts';
import { shapeFaults } from '../protocol/schema.ts';
import { quote } from '../protocol/suggest.ts';
import { isManifest } from './answers.ts';
import type { Discovery, ListedTool, Reply } from './connection.ts';
import { isUsableVersion, programArgument } from './discovery.ts';

/** Why an MCP server cannot be used as a Pilotage server. */
export type ServerFault =
  | { readonly reason: 'not-pilotage'; readonly tools: readonly string[] }
  | { readonly reason: 'newer-major'; readonly version: string }
  | { readonly reason: 'invalid-manifest'; readonly faults: readonly ManifestBreach[] };

const MOST_FAULTS = 20;

/** The places where a later minor version may put a value that this one does not know (unknown-value-fallback). */
const OPEN_TO_NEW_VALUES =
  /\/(locator|execution|trace|retention|trace_subprogram|promotion_authority|capabilities\/.*)$/;

/** Judges a Server more strictly than `discover`, and says by which rules: for someone who is building one. */
export function examine(tools: readonly ListedTool[], reply: Reply | undefined): Discovery | ServerFault {
  if (reply?.type !== 'reply') return { reason: 'not-pilotage', tools: tools.map(({ name }) => name) };
  const invalid = (faults: ManifestBreach[]): ServerFault => ({
    reason: 'invalid-manifest',
    faults: faults.slice(0, MOST_FAULTS),
  });
  const manifest = reply.structuredContent;
  if (reply.isError || !isObject(manifest)) {
    return invalid([{ rule: 'manifest-tool', message: 'The manifest tool gave no manifest in structuredContent.' }]);
  }
  const { pilotage: version } = manifest;
  if (typeof version === 'string' && /^\d/.test(version) && !isUsableVersion(version)) {
    return { reason: 'newer-major', version };
  }
  const misshapen = shapeFaults('Manifest', manifest)
    .filter(({ path }) => !OPEN_TO_NEW_VALUES.test(path) || valueAt(manifest, path) === undefined)
    .map(({ path, message }) => ({
      rule: path.startsWith('/languages/') ? 'language-entry-fields' : 'manifest-fields',
      message: path ? `${path}: ${message}` : message,
    }));
  if (!isManifest(manifest)) return invalid(misshapen);
  const discovery = { manifest, tools };
  // A rule's own account of a fault is more use than the schema's, so it comes first.
  const faults = [...manifestBreaches(manifest), ...misshapen];
  if (faults.length === 0) faults.push(...toolBreaches(discovery));
  return faults.length > 0 ? invalid(faults) : discovery;
}

function toolBreaches({ manifest, tools }: Discovery): ManifestBreach[] {
  return manifest.languages.flatMap(({ name, loop, catalog }) => {
    const needed: [tool: string | undefined, rule: string, takesProgram?: true][] = [
      [GUIDE_TOOL, 'guide-tool'],
      [catalog && CATALOG_TOOL, 'catalog-tool'],
      [loop.validate, 'loop-tools-exist', true],
      [loop.execute, 'loop-tools-exist', true],
      [loop.trace, 'loop-tools-exist'],
    ];
    return needed.flatMap(([wanted, rule, takesProgram]) => {
      if (!wanted) return [];
      const tool = tools.find((it) => it.name === wanted);
      if (!tool) return { rule, message: `${name} needs the tool ${quote(wanted)}, which is missing from tools/list.` };
      if (!takesProgram || programArgument(tool, name) !== undefined) return [];
      return {
        rule: 'program-declaration',
        message: `${quote(wanted)} does not declare which argument takes the ${name} program.`,
      };
    });
  });
}
