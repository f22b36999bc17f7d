import { count } from '../../protocol/wording.ts';
import { readDefinitions, type SchemaNode } from './schema-node.ts';

/** A type as a sequence of words and of references to other shapes. */
export type TypePhrase = readonly (string | { readonly shape: string })[];

/** What a value must be. In all sentences here, `this` is code. */
export interface SchemaValue {
  readonly type: TypePhrase;
  readonly description: string;
  readonly constraints: readonly string[];
}

/** A member of an object. Members of nested objects have paths, such as `arm.label` and `changes[].id`. */
export interface SchemaField extends SchemaValue {
  readonly path: string;
  readonly required: boolean;
}

/** One entry of `$defs`. A shape with alternative sets of fields has a form for each. */
export interface Shape extends SchemaValue {
  readonly name: string;
  readonly forms: readonly { readonly description?: string; readonly fields: readonly SchemaField[] }[];
  readonly usedBy: readonly string[];
  readonly source: SchemaNode;
}

/** Puts every shape of a schema file into words. */
export function describeShapes(file: unknown): Shape[] {
  const definitions = Object.entries(readDefinitions(file));
  return definitions.map(([name, node]) => ({
    ...describeValue(node),
    name,
    forms: [
      { fields: fieldsOf(node, '') },
      ...(node.anyOf ?? []).map((form) => ({ description: form.description, fields: fieldsOf(form, '') })),
    ].filter(({ fields }) => fields.length > 0),
    usedBy: definitions.filter(([, user]) => JSON.stringify(user).includes(`"#/$defs/${name}"`)).map(([user]) => user),
    source: node,
  }));
}

const or = new Intl.ListFormat('en-GB', { type: 'disjunction' });
const and = new Intl.ListFormat('en-GB');
const code = (value: unknown): string => `\`${String(value)}\``;

function describeValue(node: SchemaNode): SchemaValue {
  return { type: typeOf(node), description: node.description ?? '', constraints: constraintsOf(node) };
}

function fieldsOf(node: SchemaNode, prefix: string): SchemaField[] {
  return Object.entries(node.properties ?? {}).flatMap(([name, member]) => [
    { ...describeValue(member), path: prefix + name, required: node.required?.includes(name) ?? false },
    ...fieldsOf(member, `${prefix}${name}.`),
    ...(member.items ? fieldsOf(member.items, `${prefix}${name}[].`) : []),
  ]);
}

function typeOf({ $ref, anyOf, items, type }: SchemaNode): TypePhrase {
  if ($ref !== undefined) return [{ shape: $ref.slice('#/$defs/'.length) }];
  if (anyOf?.every((form) => form.properties)) return [`object, in one of ${anyOf.length} forms`];
  if (anyOf) return anyOf.flatMap((form, index) => [...(index > 0 ? [' or '] : []), ...typeOf(form)]);
  if (items) return ['array of ', ...typeOf(items)];
  return [type === undefined ? 'any JSON value' : [type].flat().join(' or ')];
}

function constraintsOf(node: SchemaNode): string[] {
  const sentences = [
    node.const !== undefined && `Always ${code(node.const)}.`,
    node.enum && `One of ${or.format(node.enum.map(code))}.`,
    node.default !== undefined && `If absent, ${code(node.default)}.`,
    node.pattern !== undefined && `Matches ${code(node.pattern)}.`,
    node.minimum !== undefined && `At least ${node.minimum}.`,
    node.minItems !== undefined && `At least ${count(node.minItems, 'item')}.`,
    node.$ref !== undefined && node.required && `Here ${claim({ required: node.required })}.`,
    node.not && `Here ${claim({ not: node.not })}.`,
    node.items?.not && `In each item, ${claim({ not: node.items.not })}.`,
    node.if && node.then && `If ${claim(node.if)}, then ${claim(node.then)}.`,
    node.else && `Otherwise ${claim(node.else)}.`,
  ];
  return sentences.filter((sentence) => typeof sentence === 'string');
}

/** Puts the schema of an `if`, `then`, `else` or `not` into a clause. */
function claim(node: SchemaNode): string {
  return and.format(clausesOf(node, '', false));
}

function clausesOf(node: SchemaNode, path: string, negated: boolean): string[] {
  const member = (name: string): string => (path === '' ? name : `${path}.${name}`);
  const is = negated ? 'is not' : 'is';
  // To say what a member holds is also to say that it is there.
  const present = (node.required ?? []).filter((name) => !node.properties?.[name]);
  return [
    ...present.map((name) => `${code(member(name))} is ${negated ? 'absent' : 'present'}`),
    ...(node.const === undefined ? [] : [`${code(path)} ${is} ${code(node.const)}`]),
    ...(node.type === undefined ? [] : [`${code(path)} ${is} of type ${String(node.type)}`]),
    ...Object.entries(node.properties ?? {}).flatMap(([name, inner]) => clausesOf(inner, member(name), negated)),
    ...(node.items ? clausesOf(node.items, `${path}[]`, negated) : []),
    ...(node.not ? clausesOf(node.not, path, !negated) : []),
  ];
}
