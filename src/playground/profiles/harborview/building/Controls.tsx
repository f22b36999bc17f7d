import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { MINUTES_A_DAY, padTime } from '../../../../engines/harborview/grammar/time.ts';
import { useSession } from '../../../context.ts';
import type { Advance } from './advance.ts';
import { buildingOf } from './building.ts';
import { DOCK_CLOSED, DOCK_OPENED, DOCK_SENSOR, stateOf } from './devices.ts';

const LEAPS = { '+10 min': 10, '+1 hour': 60, '+1 day': MINUTES_A_DAY };

interface RowProps {
  /** The id of the row's one field, whose name is `value`. */
  field: string;
  label: string;
  action: string;
  /** What the field sets, as it is in the building now. */
  present: unknown;
  submit(value: string): void;
  children: ComponentChildren;
}

function Row({ field, label, action, present, submit, children }: RowProps): JSX.Element {
  const session = useSession();
  const form = useRef<HTMLFormElement>(null);
  const isSent = useRef(false);
  // What was typed is about one building, and once sent, about one moment. A value that was refused stays to be mended.
  useLayoutEffect(() => form.current?.reset(), [session]);
  useLayoutEffect(() => void (isSent.current && form.current?.reset()), [present]);
  return (
    <form
      ref={form}
      onInput={() => (isSent.current = false)}
      class="hv-row"
      onSubmit={(event) => {
        event.preventDefault();
        isSent.current = true;
        submit(String(new FormData(event.currentTarget).get('value')).trim());
      }}
    >
      <label for={field}>{label}</label>
      {children}
      <button class="button small" aria-label={`${action} ${label.toLowerCase()}`}>
        {action}
      </button>
    </form>
  );
}

/** The world around the building, played by hand. The engine judges each value, so its messages are the ones shown. */
export function Controls({ advance, reset }: { advance: Advance; reset(): void }): JSX.Element {
  const world = buildingOf(useSession()).world.value;
  const door = stateOf(world, DOCK_SENSOR);
  return (
    <div class="hv-controls">
      <Row
        field="hv-time"
        label="Clock"
        action="Set"
        present={world.time}
        submit={(time) => advance({ to_time: padTime(time) ?? time })}
      >
        <input id="hv-time" name="value" class="field" required autocomplete="off" placeholder="HH:MM" />
      </Row>
      <div class="hv-row hv-leaps">
        {Object.entries(LEAPS).map(([label, minutes]) => (
          <button key={label} type="button" class="button small" data-repeats onClick={() => advance({ minutes })}>
            {label}
          </button>
        ))}
      </div>
      <Row
        field="hv-people"
        label="Occupancy"
        present={world.occupancy}
        action="Set"
        submit={(count) => advance({ set_occupancy: Number(count) })}
      >
        <input id="hv-people" name="value" class="field" required type="number" placeholder={String(world.occupancy)} />
      </Row>
      <button
        type="button"
        class="button small"
        disabled={!door}
        onClick={() => advance({ fire_event: door?.open ? DOCK_CLOSED : DOCK_OPENED })}
      >
        {door?.open ? 'Close' : 'Open'} the dock door
      </button>
      <Row
        field="hv-removal"
        label="Device"
        action="Remove"
        present={world.devices.length}
        submit={(id) => advance({ remove_device: id })}
      >
        <select id="hv-removal" name="value" class="field" required>
          <option value="">Choose…</option>
          {world.devices.map(({ id }) => (
            <option key={id}>{id}</option>
          ))}
        </select>
      </Row>
      <button
        type="button"
        class="button small hv-reset"
        title="Starts a new Session: Runs, automations and promotions go, and your flow stays"
        onClick={reset}
      >
        Reset the building
      </button>
    </div>
  );
}
