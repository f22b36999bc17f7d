import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../protocol/wording.ts';
import { SiteLink } from '../parts/Name.tsx';
import { Markdown } from './Markdown.tsx';
import { Choice, Sheet } from './Sheet.tsx';
import { useHost } from '../context.ts';

/** The guides from which an agent learns the language, fetched as an agent would. */
export function GuidesSheet(): JSX.Element {
  const index = useHost((language) => language.guides());
  const guides = index?.type === 'result' ? index.value.guides : [];
  const [chosenId, setChosenId] = useState<string>();
  const id = (guides.find((guide) => guide.id === chosenId) ?? guides[0])?.id;
  const fetched = useHost((language) => (id === undefined ? undefined : language.guide(id)), id);
  return (
    <>
      <Sheet label="Guides" narrow>
        <div>
          {guides.map((guide) => (
            <Choice key={guide.id} chosen={guide.id === id} onChoose={() => setChosenId(guide.id)}>
              <code>{guide.id}</code>{' '}
              <span class="pg-aside">
                {guide.level}, {count(guide.size_bytes, 'byte')}
              </span>
            </Choice>
          ))}
        </div>
        <p class="pg-aside">
          The server teaches its language with these guides. An agent reads the core guide first.{' '}
          <SiteLink to="/start/guides/">About guides</SiteLink>
        </p>
      </Sheet>
      <Sheet key={id} label="Guide">
        {fetched?.type === 'result' ? (
          <Markdown text={fetched.value.guide.body} />
        ) : (
          <p>{fetched?.message ?? (index?.type !== 'result' && index?.message)}</p>
        )}
      </Sheet>
    </>
  );
}
