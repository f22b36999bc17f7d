import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { z } from 'zod';
import { LAST_STEP } from '../../../examples/stockroom/stockroom.ts';

/** In `expect`: the response has some value at this pointer, or has none. */
export const PRESENT = '$present';
export const ABSENT = '$absent';

const pointer = z.string().regex(/^(\/.*)?$/, 'A JSON Pointer starts with "/".');

const call = z
  .strictObject({
    tool: z.string().optional(),
    arguments: z.record(z.string(), z.unknown()).optional(),
    method: z.enum(['initialize', 'server/discover', 'tools/list']).optional(),
    /** With `tools/list`: the one tool to show. */
    pick: z.string().optional(),
    /** What the response must hold, by JSON Pointer. These are the marked lines. */
    expect: z.record(pointer, z.unknown()).optional(),
    /** Pointers to the lines of the request to mark. */
    mark: z.array(pointer).optional(),
    /** A sentence to show above the call. */
    note: z.string().optional(),
    /** A Host would not send this call, so the playground cannot, and it gets no link. */
    breaksLoop: z.boolean().optional(),
    hidden: z.boolean().optional(),
    wire: z.boolean().optional(),
  })
  .refine(({ tool, method }) => (tool === undefined) !== (method === undefined), 'Give either "tool" or "method".')
  .refine(({ pick, method }) => pick === undefined || method === 'tools/list', '"pick" needs the method "tools/list".')
  .refine(
    ({ hidden, expect = {} }) => hidden === true || Object.keys(expect).length > 0,
    'A call that is shown must say what it shows: add "expect", or "hidden": true.',
  );

const example = z
  .strictObject({
    title: z.string().min(1),
    server: z.enum(['harborview', 'logbook', 'stockroom', 'bare']).optional(),
    /** With Stockroom: the step of its guide after which it is recorded. */
    step: z.int().positive().max(LAST_STEP).optional(),
    /** The calls are made on MCP's stateless revision, which opens with `server/discover`. */
    stateless: z.boolean().optional(),
    /** The calls go on in the Session of the page's previous example. */
    continues: z.boolean().optional(),
    calls: z.array(call),
  })
  .refine(({ stateless, server }) => !stateless || server !== 'stockroom', 'Stockroom is not served statelessly.')
  .refine(({ stateless, server }) => !stateless || server !== 'bare', 'The bare tool is not served statelessly.')
  .refine(({ step, server }) => step === undefined || server === 'stockroom', '"step" needs the server "stockroom".')
  .refine(
    ({ continues, server, stateless }) => !continues || (server ?? stateless) === undefined,
    'An example that continues a Session keeps its server: leave out "server" and "stateless".',
  )
  .refine(({ calls }) => calls.some(({ hidden }) => !hidden), 'An example must show at least one call.');

export type Example = z.infer<typeof example>;
export type ServerName = NonNullable<Example['server']>;
export type ExampleCall = z.infer<typeof call>;

/** Reads the text of an `example` fence, or throws an error that says what is wrong with it. */
export function parseExample(text: string): Example {
  const faults: ParseError[] = [];
  const json: unknown = parse(text, faults);
  const [fault] = faults;
  if (fault) {
    const line = text.slice(0, fault.offset).split('\n').length;
    throw new Error(`The example is not JSON: ${printParseErrorCode(fault.error)} on its line ${line}.`);
  }
  const result = example.safeParse(json);
  if (!result.success) throw new Error(`The example is malformed.\n${z.prettifyError(result.error)}`);
  return result.data;
}
