import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isDeviceEntry, type DeviceEntry } from '../../engines/harborview/grammar/wire.ts';
import type { CatalogEntry } from '../../protocol/wire.ts';
import { Json } from '../parts/Json.tsx';
import { Risk } from '../parts/Risk.tsx';
import { usePlayground } from '../state/context.ts';
import { Choice, Sheet } from './Sheet.tsx';
import { useHost } from './use-host.ts';

/** The catalog, searched by the server itself. */
export function CatalogSheet(): JSX.Element {
  const { server, selection } = usePlayground();
  const [query, setQuery] = useState('');
  const q = query.trim();
  const version = server.catalogVersion.value;
  const found = useHost((host) => (q === '' ? undefined : host.language().catalog({ q })), `${version} ${q}`);
  const entries = q !== '' && found?.type === 'result' ? found.value.items : server.catalog.value;
  const [chosenId, setChosenId] = useState(selection.devices.peek()[0]);
  const chosen = entries.find(({ id }) => id === chosenId) ?? entries.find(isDeviceEntry) ?? entries[0];
  return (
    <>
      <Sheet label="Catalog entries" narrow>
        <input
          class="field"
          type="search"
          aria-label="Search the catalog"
          placeholder="Search the catalog"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
        />
        <div>
          {entries.map(({ id, kind }) => (
            <Choice key={id} chosen={id === chosen?.id} onChoose={() => setChosenId(id)}>
              <code>{id}</code> <span class="pg-aside">{kind}</span>
            </Choice>
          ))}
        </div>
        <p class="pg-aside">
          {entries.length === 0 && 'Nothing matches. '}Token <code>{version}</code>
        </p>
      </Sheet>
      {chosen && <Entry entry={chosen} />}
    </>
  );
}

function Entry({ entry }: { entry: CatalogEntry }): JSX.Element {
  const { view } = usePlayground();
  return (
    <Sheet label="Catalog entry">
      <div class="pg-row">
        <h3>{entry.name}</h3> <Risk level={entry.risk} />
        {entry.tags?.map((tag) => (
          <span class="chip">{tag}</span>
        ))}
      </div>
      <p>{entry.description}</p>
      {isDeviceEntry(entry) ? (
        <Abilities device={entry} />
      ) : (
        <p>
          <button type="button" class="pg-link" onClick={() => view.openDrawer('promote')}>
            Run it by ref in the Promote drawer
          </button>
        </p>
      )}
      <details>
        <summary>The entry as JSON</summary>
        <Json value={entry} label="From pilotage_catalog" />
      </details>
    </Sheet>
  );
}

function Abilities({ device }: { device: DeviceEntry }): JSX.Element {
  const { view } = usePlayground();
  const insert = (action: string): void => view.withEditor((editor) => editor.insertDevice(device.id, action));
  return (
    <ul class="pg-list">
      {device.actions.map(({ name, description, parameters, risk }) => (
        <li key={name}>
          <div>
            <code>
              <b>{name}</b>({Object.keys(parameters.properties).join(', ')})
            </code>{' '}
            <Risk level={risk} />
            <p class="pg-aside">{description}</p>
          </div>
          <button type="button" class="button small" aria-label={`Insert step: ${name}`} onClick={() => insert(name)}>
            Insert step
          </button>
        </li>
      ))}
      {device.events.map(({ name, description }) => (
        <li key={name}>
          <div>
            <code>{name}</code> <span class="chip">event</span>
            <p class="pg-aside">{description}</p>
          </div>
        </li>
      ))}
    </ul>
  );
}
