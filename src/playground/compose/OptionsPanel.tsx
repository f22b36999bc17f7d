import type { JSX } from 'preact';
import { TRACE_LEVELS } from '../../protocol/constants.ts';
import { isObject } from '../../protocol/json.ts';
import { usePlayground, useSession } from '../context.ts';
import { JsonField } from '../parts/JsonField.tsx';
import { Name, SiteLink } from '../parts/Name.tsx';
import type { PlaygroundSession } from '../session/session.ts';
import { foreseeDrift } from '../stages/verdicts.ts';

/** The field for `context`, labelled with the members that the manifest's schema names. */
export function ContextField(): JSX.Element {
  const { workspace } = usePlayground();
  const { properties } = useSession().language.value?.context_schema ?? {};
  const members = isObject(properties) ? Object.keys(properties).slice(0, 8) : [];
  return (
    <JsonField
      label={members.length > 0 ? `Context (JSON): ${members.join(', ')}` : 'Context (JSON)'}
      testId="context"
      text={workspace.current.value.work.context}
      onInput={(context) => workspace.edit({ context })}
    />
  );
}

/** The members of an execute request that a first Run can do without. */
export function OptionsPanel({ withContext }: { withContext: boolean }): JSX.Element {
  const { workspace } = usePlayground();
  const session = useSession();
  const { options, context } = workspace.current.value.work;
  const { trace = 'full', retention, context_schema } = session.language.value ?? {};
  const [held, current] = [options.expected_catalog_version, session.catalogVersion.value];
  const isStale = held !== undefined && current !== undefined && held !== current;
  return (
    <div class="pg-fold pg-options" role="group" aria-label="Run options">
      <label>
        Trace level
        <select
          class="field"
          value={options.trace_level ?? ''}
          onChange={({ currentTarget }) =>
            workspace.setOptions({ trace_level: TRACE_LEVELS.find((level) => level === currentTarget.value) })
          }
        >
          <option value="">default ({trace})</option>
          {TRACE_LEVELS.map((level) => (
            <option value={level}>{level}</option>
          ))}
        </select>
      </label>
      <label>
        Store
        <select
          class="field"
          value={String(options.store ?? '')}
          onChange={({ currentTarget: { value } }) =>
            workspace.setOptions({ store: value === '' ? undefined : value === 'true' })
          }
        >
          <option value="">default ({retention === 'none' ? 'not kept' : 'kept'})</option>
          <option value="true">true</option>
          <option value="false">false</option>
        </select>
      </label>
      {(options.idempotency_key !== undefined || session.declares('execute.idempotency')) && (
        <label>
          Idempotency key
          <input
            class="field"
            value={options.idempotency_key ?? ''}
            placeholder="none"
            autocapitalize="off"
            spellcheck={false}
            onInput={(event) => workspace.setOptions({ idempotency_key: event.currentTarget.value })}
          />
        </label>
      )}
      {withContext && (context_schema !== undefined || context !== '') && <ContextField />}
      {options.trace_level === 'none' && (
        <p class="pg-aside">
          A Client <SiteLink to="/r/no-untraced-first-run/">never runs a program untraced the first time</SiteLink>, so
          the first Run of a new program uses the level summary.
        </p>
      )}
      {(held ?? current) !== undefined && (
        <p class="pg-row">
          <label class="pg-check">
            <input
              type="checkbox"
              checked={held !== undefined}
              onChange={({ currentTarget }) =>
                workspace.setOptions({ expected_catalog_version: currentTarget.checked ? current : undefined })
              }
            />
            Hold the catalog token
          </label>
          <code>{held ?? current}</code>
          {isStale && <span class="chip tone-warn">stale</span>}
        </p>
      )}
      {held !== undefined && <Forecast session={session} />}
    </div>
  );
}

function Forecast({ session }: { session: PlaygroundSession }): JSX.Element {
  const drift = <Name name="catalog_drift" />;
  const forecasts = {
    current: (
      <>
        To get {drift}, change a catalog entry that this {session.noun} does not use, then press Run.
      </>
    ),
    unsent: <>Run sends nothing until the {session.noun} is valid, and its input and context are JSON.</>,
    'key-used': <>This idempotency key has been used, and the server looks at the key before the token.</>,
    drift: <>The catalog has changed since you held the token. The next Run will get {drift}.</>,
  };
  return <p class="pg-aside">{forecasts[foreseeDrift(session)]}</p>;
}
