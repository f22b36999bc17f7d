import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { agentOnStdio } from '../support/gate.ts';
import { fences } from '../support/recipes.ts';

const folder = mkdtempSync(join(tmpdir(), 'pilotage-settings-'));
writeFileSync(join(folder, 'index.html'), '<title>Home</title>');
afterAll(() => rmSync(folder, { recursive: true }));

const settings = fences('gate');
const wordsOf = ({ command, args }) => [command, ...args];
const flowOf = (device, action) => ({ mode: 'immediate', flow: { steps: [{ id: 'a', do: 'call', device, action }] } });
const command = wordsOf(JSON.parse(settings['claude_desktop_config.json']).mcpServers.harborview);

it('gives all four hosts the same installed command', () => {
  expect(command.slice(0, 3)).toEqual(['pilotage', 'gate', '--stdio']);
  expect(settings['Claude Code'].trim().split(' -- ')[1].split(' ')).toEqual(command);
  expect(wordsOf(JSON.parse(settings['.cursor/mcp.json']).mcpServers.harborview)).toEqual(command);
  expect(wordsOf(JSON.parse(settings['.vscode/mcp.json']).servers.harborview)).toEqual(command);
});

it.each(['session', 'stateless'])(
  'starts a gate for a host of the %s era, which does as the page says',
  async (era) => {
    const forms = [];
    const decline = (form) => (forms.push(form), { action: 'decline' });
    const { call, stop } = await agentOnStdio(era, decline, '--dir', folder, ...command.slice(3));
    onTestFinished(stop);

    const light = await call('run_flow', flowOf('light.lobby', 'turn_on'));
    expect([light.structuredContent.outcome.status, forms]).toEqual(['success', []]);
    const door = await call('run_flow', flowOf('lock.dock_door', 'unlock'));
    expect(door.structuredContent.denied).toBe(true);
    expect(forms).toMatchObject([{ message: expect.stringContaining('lock.dock_door') }]);
  },
);
