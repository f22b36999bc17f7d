import type { JSX } from 'preact';
import type { DeviceState } from '../../../../engines/harborview/grammar/wire.ts';
import { Device, type Box } from './Device.tsx';
import { describeState } from './devices.ts';

/** A device that has a place in the building. */
export interface FixtureProps {
  id: string;
  name: string;
  box: Box;
  state: DeviceState | undefined;
}

function frame({ id, name, box, state }: FixtureProps): Omit<Parameters<typeof Device>[0], 'children'> {
  return { id, box, label: `${name}: ${describeState(id, state)}`, isRemoved: !state };
}

/** A lamp, whose glow fills its room as brightly as it is set. */
export function Light(props: FixtureProps): JSX.Element {
  const { name, box, state } = props;
  const level = state?.on ? 0.25 + (0.75 * Number(state.brightness)) / 100 : 0;
  return (
    <Device {...frame(props)}>
      <rect class="hv-glow" width={box[2]} height={box[3]} style={{ opacity: level }} />
      <g class={state?.on ? 'hv-lamp hv-on' : 'hv-lamp'} transform={`translate(${box[2] / 2} 28)`}>
        <circle class="hv-rays" r={13} pathLength={12} style={{ opacity: level }} />
        <circle r={7} />
        <path d="M-5-5 5 5M5-5-5 5" />
        <text class="hv-place" y={33}>
          {name}
        </text>{' '}
        <text y={48}>{describeState(props.id, state)}</text>
      </g>
    </Device>
  );
}

/** A padlock, in the room that it guards. */
export function Lock(props: FixtureProps): JSX.Element {
  const { name, box, state } = props;
  return (
    <Device {...frame(props)}>
      <g class={state?.locked === false ? 'hv-lock hv-on' : 'hv-lock'}>
        <rect class="hv-wash" width={box[2]} height={box[3]} />
        <path class="hv-shackle" d="M15.5 30v-6a4.5 4.5 0 0 1 9 0v3" />
        <rect class="hv-solid" x={12} y={27} width={16} height={12} rx={2} />
        <text class="hv-place" x={36} y={27}>
          {name}
        </text>{' '}
        <text x={36} y={42}>
          {describeState(props.id, state)}
        </text>
      </g>
    </Device>
  );
}

/** A pair of doors that swing out over the quay. */
export function Door(props: FixtureProps): JSX.Element {
  const { state } = props;
  return (
    <Device {...frame(props)}>
      <g class={state?.open ? 'hv-door hv-on' : 'hv-door'}>
        <path class="hv-swing" d="M30 6A20 20 0 0 1 10 26M30 6A20 20 0 0 0 50 26" />
        <path class="hv-leaf" d="M10 6h19.5" />
        <path class="hv-leaf hv-right" d="M50 6H30.5" />
        <text x={57} y={24}>
          door {describeState(props.id, state)}
        </text>
      </g>
    </Device>
  );
}

/** The thermostat of a floor. Its column stands as high as its target. */
export function Thermostat(props: FixtureProps): JSX.Element {
  const { name, box, state } = props;
  const height = state ? (Number(state.target_celsius) - 8) / 27 : 0;
  return (
    <Device {...frame(props)}>
      <g class={state?.eco ? 'hv-climate hv-on' : 'hv-climate'} transform={`translate(${box[2] - 12} 0)`}>
        <path d="M-3 15V6.5a3 3 0 0 1 6 0V15a4.5 4.5 0 1 1-6 0" />
        <path class="hv-column" d="M0 18V6" style={{ scale: `1 ${height}` }} />
        <circle class="hv-solid" cy={18.4} r={2} />
        <text x={-11} y={18}>
          <tspan class="hv-quiet">{name}</tspan> {describeState(props.id, state)}
        </text>
      </g>
    </Device>
  );
}
