import type { JSX } from 'preact';
import { parseTime } from '../../../../engines/harborview/grammar/time.ts';
import { Device, type Box } from './Device.tsx';
import { HEAD_COUNT, METER, NOTIFIER, stateOf } from './devices.ts';
import type { Moment } from './replay.ts';

const PEOPLE = 'M16 10.5a4 4 0 1 0 0 8 4 4 0 0 0 0-8M8 30c0-5 3.5-7.5 8-7.5s8 2.5 8 7.5z';
const BOLT = 'M18 9 9.5 22H15l-1.5 9L22.5 18H17z';
const LETTER = 'M6 14.5h18v13H6zM6 15l9 7.5 9-7.5';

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
  const missing = isRemoved ? 'removed' : 'unknown';
  return (
    <Device id={id} box={box} label={`${name}: ${isKnown ? `${value} ${unit}` : missing}`} isRemoved={isRemoved}>
      <path d={icon} />
      <Figure x={29} value={isKnown ? String(value) : isRemoved ? '–' : '?'} caption={isKnown ? unit : missing} />
    </Device>
  );
}

/** A figure over its caption. */
function Figure({ x, value, caption }: { x: number; value: string; caption: string }): JSX.Element {
  return (
    <>
      <text class="hv-figure" x={x} y={20}>
        {value}
      </text>{' '}
      <text class="hv-quiet" x={x} y={34}>
        {caption}
      </text>
    </>
  );
}

/** The clock and the three devices that belong to no room. */
export function Instruments({ moment }: { moment: Moment }): JSX.Element {
  const minute = parseTime(moment.time) ?? 0;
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
        <Figure x={34} value={moment.time} caption="clock" />
      </g>
      <Gauge
        moment={moment}
        id={HEAD_COUNT}
        name="Occupancy"
        box={[89, 0, 76, 42]}
        icon={PEOPLE}
        unit={people}
        value={moment.occupancy}
      />
      <Gauge
        moment={moment}
        id={METER}
        name="Power"
        box={[165, 0, 80, 42]}
        icon={BOLT}
        unit="kW"
        value={moment.power_kw}
      />
      <Gauge
        moment={moment}
        id={NOTIFIER}
        name="Messages"
        box={[244, 0, 96, 42]}
        icon={LETTER}
        unit="sent today"
        value={sent}
      />
    </>
  );
}
