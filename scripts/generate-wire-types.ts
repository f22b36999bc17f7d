/** Writes src/protocol/wire.ts from the schema file. With --check, fails if that file is out of date. */
import { readFileSync } from 'node:fs';
import { compile, type JSONSchema } from 'json-schema-to-typescript';
import { writeGenerated } from './generated-file.ts';

const SCHEMA = 'schemas/1.1/pilotage.schema.json';
const TARGET = 'src/protocol/wire.ts';

/** Leaves the generator one plain type for each shape; conditions stay the validator's business. */
function simplify(_key: string, node: unknown): unknown {
  if (typeof node !== 'object' || node === null || Array.isArray(node)) return node;
  if ('$ref' in node) {
    const name = String(node.$ref).split('/').pop();
    const needsBody = 'required' in node;
    return { tsType: needsBody ? `${name} & { body: string }` : name };
  }
  if ('anyOf' in node) return { ...node, type: undefined };
  if (Object.keys(node).join() === 'description') return { ...node, tsType: 'unknown' };
  if ('type' in node && String(node.type).startsWith('object') && !('properties' in node)) {
    const orNull = Array.isArray(node.type) ? ' | null' : '';
    return { ...node, type: undefined, tsType: `Record<string, unknown>${orNull}` };
  }
  return node;
}

const { $defs } = JSON.parse(readFileSync(SCHEMA, 'utf8'), simplify) as { $defs: Record<string, JSONSchema> };
const options = { bannerComment: '', additionalProperties: false, ignoreMinAndMaxItems: true, format: false };
const types = await Promise.all(Object.entries($defs).map(([name, shape]) => compile(shape, name, options)));
const members = Object.keys($defs).map((name) => `${name}: ${name};`);
await writeGenerated(
  TARGET,
  `// Generated from ${SCHEMA} by \`npm run generate\`. Edit the schema, not this file.

${types.join('\n')}

/** Every shape, by its name under \`$defs\`. */
export interface Shapes {\n${members.join('\n')}}`.replace(/ \* @minItems.*\n/g, ''),
  SCHEMA,
);
