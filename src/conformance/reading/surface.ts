import { declares, type Feature } from '../../protocol/capabilities.ts';
import { CLOSED_SETS_TOPIC, EXTENSION_KEY, GUIDE_TOOL, MANIFEST_TOOL } from '../../protocol/constants.ts';
import { isArray, isObject } from '../../protocol/json.ts';
import type { LoggedValue } from './field.ts';
import { groupBy, nearestOf, type LoggedMessage, type LoggedSession } from './messages.ts';
import { mentions } from './words.ts';

export const STAGES = ['validate', 'execute', 'trace'] as const;
export type LoopStage = (typeof STAGES)[number];

/** A whole `tools/list`, over all of its pages. */
export interface ToolList {
  readonly from: LoggedMessage;
  /** The array of the last page. */
  readonly field: LoggedValue;
  readonly tools: ReadonlyMap<string | undefined, LoggedValue>;
}

/** The body of a closed-sets guide. */
export interface ListedSets {
  readonly from: LoggedMessage;
  readonly body: LoggedValue;
  /** Tells whether the guide has a name as a whole word. */
  lists(name: string): boolean;
}

/** One Language of one manifest, with what else the log tells about it. */
export interface LoggedLanguage {
  readonly name: string;
  readonly entry: LoggedValue;
  readonly manifest: LoggedValue;
  readonly from: LoggedMessage;
  readonly toolList?: ToolList;
  readonly closedSets?: ListedSets;
  has(feature: Feature): boolean;
  /** Where a capability is declared, or would be. */
  capability(feature: Feature): LoggedValue;
  /** Its loop tool, as `tools/list` gives it. */
  tool(stage: LoopStage): LoggedValue | undefined;
  /** What its loop tool calls the program argument. */
  argument(stage: LoopStage): string | undefined;
}

/** One manifest, by whichever path it came. */
export interface Surface {
  readonly from: LoggedMessage;
  readonly manifest: LoggedValue;
  readonly languages: readonly LoggedLanguage[];
  readonly toolList?: ToolList;
}

/** Lists the `{argument, language}` pairs of the program declaration of a tool (III 5). */
export function declarationsOf(tool: LoggedValue): LoggedValue[] {
  const declaration = tool.at('_meta', EXTENSION_KEY);
  if (declaration.at('languages').exists) return declaration.at('languages').items;
  return declaration.exists ? [declaration] : [];
}

/** Joins the pages of each tool list. A Server may hide its tools from a Client that did not declare Pilotage. */
export function readToolLists(messages: readonly LoggedMessage[]): ToolList[] {
  const walks = new Map<LoggedSession, { tools: Map<string | undefined, LoggedValue>; cursor: unknown }>();
  return messages.flatMap((from) => {
    const field = from.result.at('tools');
    if (from.method !== 'tools/list' || !isArray(field.value)) return [];
    const cursor = from.request.at('params', 'cursor').value;
    const walk =
      cursor === undefined ? { tools: new Map<string | undefined, LoggedValue>(), cursor } : walks.get(from.session);
    if (!walk || walk.cursor !== cursor) return [];
    const { tools } = walk;
    for (const tool of field.items) tools.set(tool.at('name').text, tool);
    const next = { tools, cursor: from.result.at('nextCursor').value };
    if (next.cursor) walks.set(from.session, next);
    else walks.delete(from.session);
    const mayBeHidden = from.session.declares !== true && !tools.has(MANIFEST_TOOL);
    return next.cursor || mayBeHidden ? [] : [{ from, field, tools }];
  });
}

function readClosedSets(from: LoggedMessage): ListedSets[] {
  const guide = from.body.at('guide');
  const text = guide.at('body').text;
  const isWanted = from.tool === GUIDE_TOOL && !from.args.at('topic').exists;
  if (!isWanted || text === undefined || !guide.at('topics').includes(CLOSED_SETS_TOPIC)) return [];
  return [{ from, body: guide.at('body'), lists: (name) => mentions(text, name) }];
}

function manifestIn({ tool, method, channel, body, result }: LoggedMessage): LoggedValue | undefined {
  if (tool === MANIFEST_TOOL) return channel === 'answer' ? body : undefined;
  const inline = result.at('_meta', EXTENSION_KEY, 'manifest');
  return (method === 'initialize' || method === 'server/discover') && isObject(inline.value) ? inline : undefined;
}

/** Finds every manifest, and joins each of its Languages to its tools and its closed-sets guide. */
export function readSurfaces(messages: readonly LoggedMessage[], toolLists: readonly ToolList[]): Surface[] {
  const toolListNear = nearestOf(toolLists);
  const guides = groupBy(messages.flatMap(readClosedSets), ({ from }) => from.args.at('language').value);
  const closedSetsNear = new Map(Array.from(guides, ([language, own]) => [language, nearestOf(own)]));

  return messages.flatMap((from) => {
    const manifest = manifestIn(from);
    if (!manifest) return [];
    const toolList = toolListNear(from);
    const languages = manifest.at('languages').items.map((entry): LoggedLanguage => {
      const name = entry.at('name').text ?? '';
      const capability = (feature: Feature): LoggedValue => {
        const [parent = ''] = feature.split('.');
        const [own, shared] = [entry.at('capabilities', parent), manifest.at('capabilities', parent)];
        return own.exists || !shared.exists ? own : shared;
      };
      const tool = (stage: LoopStage): LoggedValue | undefined =>
        toolList?.tools.get(entry.at('loop', stage).text ?? '');
      return {
        name,
        entry,
        manifest,
        from,
        toolList,
        closedSets: closedSetsNear.get(name)?.(from),
        capability,
        has: (feature) => declares({ [feature.split('.')[0] ?? '']: capability(feature).value }, feature),
        tool,
        argument(stage) {
          const listed = tool(stage);
          return (
            listed &&
            declarationsOf(listed)
              .find((it) => it.at('language').value === name)
              ?.at('argument').text
          );
        },
      };
    });
    return [{ from, manifest, languages, toolList }];
  });
}
