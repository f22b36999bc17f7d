import type { JSX } from 'preact';
import type { Answer } from '../../host/answers.ts';
import type { LanguageReader } from '../../host/language-reader.ts';
import type { GuideFetchResult } from '../../protocol/wire.ts';
import { withCommas } from '../../protocol/wording.ts';
import { useHost, usePlayground, useSession } from '../context.ts';
import { Markdown } from '../drawer/Markdown.tsx';
import { SiteLink } from '../parts/Name.tsx';
import { HowToConnect } from './HowToConnect.tsx';

const MOST_IDS = 24;

/** The third column: how to connect, and then what the server teaches. */
export function GuideColumn(): JSX.Element {
  const { status, language } = useSession();
  return (
    <section class="rm-guide" data-testid="guide" aria-labelledby="rm-title" tabIndex={0}>
      {status.value === 'ready' ? <Teaching key={language.value?.name} /> : <HowToConnect />}
    </section>
  );
}

async function readCoreGuide(language: LanguageReader): Promise<Answer<GuideFetchResult> | 'none'> {
  const index = await language.guides();
  if (index.type !== 'result') return index;
  const core = index.value.guides.find(({ level }) => level === 'core');
  return core ? language.guide(core.id) : 'none';
}

function Teaching(): JSX.Element {
  const { view } = usePlayground();
  const { language, catalog, catalogFailure } = useSession();
  const answer = useHost(readCoreGuide);
  const entries = catalog.value;
  return (
    <>
      <h2 id="rm-title" translate={false}>
        {language.value?.title} <small>{language.value?.name}</small>
      </h2>
      {catalogFailure.value !== undefined && (
        <p class="pg-problem">The catalog could not be loaded. {catalogFailure.value}</p>
      )}
      {entries.length > 0 && (
        <div class="pg-row rm-ids" role="group" aria-label="Insert a catalog id">
          <span class="pg-aside">Catalog</span>
          {entries.slice(0, MOST_IDS).map(({ id }) => (
            <button
              type="button"
              class="button small"
              title="Insert in the editor"
              translate={false}
              onClick={() => view.withEditor((editor) => editor.insert(id))}
            >
              <code>{id}</code>
            </button>
          ))}
          {entries.length > MOST_IDS && (
            <button type="button" class="pg-link" onClick={() => view.openDrawer('catalog')}>
              All {withCommas(entries.length)}
            </button>
          )}
        </div>
      )}
      {answer === undefined ? (
        <p class="pg-aside">Reading the core guide…</p>
      ) : answer === 'none' ? (
        <p class="pg-problem">
          The server lists no <SiteLink to="/start/guides/">core guide</SiteLink> for this Language.
        </p>
      ) : answer.type === 'result' ? (
        <Markdown text={answer.value.guide.body} />
      ) : (
        <p class="pg-problem">The core guide could not be loaded. {answer.message}</p>
      )}
      <p>
        <button type="button" class="pg-link" onClick={() => view.openDrawer('guides')}>
          All the guides
        </button>
      </p>
    </>
  );
}
