import { h } from 'preact';
import { render } from 'preact-render-to-string';
import { expect, test } from 'vitest';
import { harborview } from '../../../src/engines/harborview/index.ts';
import { openConnection } from '../../../src/mcp/client/client.ts';
import { serveInMemory } from '../../../src/mcp/index.ts';
import { App } from '../../../src/playground/App.tsx';
import { PlaygroundContext } from '../../../src/playground/context.ts';
import { CatalogSheet } from '../../../src/playground/drawer/CatalogSheet.tsx';
import { HistorySheet } from '../../../src/playground/drawer/HistorySheet.tsx';
import { drawable } from '../../../src/playground/remote/drawable.ts';
import { call, rigOn } from '../rig.ts';

const replyOf = (structuredContent, isError = false) => ({ type: 'reply', isError, structuredContent });
const OK = { ok: true, status: 'success', error: null };

test('an answer that cannot be drawn becomes a failure that names the place, and keeps the status of its Run', () => {
  const traced = (steps) => drawable(replyOf({ run_id: 'r', outcome: OK, trace: { steps } })).message;
  expect([traced([{ id: 'a' }]), traced(Array(2001).fill({ id: 'a', outcome: OK }))]).toEqual([
    'The server’s answer cannot be shown: /trace/steps/0/outcome is missing. Its status is success. The wire log has all of it.',
    expect.stringContaining('/trace/steps has more than 2,000 items'),
  ]);
});

test('a null stands for an absent member, long prose is cut, and damaged risk data goes on to the gate', () => {
  const plan = { steps: [{ id: 'a', risk_hints: 'none' }] };
  const answer = { valid: true, diagnostics: [{ message: 'x'.repeat(1e6), hint: null }], plan, references: null };
  expect(drawable(replyOf(answer)).structuredContent).toStrictEqual({
    valid: true,
    diagnostics: [{ message: `${'x'.repeat(2000)}…` }],
    plan,
  });
});

const FLOW = {
  steps: [
    { id: 'if', do: 'branch', when: { gt: [2, 1] }, then: [call('open', 'lock.dock_door', 'unlock')] },
    { id: 'each', do: 'for_each', in: { devices: 'lighting' }, steps: [call('on', '$.item', 'turn_on')] },
  ],
  colour: 'red',
};

/** Lists one path to each kind of member of a value. */
function pathsIn(value, path = [], found = new Map()) {
  if (path.length > 0 && !found.has(path.join().replace(/\d+/g, ''))) found.set(path.join().replace(/\d+/g, ''), path);
  const isOpaque = /schema|input|output|actions/.test(path.at(-1) ?? '');
  if (value && typeof value === 'object' && !isOpaque)
    for (const [key, member] of Object.entries(value)) pathsIn(member, [...path, key], found);
  return [...found.values()];
}

/** Validates, approves and runs the flow, and draws the screen at each step. `answer` gives each reply. */
async function drawLoop(tools, answer) {
  const callTool = async (name, args) => drawable(await answer(name, args));
  const connection = { listTools: async () => tools, callTool, onToolsChanged() {}, async close() {} };
  const pg = await rigOn({ id: 'theirs', title: 'Theirs', connect: async () => connection });
  const sheets = () => h(PlaygroundContext.Provider, { value: pg }, h(CatalogSheet, {}), h(HistorySheet, {}));
  const draw = () => render(h(App, { playground: pg })) + render(sheets());
  await pg.type(FLOW);
  const ran = pg.run();
  await pg.ready();
  const screens = [draw()];
  pg.runner.question.value?.answer(true);
  await ran;
  pg.selection.pickEntry(0);
  screens.push(draw());
  pg.stop();
  return screens;
}

test('no damage to any member of any answer keeps the screen from being drawn', async () => {
  const real = await openConnection(serveInMemory(harborview));
  const tools = await real.listTools();
  const recorded = {};
  const whole = await drawLoop(tools, async (name, args) => (recorded[name] = await real.callTool(name, args)));
  expect([whole[0].includes('data-testid="gate"'), whole[1].includes('data-entry="open"')]).toEqual([true, true]);
  recorded.pilotage_catalog.structuredContent.items.length = 2;

  const crashes = [];
  for (const tool of ['pilotage_catalog', 'validate_flow', 'run_flow', 'trace_run']) {
    for (const path of pathsIn(recorded[tool].structuredContent)) {
      for (const damage of [undefined, null, 7, { toString: 0 }, [null]]) {
        const content = structuredClone(recorded[tool].structuredContent);
        path.slice(0, -1).reduce((value, key) => value[key], content)[path.at(-1)] = damage;
        const answers = { ...recorded, [tool]: replyOf(JSON.parse(JSON.stringify(content))) };
        if (tool === 'run_flow') answers.trace_run = { type: 'carrier-error', message: 'Gone.' };
        await drawLoop(tools, (name) => answers[name]).catch((error) =>
          crashes.push(`${tool} /${path.join('/')} = ${JSON.stringify(damage)}: ${error.message}`),
        );
      }
    }
  }
  expect(crashes).toEqual([]);
}, 180_000);
