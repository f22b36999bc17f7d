const CALLS = [
  { device: 'light.lobby', action: 'set_brightness', with: { percent: 40 } },
  { device: 'sensor.occupancy', action: 'read' },
  { device: 'hvac.zone1', action: 'set_target', with: { celsius: 21 } },
  { device: 'lock.dock_door', action: 'lock' },
];

const calls = (count: number, prefix: string): object[] =>
  Array.from({ length: count }, (_, index) => ({ id: prefix + index, do: 'call', ...CALLS[index % CALLS.length] }));

/** A valid flow that declares this many calls. */
export function declaredSteps(count: number): object {
  return { steps: calls(count, 'step_') };
}

/** A valid flow that executes 50 steps or 500: a loop over the three lights inside another, and a few calls after it. */
export function executedSteps(count: 50 | 500): object {
  const loop = (id: string, steps: object[]): object => ({ id, do: 'for_each', in: { devices: 'lighting' }, steps });
  const body = Math.floor((count - 4) / 9);
  return { steps: [loop('outer', [loop('inner', calls(body, 'body_'))]), ...calls(count - 4 - 9 * body, 'after_')] };
}

/** The text of a flow with one step a line. Its first line ends with a device, two characters from the end. */
export function longFlowText(steps: number): string {
  const rest = calls(steps - 1, 'step_').map((step) => `  ${JSON.stringify(step)}`);
  return `{"steps": [{"device": "light.lobby",\n  "id": "first", "do": "call", "action": "turn_on"},\n${rest.join(',\n')}\n]}`;
}
