import { isCode, type Code } from '../grammar/index.ts';
import { splitPointer } from '../../../protocol/pointer.ts';
import { quote } from '../../../protocol/suggest.ts';
import { actionOf, loopAround, sampleArguments, type Catalog } from './devices.ts';
import { formatValue } from '../../../text/format.ts';
import { blamesKey, followPointer } from '../../../text/locate.ts';
import { freshIds } from './new-steps.ts';
import { readJson } from '../../../text/reader.ts';
import { kindOfStep, shapeOf, stepAround } from './shapes.ts';
import { repairStep } from './step-repair.ts';
import { addMember, removeMember, replaceNode } from '../../../text/structure.ts';
import {
  containerOf,
  keyOf,
  memberOf,
  membersOf,
  parseSyntax,
  rangeOf,
  stringOf,
  type Node,
} from '../../../text/syntax.ts';
import type { Finding, Fix } from '../../../text/text.ts';
import { valueTerms } from './vocabulary.ts';

/** A diagnostic, with the node that its pointer reaches and the step that it is in. */
interface Case {
  text: string;
  catalog: Catalog;
  finding: Finding;
  root: Node;
  node: Node;
  /** Whether the pointer goes on to a member that is not there. */
  missing: boolean;
  step: Node | undefined;
}

type Fixer = (found: Case) => Fix[];

/** With more choices than this, a completion serves better than a list of fixes. */
const MAX_CHOICES = 4;

const changeTo = (text: string, node: Node, value: unknown): Fix => ({
  title: `Change to ${formatValue(value)}`,
  edits: [replaceNode(text, node, value)],
});

/** Follows a hint of the form `Did you mean "X"?`. */
const closeMatch: Fixer = ({ text, finding, node, missing }) => {
  const [, name] = /Did you mean ("(?:[^"\\]|\\.)*")\?/.exec(finding.hint ?? '') ?? [];
  const target = blamesKey(finding) ? keyOf(node) : node;
  if (name === undefined || missing || target?.type !== 'string') return [];
  const meant: unknown = JSON.parse(name);
  const repeatsKey = target !== node && memberOf(containerOf(node), String(meant));
  return repeatsKey ? [] : [changeTo(text, target, meant)];
};

/** Follows a hint that shows the `{"devices": TAG}` which fits what was written. */
const loopSource: Fixer = ({ text, finding, step }) => {
  const [shown] = /\{ ?"devices": ?"[^{}]*\}/.exec(finding.hint ?? '') ?? [];
  const source = memberOf(step, 'in');
  const blamesSource = splitPointer(String(finding.path)).slice(-2).includes('in');
  if (!shown || !source || !blamesSource) return [];
  const reading = readJson(shown);
  return reading.ok ? [changeTo(text, source, reading.value)] : [];
};

/** Follows a hint that narrows a loop to the devices that have the action. */
const loopKind: Fixer = ({ text, finding, step }) => {
  const [, kind] = /add "kind": "(\w+)"/.exec(finding.hint ?? '') ?? [];
  const source = memberOf(loopAround(step), 'in');
  if (!kind || !source || memberOf(source, 'kind')) return [];
  return [{ title: `Narrow the loop to the kind "${kind}"`, edits: addMember(text, source, 'kind', kind) }];
};

/** Follows a hint that shows the right form of an operator, such as `{"not": {"lt": [a, b]}}` for `gte`. */
const operatorForm: Fixer = ({ text, finding, node }) => {
  const [, negated, name] = /^Write (\{"not": (?=\{))?\{"(\w+)":/.exec(finding.hint ?? '') ?? [];
  const [member, other] = membersOf(node);
  if (finding.code !== 'expression_error' || !name || !member || other || member.name === name) return [];
  const rename = replaceNode(text, member.key, name);
  if (!negated) return [{ title: `Change to "${name}"`, edits: [rename] }];
  const { start, end } = rangeOf(node);
  const edits = [{ start, end: start, text: '{ "not": ' }, rename, { start: end, end, text: ' }' }];
  return [{ title: `Change to "not" of "${name}"`, edits }];
};

const fewChoices: Fixer = ({ text, catalog, root, node, missing }) => {
  const terms = missing || node.type !== 'string' ? [] : valueTerms(root, node, catalog);
  return terms.length > MAX_CHOICES || terms.some(({ name }) => name === node.value)
    ? []
    : terms.map(({ name }) => changeTo(text, node, name));
};

function missingArguments({ catalog, step }: Case): [string, unknown][] {
  const action = actionOf(step, catalog);
  return Object.entries(action ? sampleArguments(action) : {}).filter(
    ([name]) => !memberOf(memberOf(step, 'with'), name),
  );
}

const addArgument: Fixer = (found) => {
  const { text, step } = found;
  const given = memberOf(step, 'with');
  if (!step || (given && given.type !== 'object')) return [];
  return missingArguments(found).map(([name, value]) => ({
    title: `Add the argument ${quote(name)}`,
    edits: given ? addMember(text, given, name, value) : addMember(text, step, 'with', { [name]: value }),
  }));
};

const renameArgument: Fixer = (found) => {
  const key = keyOf(found.node);
  return key ? missingArguments(found).map(([name]) => changeTo(found.text, key, name)) : [];
};

const removeUnknown: Fixer = ({ text, finding, node, missing }) => {
  const name = stringOf(keyOf(node));
  if (!blamesKey(finding) || missing || name === undefined) return [];
  return [{ title: `Remove ${quote(name)}`, edits: removeMember(text, node) }];
};

const reshapeStep: Fixer = ({ text, catalog, finding, root, step }) => {
  if (!step || !/\/(?:id|do)$/.test(String(finding.path))) return [];
  const kind = kindOfStep(step);
  if (!kind) return [repairStep(text, step, catalog) ?? []].flat();
  if (memberOf(step, 'id')) return [];
  const id = freshIds(root)(stringOf(memberOf(step, 'action'))?.replace(/\W/g, '_') || kind);
  return [{ title: `Add the id ${quote(id)}`, edits: addMember(text, step, 'id', id, 'first') }];
};

/** What to try for each code, besides what its hint spells out. */
const FIXERS: Partial<Record<Code, Fixer[]>> = {
  invalid_document: [reshapeStep, removeUnknown],
  unknown_step_kind: [reshapeStep],
  unknown_action: [fewChoices],
  unknown_argument: [renameArgument, removeUnknown],
  missing_required_argument: [addArgument],
  bad_trigger: [fewChoices],
};

/** Lists the repairs for a finding in a text, best first. A hint that names the repair rules out the guesses. */
export function quickFixes(text: string, finding: Finding, catalog: Catalog): Fix[] {
  if (typeof finding.path !== 'string') return finding.fix ? [finding.fix] : [];
  const { root } = parseSyntax(text);
  const target = followPointer(text, finding.path);
  if (!root || !target || finding.code === 'input_binding') return [];

  // A fault in a trigger is reported on all of it, and repaired in its one member.
  const inTrigger =
    finding.code === 'bad_trigger' && (memberOf(target.node, 'event') ?? memberOf(target.node, 'schedule'));
  const node = inTrigger || target.node;
  const step = node.type === 'object' && shapeOf(node) === 'step' ? node : stepAround(node);
  const found: Case = { text, catalog, finding, root, node, missing: target.missing.length > 0, step };
  const hinted = [closeMatch, loopSource, loopKind, operatorForm].flatMap((fixer) => fixer(found));
  if (hinted.length > 0) return hinted;
  return (isCode(finding.code) ? (FIXERS[finding.code] ?? []) : []).flatMap((fixer) => fixer(found));
}
