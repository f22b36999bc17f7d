import type { JSX } from 'preact';
import { parseTime } from '../../engines/harborview/grammar/time.ts';
import { Device, type Box } from './Device.tsx';
import { HEAD_COUNT, METER, NOTIFIER, stateOf } from './devices.ts';
import type { Moment } from './replay.ts';

const PEOPLE = 'M16 10.5a4 4 0 1 0 0 8 4 4 0 0 0 0-8M8 30c0-5 3.5-7.5 8-7.5s8 2.5 8 7.5z';
const BOLT = 'M18 9 9.5 22H15l-1.5 9L22.5 18H17z';
const LETTER = 'M7 13.5h19v14H7zM7 14l9.5 8L26 14';

interface GaugeProps {
  id: string;
  name: string;
  box: Box;
  icon: string;
  unit: string;
  value: unknown;
  moment: Moment;
}

function Gauge({ id, name, box, icon, unit, value, moment }: GaugeProps): JSX.Element {
  const isRemoved = !stateOf(moment, id);
  const isKnown = !isRemoved && value !== undefined;
  const missing = isRemoved ? 'removed' : 'not traced';
  return (
    <Device id={id} box={box} label={`${name}: ${isKnown ? `${value} ${unit}` : missing}`} isRemoved={isRemoved}>
      <path d={icon} />
      <Figure x={31} value={isKnown ? String(value) : '–'} caption={isKnown ? unit : missing} />
    </Device>
  );
}

/** A figure over its caption. The key restarts its flash whenever it changes. */
function Figure({ x, value, caption }: { x: number; value: string; caption: string }): JSX.Element {
  return (
    <>
      <text key={value} class="hv-figure" x={x} y={20}>
        {value}
      </text>
      <text class="hv-quiet" x={x} y={34}>
        {caption}
      </text>
    </>
  );
}

/** The clock and the three devices that belong to no room. */
export function Instruments({ moment }: { moment: Moment }): JSX.Element {
  const minute = parseTime(moment.time) ?? 0;
  const daypart = ['night', 'morning', 'afternoon', 'evening'][Math.floor(minute / 360)] ?? '';
  const sent = stateOf(moment, NOTIFIER)?.sent_today;
  const people = moment.occupancy === 1 ? 'person' : 'people';
  return (
    <>
      <g role="img" aria-label={`Clock: ${moment.time}`}>
        <g transform="translate(16 21)">
          <circle r={12} />
          <path class="hv-hand" d="M0 0v-6" style={{ rotate: `${minute / 2}deg` }} />
          <path class="hv-hand" d="M0 0v-9" style={{ rotate: `${(minute % 60) * 6}deg` }} />
        </g>
        <Figure x={34} value={moment.time} caption={daypart} />
      </g>
      <Gauge
        moment={moment}
        id={HEAD_COUNT}
        name="Occupancy"
        box={[88, 0, 80, 42]}
        icon={PEOPLE}
        unit={people}
        value={moment.occupancy}
      />
      <Gauge
        moment={moment}
        id={METER}
        name="Power"
        box={[166, 0, 86, 42]}
        icon={BOLT}
        unit="kW"
        value={moment.power_kw}
      />
      <Gauge
        moment={moment}
        id={NOTIFIER}
        name="Messages"
        box={[248, 0, 92, 42]}
        icon={LETTER}
        unit="sent today"
        value={sent}
      />
    </>
  );
}
