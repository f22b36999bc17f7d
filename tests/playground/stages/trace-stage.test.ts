import { expect, test } from 'vitest';
import { TraceStage } from '../../../src/playground/stages/TraceStage.tsx';
import { draw, rig } from '../rig.ts';

function jsonAfter(pg, label) {
  const [, text] = draw(pg, TraceStage).split(label);
  return JSON.parse(text.slice(text.indexOf('{')));
}

test('the JSON of a stored Run is the answer of the trace tool', async () => {
  const pg = await rig();
  const { run } = await pg.answering(pg.run);
  expect(jsonAfter(pg, 'The answer of trace_run')).toEqual(run.fetched);
});

test('the JSON of a Run that was not stored is its inline trace, until the trace tool is asked', async () => {
  const pg = await rig();
  pg.workspace.setOptions({ store: false });
  const { run } = await pg.answering(pg.run);
  expect(jsonAfter(pg, 'The trace, inline with the outcome')).toEqual(run.response.trace);
  await pg.runner.fetchTrace(run, 'full');
  expect(jsonAfter(pg, 'The answer of trace_run').error.kind).toBe('not_found');
});
