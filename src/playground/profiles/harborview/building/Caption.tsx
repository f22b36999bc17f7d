import type { JSX } from 'preact';
import { usePlayground } from '../../../context.ts';
import { isTestRun, traceOf } from '../../../session/run.ts';
import { stateOf } from './devices.ts';
import type { Picture } from './scene.ts';

/** Says what the plan shows, whenever that is more than the building as it is. */
export function Caption({ scene, backToNow }: { scene: Picture; backToNow(): void }): JSX.Element | null {
  const { session, view } = usePlayground();
  const { selection, history, server } = session.value;
  const run = history.shown.value;
  const device = selection.target.value;
  const step = selection.step.value;

  if (scene.tense !== 'now') {
    return (
      <p class="hv-caption">
        <span>
          Just after <code>{scene.after}</code> in Run {run?.number}
          {scene.tense === 'rehearsal' ? ', on a copy. None of this really happened.' : '.'}
        </span>
        <button type="button" class="button small" onClick={backToNow}>
          Back to now
        </button>
      </p>
    );
  }
  if (device !== undefined) {
    return (
      <p class="hv-caption">
        <span role="status">
          <code>{device}</code> is called by {step === undefined ? 'no step of the plan' : <code>{step}</code>}.
        </span>
        {stateOf(scene.moment, device) && !server.isWatched && (
          <button type="button" class="button small" onClick={() => view.withEditor((editor) => editor.insert(device))}>
            Add a step
          </button>
        )}
      </p>
    );
  }
  if (!run || !isTestRun(run) || !traceOf(run)) return null;
  return (
    <p class="hv-caption">
      <span>Run {run.number} was a test run, so nothing here has changed.</span>
      <button type="button" class="button small" onClick={() => selection.pickEntry(Infinity)}>
        Show it
      </button>
    </p>
  );
}
