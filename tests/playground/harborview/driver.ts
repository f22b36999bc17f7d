import { rig, settle as deliver } from '../rig.ts';

/** Waits for every answer under way, and then for the verdicts on them. */
export const settle = () => deliver().then(deliver).then(deliver);

/** Starts a playground on the real engine and Host, and gives the hands of a user. */
export async function drive(tab?) {
  const playground = await rig(undefined, tab);
  return {
    playground,
    /** Types a flow, or leaves the one in the editor, and presses Run. */
    async run(flow?, { input, mode = 'immediate', testRun = false, deny = false } = {}) {
      playground.workspace.edit({
        ...(flow && { text: JSON.stringify(flow) }),
        ...(input && { input: JSON.stringify(input) }),
        mode,
      });
      playground.workspace.setOptions({ test_run: testRun });
      await playground.answering(playground.run, !deny);
      await settle();
    },
    async advance(args) {
      const answer = await playground.runner.call('world_advance', args);
      await settle();
      return answer;
    },
  };
}
