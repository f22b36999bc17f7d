import type { JSX } from 'preact';
import { Json } from '../parts/Json.tsx';
import { SiteLink } from '../parts/Name.tsx';
import { Sheet } from './Sheet.tsx';
import { useHost, useSession } from '../context.ts';

/** What the Host discovered, and builds every request from. */
export function ManifestSheet(): JSX.Element | null {
  const host = useHost((_language, connected) => connected);
  const { title, instructions } = useSession().server;
  if (!host) return null;
  return (
    <>
      <Sheet label="Discovery">
        <p>
          The Host has no built-in knowledge of {title}. It builds every request from the manifest and these tools.{' '}
          <SiteLink to="/start/discovery/">About discovery</SiteLink>
        </p>
        <h3>The server’s welcome</h3>
        <blockquote>{instructions ?? host.instructions}</blockquote>
        <h3>Its tools</h3>
        <ul class="pg-list">
          {host.tools.map(({ name, description }) => (
            <li key={name}>
              <div>
                <code>
                  <b>{name}</b>
                </code>
                <p class="pg-aside">{description}</p>
              </div>
            </li>
          ))}
        </ul>
      </Sheet>
      <Sheet label="Manifest as JSON">
        <Json value={host.manifest} label="The manifest" />
      </Sheet>
    </>
  );
}
