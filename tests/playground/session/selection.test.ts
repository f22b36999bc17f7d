import { expect, test } from 'vitest';
import { call, rig } from '../rig.ts';

const lit = ({ selection }) => [selection.step.value, selection.targets.value, selection.cursor.value];

test('a step lights every device that it may call, a trace entry the one that it did', async () => {
  const pg = await rig();
  await pg.openExample('loop');
  await pg.run();
  pg.selection.pickStep('dim');
  expect(lit(pg)).toEqual(['dim', ['light.floor2_east', 'light.floor2_west', 'light.lobby'], undefined]);
  pg.selection.pickEntry(2);
  expect(lit(pg)).toEqual(['dim', ['light.floor2_west'], 2]);
  pg.selection.pickEntry(99);
  expect(lit(pg)).toEqual(['dim', ['light.lobby'], 3]);
  await pg.run();
  expect(lit(pg)).toEqual([undefined, [], undefined]);
});

test('picking a device again goes through the steps that call it, and then lets go', async () => {
  const pg = await rig();
  await pg.type({ steps: [call('on', 'light.lobby', 'turn_on'), call('off', 'light.lobby', 'turn_off')] });
  const picks = [1, 2, 3].map(() => (pg.selection.pickTarget('light.lobby'), lit(pg).slice(0, 2)));
  expect(picks).toEqual([
    ['on', ['light.lobby']],
    ['off', ['light.lobby']],
    [undefined, []],
  ]);
});
