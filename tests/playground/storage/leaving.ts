import { call, rig } from '../rig.ts';

export const LIGHT = { steps: [call('on', 'light.lobby', 'turn_on')] };

export async function withLightOn() {
  const pg = await rig();
  await pg.type(LIGHT);
  await pg.run();
  return pg;
}

/**
 * Leaves the page, lets `meanwhile` touch the tab's storage, and comes back in the same tab: by a link if there is a
 * `fragment`, and otherwise by a reload. `launch` starts the new page's engine.
 */
export function comeBack(pg, { fragment, launch, meanwhile } = {}) {
  pg.tab.fire('pagehide');
  pg.stop();
  meanwhile?.(pg.tab.own.records);
  const tab = pg.tab.reloaded();
  if (fragment !== undefined) tab.history.replaceState(null, '', fragment);
  return rig(launch, tab);
}
