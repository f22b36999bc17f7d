import { z } from 'zod';

/** The keywords that the reference can put into words. Any other fails the build, so that none goes unsaid. */
const schemaNode = z.strictObject({
  description: z.string().optional(),
  $ref: z.string().startsWith('#/$defs/').optional(),
  type: z.union([z.string(), z.array(z.string())]).optional(),
  const: z.unknown().optional(),
  default: z.unknown().optional(),
  enum: z.array(z.string()).optional(),
  pattern: z.string().optional(),
  minimum: z.number().optional(),
  minItems: z.number().optional(),
  required: z.array(z.string()).optional(),
  get properties() {
    return z.record(z.string(), schemaNode).optional();
  },
  get items() {
    return schemaNode.optional();
  },
  get anyOf() {
    return z.array(schemaNode).optional();
  },
  get not() {
    return schemaNode.optional();
  },
  get if() {
    return schemaNode.optional();
  },
  get then() {
    return schemaNode.optional();
  },
  get else() {
    return schemaNode.optional();
  },
});

export type SchemaNode = z.infer<typeof schemaNode>;

/** Reads the `$defs` of a schema file. */
export function readDefinitions(file: unknown): Record<string, SchemaNode> {
  const result = z.object({ $defs: z.record(z.string(), schemaNode) }).safeParse(file);
  if (result.success) return result.data.$defs;
  throw new Error(`The schema reference cannot describe the schema file.\n${z.prettifyError(result.error)}`);
}
