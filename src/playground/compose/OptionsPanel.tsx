import type { JSX } from 'preact';
import { TRACE_LEVELS } from '../../protocol/constants.ts';
import { Name, SiteLink } from '../parts/Name.tsx';
import { usePlayground } from '../state/context.ts';

/** The members of an execute request that a first Run can do without. */
export function OptionsPanel(): JSX.Element {
  const { options, server } = usePlayground();
  const { traceLevel, store, idempotencyKey, heldToken } = options;
  const isStale = heldToken.value !== undefined && heldToken.value !== server.catalogVersion.value;
  return (
    <div class="pg-fold pg-options" role="group" aria-label="Run options">
      <label>
        Trace level
        <select
          class="field"
          value={traceLevel.value ?? ''}
          onChange={({ currentTarget }) =>
            (traceLevel.value = TRACE_LEVELS.find((level) => level === currentTarget.value))
          }
        >
          <option value="">default (full)</option>
          {TRACE_LEVELS.map((level) => (
            <option value={level}>{level}</option>
          ))}
        </select>
      </label>
      <label>
        Store
        <select
          class="field"
          value={String(store.value ?? '')}
          onChange={({ currentTarget: { value } }) => (store.value = value === '' ? undefined : value === 'true')}
        >
          <option value="">default (kept)</option>
          <option value="true">true</option>
          <option value="false">false</option>
        </select>
      </label>
      <label>
        Idempotency key
        <input
          class="field"
          value={idempotencyKey.value}
          placeholder="none"
          autocapitalize="off"
          spellcheck={false}
          onInput={(event) => (idempotencyKey.value = event.currentTarget.value)}
        />
      </label>
      {traceLevel.value === 'none' && (
        <p class="pg-aside">
          A Client <SiteLink to="/r/no-untraced-first-run/">never runs a flow untraced the first time</SiteLink>, so a
          new flow goes at summary once.
        </p>
      )}
      <p class="pg-row">
        <label class="pg-check">
          <input
            type="checkbox"
            checked={heldToken.value !== undefined}
            onChange={({ currentTarget }) =>
              (heldToken.value = currentTarget.checked ? server.catalogVersion.peek() : undefined)
            }
          />
          Hold the catalog token
        </label>
        <code>{heldToken.value ?? server.catalogVersion.value}</code>
        {isStale && <span class="chip tone-warn">stale</span>}
      </p>
      {heldToken.value !== undefined && (
        <p class="pg-aside">
          {isStale
            ? 'The catalog has changed since. The next Run meets '
            : 'Now remove a device or promote a flow, and Run to meet '}
          <Name name="catalog_drift" />.
        </p>
      )}
    </div>
  );
}
