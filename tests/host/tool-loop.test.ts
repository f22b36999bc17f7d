// Runs the loop that "Use the Host" prints, with a scripted model and Harborview over HTTP.
import { transform } from 'esbuild';
import { expect, it, onTestFinished } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { connectHost, httpTransport } from '../../src/mcp/index.ts';
import { serveHttp } from '../../src/mcp/node/index.ts';
import { fences } from '../support/recipes.ts';

const { code } = await transform(fences('use-the-host')['agent.ts'], { loader: 'ts' });
const { work } = await import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);

async function connect(approve) {
  const server = await serveHttp(harborview, { port: 0 });
  const host = await connectHost(httpTransport(server.url), { approve });
  onTestFinished(() => host.close().then(() => server.close()));
  return host;
}

const run = (id, device, action) => ({
  id,
  name: 'run_flow',
  input: JSON.stringify({ mode: 'immediate', flow: { steps: [{ id: 'a', do: 'call', device, action }] } }),
});
const UNLOCK = run('door', 'lock.dock_door', 'unlock');

/** A model that makes these calls, a list in each turn, and then says that it is done. */
function scripted(...turns) {
  const requests = [];
  const model = async (request) => {
    const calls = turns[requests.length] ?? [];
    requests.push({ ...request, messages: [...request.messages] });
    return { text: calls.length > 0 ? '' : 'Done.', calls };
  };
  return { model, requests };
}

async function isLocked(host) {
  const { value } = await host.callTool('world_status');
  return value.devices.find(({ id }) => id === 'lock.dock_door').state.locked;
}

it.each([true, false])('takes a model through a mistake, a safe Run and a question answered with %s', async (yes) => {
  const asked = [];
  const host = await connect((request) => (asked.push(request), yes));
  const { model, requests } = scripted(
    [run('typo', 'light.loby', 'turn_on')],
    [run('light', 'light.lobby', 'turn_on'), UNLOCK],
  );

  expect(await work(host, model, 'Light the lobby, and unlock the dock door.')).toBe('Done.');
  expect(requests[0].system).toContain('manifest');
  expect(requests[0].tools).toContainEqual(expect.objectContaining({ name: 'run_flow' }));
  const results = requests[2].messages.filter(({ role }) => role === 'tool');
  expect(results.map(({ id, isError, content }) => [id, isError, JSON.parse(content[0].text)])).toMatchObject([
    ['typo', false, { diagnostics: [{ code: 'unknown_device' }] }],
    ['light', false, { outcome: { status: 'success' } }],
    ['door', !yes, yes ? { outcome: { status: 'success' } } : { denied: true }],
  ]);
  expect(asked).toHaveLength(1);
  expect(await isLocked(host)).toBe(!yes);
});

it('runs nothing that is approved after the signal has aborted', async () => {
  const stop = new AbortController();
  const host = await connect(() => (stop.abort(), true));
  await expect(work(host, scripted([UNLOCK]).model, 'Unlock it.', stop.signal)).rejects.toThrow('aborted');
  expect(await isLocked(host)).toBe(true);
});

it('stops a model that never finishes', async () => {
  const model = async () => ({ text: '', calls: [{ id: 'again', name: 'world_status', input: {} }] });
  await expect(work(await connect(), model, 'Look.')).rejects.toThrow('after 30 turns');
});
