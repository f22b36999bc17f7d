import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { ErrorCode } from '@modelcontextprotocol/sdk/types.js';
import { Command, Option } from 'commander';
import { ZodError } from 'zod';
import { serveOverHttp } from './http.ts';
import { DEFAULT_STEP, LAST_STEP, stockroomServer } from './stockroom.ts';

const steps = Array.from({ length: LAST_STEP }, (_, index) => String(index + 1));

const { step, port, stdio, allowOrigin } = new Command('serve.ts')
  .description('Serves Stockroom, a Pilotage server written on the bare MCP SDK.')
  .addOption(new Option('--step <n>', 'as it stands after this step').choices(steps).default(String(DEFAULT_STEP)))
  .option('--port <port>', 'the port to listen on; 0 takes any free port', '8790')
  .option('--stdio', 'serve one Session on standard input and output')
  .option('--allow-origin <origin...>', 'let pages of these origins call it')
  .parse()
  .opts<{ step: string; port: string; stdio?: true; allowOrigin?: string[] }>();

if (stdio) {
  const transport = new StdioServerTransport();
  const server = stockroomServer(Number(step));
  // On stdio the SDK only reports a line that it cannot read. The sender is owed an answer (carrier-error-mapping).
  server.onerror = (error) => {
    if (!(error instanceof SyntaxError || error instanceof ZodError)) return console.error(error);
    const code = error instanceof SyntaxError ? ErrorCode.ParseError : ErrorCode.InvalidRequest;
    void transport.send({ jsonrpc: '2.0', error: { code, message: 'The line is not a JSON-RPC message.' } });
  };
  await server.connect(transport);
} else {
  const { url } = await serveOverHttp({ step: Number(step), port: Number(port), allowOrigins: allowOrigin });
  console.log(`Stockroom, after step ${step}, is at ${url}`);
}
