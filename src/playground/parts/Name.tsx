import type { ComponentChildren, JSX } from 'preact';
import { usePlayground } from '../state/context.ts';

/** A code, status or error kind, linked to the place that defines it. */
export function Name({ name }: { name: string }): JSX.Element {
  const { links } = usePlayground();
  const code = <code class="pg-name">{name}</code>;
  return Object.hasOwn(links, name) ? (
    <a href={links[name]} target="_blank" title={`The definition of ${name}, in a new tab`}>
      {code}
    </a>
  ) : (
    code
  );
}

/** A link to a page of the site. It opens beside the playground, since leaving would end the Session. */
export function SiteLink({ to, children }: { to: string; children: ComponentChildren }): JSX.Element {
  return (
    <a href={import.meta.env.BASE_URL.replace(/\/$/, '') + to} target="_blank">
      {children}
    </a>
  );
}
