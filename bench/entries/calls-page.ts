import '../../src/mcp/jitless.ts';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { connectHost, openConnection } from '../../src/mcp/client/client.ts';
import { portTransport } from '../../src/mcp/port-transport.ts';
import { messagePort, type TextPort } from '../../src/mcp/port.ts';
import { isRun, readReply } from '../../src/host/answers.ts';
import { declaredSteps, executedSteps } from '../flows.ts';

const start = (name: string): TextPort => messagePort(new Worker(`${name}.worker.js`, { type: 'module' }));

async function prepare(): Promise<Record<CallName, () => Promise<boolean>>> {
  const echo = new Client({ name: 'bench', version: '1' });
  await echo.connect(portTransport(start('echo'), 'client'));
  const language = (await connectHost(start('engine'))).language();
  const connection = await openConnection(start('engine'));

  const echoOf = (flow: object) => async () =>
    'structuredContent' in (await echo.callTool({ name: 'echo', arguments: { flow } }));
  const validate = (flow: object) => async () => {
    const answer = await language.validate(flow);
    return answer.type === 'result' && answer.value.valid;
  };
  const run =
    (count: 50 | 500, flow = executedSteps(count)) =>
    async () => {
      const answer = readReply(await connection.callTool('run_flow', { flow, mode: 'immediate', store: false }), isRun);
      return answer.type === 'result' && answer.value.outcome.ok && answer.value.trace?.steps.length === count;
    };
  return {
    echo10: echoOf(declaredSteps(10)),
    echo100: echoOf(declaredSteps(100)),
    validate10: validate(declaredSteps(10)),
    validate100: validate(declaredSteps(100)),
    run50: run(50),
    run500: run(500),
  };
}

export type CallName = 'echo10' | 'echo100' | 'validate10' | 'validate100' | 'run50' | 'run500';

declare global {
  /** Makes a batch of calls, one after the other, and gives the milliseconds that one took. */
  var timeCalls: (name: CallName, count: number) => Promise<number>;
}

const prepared = prepare();
globalThis.timeCalls = async (name, count) => {
  const call = (await prepared)[name];
  const began = performance.now();
  for (let done = 0; done < count; done++) {
    if (!(await call())) throw new Error(`${name} got a wrong answer.`);
  }
  return (performance.now() - began) / count;
};
