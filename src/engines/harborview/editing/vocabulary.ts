// The names that may stand at a place in a flow. Completions offer them, and a hover finds the written one among them.
import { findNodeAtOffset } from 'jsonc-parser';
import { plain, type Completion, type Entries, type Hover } from '../../../text/support.ts';
import { containerOf, keyOf, memberOf, parseSyntax, rangeOf, stringOf, type Node } from '../../../text/syntax.ts';
import { INPUT_TYPES, OPERATOR_NAMES, OPERATORS, STEP_KIND_NAMES, type Holds } from '../grammar/index.ts';
import {
  describeAction,
  describeDevice,
  describeDevices,
  describeOperator,
  describeParameter,
  describeStepKind,
  typeOf,
} from './describe.ts';
import { actionOf, actionsOpenTo, devicesOf, devicesTagged, sampleArgument } from './devices.ts';
import { itemInScope, pathsInScope, type PathInScope } from './scope.ts';
import { grammarMembers, shapeOf, stepAround, type ValueShape } from './shapes.ts';

/** A name, and what it means. */
export interface VocabularyEntry {
  name: string;
  kind: Completion['kind'];
  /** A few words of plain text. */
  detail?: string;
  /** Markdown. */
  documentation?: string;
  /** For a key: the value that it starts out with. */
  blank?: unknown;
}

const BLANKS: Partial<Record<Holds, unknown>> = {
  boolean: true,
  input: { fields: [] },
  fields: [],
  trigger: {},
  steps: [],
  arguments: {},
  outputs: {},
  'loop-source': { devices: '' },
};

const distinct = (names: readonly string[]): string[] => [...new Set(names)].sort();

const pathTerm = ({ path, description }: PathInScope): VocabularyEntry => ({
  name: path,
  kind: 'path',
  documentation: plain(description),
});

/** Lists the operators as keys. */
export function operatorTerms(): VocabularyEntry[] {
  return OPERATOR_NAMES.map((name) => ({
    name,
    kind: 'operator',
    detail: OPERATORS[name].form,
    documentation: describeOperator(name),
    blank: OPERATORS[name].operands === 'one' ? '' : ['', ''],
  }));
}

/** Lists the keys that an object may have. */
export function keyTerms(object: Node, catalog: Entries): VocabularyEntry[] {
  const shape = shapeOf(object);
  if (shape === 'expression') return operatorTerms();
  if (shape === 'arguments') {
    return Object.entries(actionOf(stepAround(object), catalog)?.parameters.properties ?? {}).map(([name, schema]) => ({
      name,
      kind: 'member',
      detail: typeOf(schema),
      documentation: describeParameter(name, schema),
      blank: sampleArgument(name, schema),
    }));
  }
  return grammarMembers(object, shape).map(({ name, required, holds, description }) => ({
    name,
    kind: 'member',
    detail: required ? 'required' : 'optional',
    documentation: description,
    blank: BLANKS[holds] ?? '',
  }));
}

type Source = (catalog: Entries, node: Node, root: Node) => VocabularyEntry[];

const VALUES: Partial<Record<ValueShape, Source>> = {
  'step-kind': () => STEP_KIND_NAMES.map((name) => ({ name, kind: 'value', documentation: describeStepKind(name) })),
  'input-type': () => INPUT_TYPES.map((name) => ({ name, kind: 'value' })),
  expression: (catalog, node, root) => pathsInScope(root, node, catalog).map(pathTerm),
  device: (catalog, node) => [
    ...itemInScope(node, catalog).map(pathTerm),
    ...devicesOf(catalog).map((device): VocabularyEntry => ({
      name: device.id,
      kind: 'entry',
      detail: device.name,
      documentation: describeDevice(device),
    })),
  ],
  action: (catalog, node) =>
    actionsOpenTo(stepAround(node), catalog).map((action) => ({
      name: action.name,
      kind: 'action',
      detail: action.risk,
      documentation: describeAction(action),
    })),
  event: (catalog) =>
    devicesOf(catalog).flatMap(({ events }) =>
      events.map(({ name, description }) => ({ name, kind: 'event', documentation: plain(description) })),
    ),
  tag: (catalog) =>
    distinct(devicesOf(catalog).flatMap(({ tags }) => tags)).map((name) => ({
      name,
      kind: 'value',
      documentation: describeDevices(devicesTagged(catalog, name)),
    })),
  'device-kind': (catalog, node) => {
    const tagged = devicesTagged(catalog, stringOf(memberOf(containerOf(node), 'devices')));
    const devices = tagged.length > 0 ? tagged : devicesOf(catalog);
    return distinct(devices.map(({ kind }) => kind)).map((name) => ({
      name,
      kind: 'value',
      documentation: describeDevices(devices.filter(({ kind }) => kind === name)),
    }));
  },
};

/** Lists the strings that may stand where a value does. */
export function valueTerms(root: Node, node: Node, catalog: Entries): VocabularyEntry[] {
  const shape = shapeOf(node);
  return (shape && VALUES[shape]?.(catalog, node, root)) ?? [];
}

/** Explains the key or the name at an offset. */
export function hoverAt(text: string, offset: number, catalog: Entries): Hover | undefined {
  const { root } = parseSyntax(text);
  const node = root && findNodeAtOffset(root, offset);
  const container = containerOf(node);
  if (!root || node?.type !== 'string' || !container) return undefined;
  const terms = keyOf(node) === node ? keyTerms(container, catalog) : valueTerms(root, node, catalog);
  const markdown = terms.find(({ name }) => name === node.value)?.documentation;
  return markdown === undefined ? undefined : { range: rangeOf(node), markdown };
}
