import { onTestFinished, vi } from 'vitest';
import { harborview } from '../../src/engines/harborview/index.ts';
import { connectHost, serveInMemory } from '../../src/mcp/index.ts';
import { findExample, workOf } from '../../src/playground/examples/examples.ts';
import { recordFirstState } from '../../src/playground/state/first-state.ts';
import { Playground } from '../../src/playground/state/playground.ts';

export const call = (id, device, action, args?) => ({ id, do: 'call', device, action, ...(args && { with: args }) });

/** Lets every message that is under way between two ends in one thread arrive. */
export const settle = () => new Promise((resolve) => setTimeout(resolve));

/** Starts a playground on the real engine. `launch` may wrap the port, to delay or break it. */
export async function rig(launch = (_onCrash) => serveInMemory(harborview)) {
  const first = await recordFirstState(await connectHost(serveInMemory(harborview)), {});
  const playground = new Playground(first, { launch, afterPaint: (task) => task() });
  onTestFinished(playground.start());
  await vi.waitUntil(() => playground.engine.status.value !== 'starting');
  await settle();
  const { workspace, gate, engine, server, history } = playground;

  return Object.assign(playground, {
    async type(flow, rest = {}) {
      workspace.edit({ text: typeof flow === 'string' ? flow : JSON.stringify(flow), ...rest });
      await settle();
    },
    async example(name) {
      workspace.open({ work: workOf(findExample(name)), origin: { kind: 'example', name } });
      await settle();
    },
    /** Waits for an action, giving the gate these answers in turn, and tells what it asked. */
    async answering(action, ...answers) {
      const asked = [];
      const stop = gate.pending.subscribe((request) => {
        if (!request) return;
        asked.push(request);
        const answer = answers.shift() ?? false;
        queueMicrotask(() => gate.answer(answer));
      });
      const result = await action();
      stop();
      return { asked, result, run: history.shown.value };
    },
    sent: (tool) => engine.wire.exchanges.value.filter((exchange) => exchange.tool === tool),
    stateOf: (id) => server.world.value.devices.find((device) => device.id === id)?.state,
  });
}
