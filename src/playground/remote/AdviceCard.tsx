import type { JSX } from 'preact';
import { CopyButton } from '../parts/CopyButton.tsx';
import { SiteLink } from '../parts/Name.tsx';
import type { Advice, Snippet } from './advice.ts';

/** Why connecting failed, and the repair. */
export function AdviceCard({ advice }: { advice: Advice }): JSX.Element {
  const { cause, title, repair, said, breaches, snippets = [], more } = advice;
  return (
    <div class="pg-finding tone-error" data-testid="connect-failure" data-cause={cause}>
      <p class="pg-hint">{title}</p>
      {said && (
        <p class="rm-said">
          It says: <q translate={false}>{said}</q>
        </p>
      )}
      {breaches && (
        <ul>
          {breaches.map(({ rule, message }) => (
            <li>
              {message}{' '}
              <SiteLink to={`/spec/requirements/${rule}/`}>
                <code>{rule}</code>
              </SiteLink>
            </li>
          ))}
        </ul>
      )}
      <p>
        {repair} {more && <SiteLink to={more.path}>{more.label}</SiteLink>}
      </p>
      {snippets.map((snippet) => (
        <Copyable {...snippet} />
      ))}
    </div>
  );
}

export function Copyable({ label, text }: Snippet): JSX.Element {
  return (
    <figure class="pg-json rm-snippet">
      <figcaption>
        {label} <CopyButton text={() => text} />
      </figcaption>
      <pre translate={false}>{text}</pre>
    </figure>
  );
}
