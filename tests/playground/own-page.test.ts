import { expect, test } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { logbook } from '../../src/engines/logbook/index.ts';
import { portCarrier } from '../../src/mcp/client/carrier.ts';
import { HOST } from '../../src/mcp/client/client.ts';
import { RawClient } from '../../src/mcp/client/raw-client.ts';
import { serveInMemory } from '../../src/mcp/server/server.ts';
import { call, launchEngine } from './rig.ts';

const flow = { steps: [call('on', 'light.loby', 'turn_on')] };

async function transcript(port) {
  const client = new RawClient(portCarrier(port, 60_000), HOST);
  const exchanges = [await client.open(), await client.request('tools/list'), await client.request('prompts/list')];
  for (const { name } of [...exchanges[1].response.result.tools, { name: 'no_such_tool' }]) {
    for (const args of [{}, { flow }, { query: 'count dors' }, 7]) {
      exchanges.push(await client.request('tools/call', { name, arguments: args }));
    }
  }
  await client.close();
  const answers = JSON.stringify(exchanges.map(({ response: { result, error } }) => ({ result, error })));
  return JSON.parse(answers.replaceAll(/run_[\da-f]{12}/g, 'run_id'));
}

test.each([harborview, logbook])('the worker of $name answers as its SDK server does', async (definition) => {
  const answers = await transcript(launchEngine(definition));
  expect(answers.length).toBeGreaterThan(20);
  expect(answers).toEqual(await transcript(serveInMemory(definition)));
});
