// The parts of the Harborview reference that come from the engine, as Markdown.
import { BOOT_CATALOG } from '../../engines/harborview/building/catalog.ts';
import { Building } from '../../engines/harborview/building/building.ts';
import { DEVICE_KINDS } from '../../engines/harborview/building/kinds.ts';
import * as grammar from '../../engines/harborview/grammar/index.ts';
import { GUIDES } from '../../engines/harborview/guides/index.ts';
import { code, codes, table } from '../../engines/harborview/guides/markdown.ts';
import { describeParameters, TABLES } from '../../engines/harborview/guides/tables.ts';
import { harborview } from '../../engines/harborview/index.ts';
import { inline } from '../../engines/harborview/language/wording.ts';
import { ANONYMOUS, type GuideSource, type OwnTool } from '../../server/index.ts';
import { repair } from '../spec/problems.ts';

const need = (required: boolean | undefined): string => (required ? 'yes' : 'no');

function members(list: readonly grammar.MemberRule[]): string {
  const rows = list.map(({ name, required, description }) => [code(name), need(required), description]);
  return table(['Member', 'Required', 'Meaning'], rows);
}

function stepKind({ description, members: list, output }: grammar.StepKind): string {
  return `${description} Its output is ${output}.\n\n${members(list)}`;
}

function toolArguments({ inputSchema: { properties, required } }: OwnTool): string {
  const rows = Object.entries(properties).map(([name, { description }]) => [
    required?.includes(name) ? `${code(name)} (required)` : code(name),
    description,
  ]);
  return table(['Argument', 'Meaning'], rows);
}

function deviceKind(kind: grammar.DeviceKindName): string {
  const { description, actions } = DEVICE_KINDS[kind];
  const { devices } = new Building().status();
  // Two columns are all that a phone has room for.
  const installed = BOOT_CATALOG.filter((entry) => entry.kind === kind).map(({ id, name, tags }) => {
    const state = inline(devices.find((device) => device.id === id)?.state);
    return [`${code(id)}<br>${name}`, `Tags ${codes(tags)}<br>Boots as ${code(state)}`];
  });
  const rows = actions.map((action) => [
    `${code(action.name)}<br>${code(action.risk)}`,
    action.description + (action.parameters ? `<br>Takes ${describeParameters(action)}.` : ''),
  ]);
  const tables = [table(['Device', 'Tags and state'], installed), table(['Action and risk', 'Effect'], rows)];
  return [`Kind ${code(kind)}. ${description}`, ...tables].join('\n\n');
}

function tags(): string {
  const names = [...new Set(BOOT_CATALOG.flatMap((entry) => entry.tags))].sort();
  const visited = (tag: string): string[] =>
    BOOT_CATALOG.filter((entry) => entry.tags.includes(tag)).map(({ id }) => id);
  return table(
    ['Tag', 'A loop visits'],
    names.map((tag) => [code(tag), codes(visited(tag).sort())]),
  );
}

function events(): string {
  const all = BOOT_CATALOG.flatMap((entry) => entry.events);
  return table(
    ['Event', 'Meaning'],
    all.map(({ name, description }) => [code(name), description]),
  );
}

/** A guide's own headings go one level down, under the heading that the page gives it. */
function guide({ level, sections }: GuideSource): string {
  const body = sections.map(({ text }) => text).join('\n\n');
  const topics = codes(sections.map(({ topic }) => topic));
  return `Level ${code(level)}. Topics: ${topics}.\n\n${body.replace(/^# .*\n+/, '').replace(/^## /gm, '### ')}`;
}

function excerpts(): Map<string, string> {
  const tools = harborview.open(ANONYMOUS).flatMap((language) => language.tools ?? []);
  return new Map([
    ...(['paths', 'operators', 'statuses', 'risk', 'bounds'] as const).map((name) => [name, TABLES[name]] as const),
    ['flow', members(grammar.DOCUMENT_MEMBERS)],
    ['field', members(grammar.FIELD_MEMBERS)],
    ['trigger', members(grammar.TRIGGER_MEMBERS)],
    ['step', members(grammar.STEP_MEMBERS)],
    ['in', members(grammar.LOOP_SOURCE_MEMBERS)],
    ['tags', tags()],
    ['events', events()],
    ...Object.entries(grammar.STEP_KINDS).map(([name, kind]) => [`step ${name}`, stepKind(kind)] as const),
    ...Object.entries(grammar.CODES).map(([name, meaning]) => [`code ${name}`, meaning] as const),
    ...grammar.DEVICE_KIND_NAMES.map((kind) => [`kind ${kind}`, deviceKind(kind)] as const),
    ...tools.map((tool) => [`tool ${tool.name}`, toolArguments(tool)] as const),
    ...GUIDES.map((source) => [`guide ${source.id}`, guide(source)] as const),
  ]);
}

const EXCERPTS = excerpts();

/** Gives the Markdown that `::harborview{show="…"}` stands for. */
export function harborviewExcerpt(name: string): string {
  const excerpt = EXCERPTS.get(name);
  if (excerpt !== undefined) return excerpt;
  const all = `The excerpts are: ${[...EXCERPTS.keys()].join(', ')}.`;
  throw new Error(`Harborview has no excerpt "${name}". ${repair(name, EXCERPTS.keys(), all)}`);
}
