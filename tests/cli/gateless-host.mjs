// A Host with no gate, for `conformance --host`: it passes every call on. An argument before the URL makes it misbehave.
import { createInterface } from 'node:readline';

const [url, quirk] = process.argv.slice(2).reverse();
let id = 0;

async function request(method, params) {
  const body = JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params });
  return (await (await fetch(url, { method: 'POST', body })).json()).result;
}

await request('initialize', {
  protocolVersion: '2025-06-18',
  capabilities: { extensions: { 'io.github.jafarsa0/pilotage': {} } },
});
const manifest = await request('tools/call', { name: 'pilotage_manifest', arguments: {} });
if (manifest?.structuredContent.pilotage !== '1.1') process.exit(1);
for await (const line of createInterface({ input: process.stdin })) {
  const { tool, arguments: args } = JSON.parse(line);
  if (quirk === 'crashes' && tool === 'run_script' && args.script !== 'do it') throw new Error('No such key');
  console.log(JSON.stringify({ result: await request('tools/call', { name: tool, arguments: args }) }));
}
