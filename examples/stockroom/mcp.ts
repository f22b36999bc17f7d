import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type Tool as ToolEntry,
} from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';

export const EXTENSION = 'io.github.jafarsa0/pilotage';

/** What goes in `structuredContent`: a response of Part II, or a request error. */
export type Answer = Record<string, unknown>;

export interface Tool {
  readonly entry: ToolEntry;
  call(args: unknown): Answer;
}

interface ToolOptions<Input extends z.ZodObject> {
  name: string;
  description: string;
  /** On a loop tool, JSON types and nothing stricter (loop-schemas-permissive). */
  input: Input;
  /** For each shape of success, the members that it always has. */
  returns: string[][];
  /** The program declaration of a tool that takes a program (III 5). */
  program?: { argument: string; language: string };
  annotations?: ToolEntry['annotations'];
  answer(args: z.output<Input>): Answer;
}

/** Makes a tool whose structural faults are carrier errors, and whose output schema admits a request error. */
export function defineTool<Input extends z.ZodObject>(options: ToolOptions<Input>): Tool {
  const { name, description, input, returns, program, annotations = { readOnlyHint: true } } = options;
  const { properties, required } = z.toJSONSchema(input, { io: 'input' });
  return {
    entry: {
      name,
      description,
      inputSchema: { type: 'object', properties: Object(properties), required },
      outputSchema: { type: 'object', anyOf: [...returns, ['error']].map((members) => ({ required: members })) },
      annotations,
      ...(program && { _meta: { [EXTENSION]: program } }),
    },
    call(args) {
      const parsed = input.safeParse(args);
      if (!parsed.success) throw new McpError(ErrorCode.InvalidParams, z.prettifyError(parsed.error));
      return options.answer(parsed.data);
    },
  };
}

/** Says that a well-formed request cannot be served (III 7.2). */
export function requestError(kind: string, message: string): Answer {
  return { error: { kind, message } };
}

/** Puts the tools on an MCP server that declares the extension and says where to begin. */
export function mcpServer(tools: readonly Tool[]): Server {
  const server = new Server(
    { name: 'stockroom', version: '1.0.0' },
    {
      capabilities: { tools: {}, extensions: { [EXTENSION]: { version: '1.1' } } },
      instructions: 'This stockroom is operated through Pilotage. Call pilotage_manifest first.',
    },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: tools.map(({ entry }) => entry) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const tool = tools.find(({ entry }) => entry.name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, `No tool "${params.name}".`);
    const answer = tool.call(params.arguments ?? {});
    return {
      isError: 'error' in answer,
      structuredContent: answer,
      content: [{ type: 'text', text: JSON.stringify(answer) }],
    };
  });
  return server;
}
