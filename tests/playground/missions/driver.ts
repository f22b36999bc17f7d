import { effect } from '@preact/signals';
import { onTestFinished } from 'vitest';
import { harborview } from '../../../src/engines/harborview/index.ts';
import { connectHost, serveInMemory } from '../../../src/mcp/index.ts';
import { recordFirstState } from '../../../src/playground/state/first-state.ts';
import { Playground } from '../../../src/playground/state/playground.ts';

const launch = () => serveInMemory(harborview);
const first = await recordFirstState(await connectHost(launch()), {});

/** In memory, everything that is pending has happened by the next turn of the event loop. */
export const settle = () => new Promise((resolve) => setTimeout(resolve));

/** Starts the playground's state on the real engine and Host, and gives the hands of a user. */
export async function drive(surroundings = {}) {
  const playground = new Playground(first, { launch, afterPaint: (task) => task(), ...surroundings });
  let approves = true;
  onTestFinished(playground.start());
  onTestFinished(
    effect(() => {
      if (playground.gate.pending.value) queueMicrotask(() => playground.gate.answer(approves));
    }),
  );
  await settle();

  return {
    playground,
    /** Types a flow, or leaves the one in the editor, and presses Run. */
    async run(flow?, { input, mode, testRun = false, deny = false } = {}) {
      playground.workspace.edit({
        ...(flow && { text: JSON.stringify(flow) }),
        ...(input && { input: JSON.stringify(input) }),
        mode: mode ?? 'immediate',
      });
      playground.options.testRun.value = testRun;
      approves = !deny;
      await playground.run();
      await settle();
    },
    async advance(args) {
      const answer = await playground.runner.call('world_advance', args);
      await settle();
      return answer;
    },
  };
}
