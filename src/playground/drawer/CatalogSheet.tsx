import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { CatalogEntry } from '../../protocol/wire.ts';
import { Json } from '../parts/Json.tsx';
import { Risk } from '../parts/Name.tsx';
import { useHost, usePlayground, useSession } from '../context.ts';
import { isEscape } from '../gestures.ts';
import { Choice, Sheet } from './Sheet.tsx';

const MOST_LISTED = 500;

/** The catalog, searched by the server itself if it can. */
export function CatalogSheet(): JSX.Element {
  const session = useSession();
  const [query, setQuery] = useState('');
  const q = query.trim();
  const version = session.catalogVersion.value;
  const asks = q !== '' && session.declares('catalog.search');
  const found = useHost((language) => (asks ? language.catalog({ q }) : undefined), `${version} ${q}`);
  const matches = ({ id, name }: CatalogEntry): boolean => `${id} ${name}`.toLowerCase().includes(q.toLowerCase());
  const entries = asks && found?.type === 'result' ? found.value.items : session.catalog.value.filter(matches);
  const [chosenId, setChosenId] = useState(session.selection.targets.peek()[0]);
  const chosen = entries.find(({ id }) => id === chosenId) ?? entries[0];
  // Not every browser clears a search field by itself.
  const clearOnEscape = (event: KeyboardEvent): void => {
    if (!isEscape(event) || query === '') return;
    event.preventDefault();
    setQuery('');
  };
  if (!session.declares('catalog')) return <Sheet label="Catalog entries">The manifest declares no catalog.</Sheet>;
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
          onKeyDown={clearOnEscape}
        />
        <div>
          {entries.slice(0, MOST_LISTED).map(({ id, kind }) => (
            <Choice key={id} chosen={id === chosen?.id} onChoose={() => setChosenId(id)}>
              <code>{id}</code> <span class="pg-aside">{kind}</span>
            </Choice>
          ))}
        </div>
        <p class="pg-aside">
          {session.catalogFailure.value ?? (entries.length === 0 && 'Nothing matches.')}
          {entries.length > MOST_LISTED && `The first ${MOST_LISTED} of ${entries.length}.`} Token{' '}
          <code>{version}</code>
        </p>
      </Sheet>
      {chosen && <Entry entry={chosen} />}
    </>
  );
}

function Entry({ entry }: { entry: CatalogEntry }): JSX.Element {
  const { EntryDetails = InsertButton } = useSession().profile ?? {};
  return (
    <Sheet label="Catalog entry">
      <div class="pg-row">
        <h3>{entry.name}</h3> <Risk level={entry.risk} hints={entry.risk_hints} />
        {entry.tags?.map((tag) => (
          <span class="chip">{tag}</span>
        ))}
      </div>
      <p>{entry.description}</p>
      <EntryDetails entry={entry} />
      <details>
        <summary>The entry as JSON</summary>
        <Json value={entry} label="From pilotage_catalog" />
      </details>
    </Sheet>
  );
}

function InsertButton({ entry }: { entry: CatalogEntry }): JSX.Element {
  const { view } = usePlayground();
  return (
    <p>
      <button type="button" class="button small" onClick={() => view.withEditor((editor) => editor.insert(entry.id))}>
        Insert in the editor
      </button>
    </p>
  );
}
