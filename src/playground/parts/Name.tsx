import type { ComponentChildren, JSX } from 'preact';
import { ERROR_KINDS, RESERVED_CODES, RESERVED_STATUSES } from '../../protocol/constants.ts';
import { isOneOf } from '../../protocol/json.ts';
import { isRiskHints } from '../../protocol/risk.ts';
import { DEFAULT_SERVER } from '../../text/share-link.ts';
import { usePlayground } from '../context.ts';

const RESERVED = [...ERROR_KINDS, ...RESERVED_CODES, ...RESERVED_STATUSES];

/** A code, status or error kind, linked to its definition. The site defines only the first server's own codes. */
export function Name({ name }: { name: string }): JSX.Element {
  const { links, session } = usePlayground();
  const isDefined = isOneOf(RESERVED, name) || session.value.server.id === DEFAULT_SERVER;
  const code = (
    <code class="pg-name" translate={false}>
      {String(name)}
    </code>
  );
  return isDefined && Object.hasOwn(links, name) ? (
    <a href={links[name]} target="_blank" title={`The definition of ${name}, in a new tab`}>
      {code}
    </a>
  ) : (
    code
  );
}

/** A risk level by the server's own name for it, in the colour and with the icon of its hints. */
export function Risk({ level, hints }: { level: string; hints: unknown }): JSX.Element {
  if (!isRiskHints(hints)) return <span class="chip">{level}</span>;
  const { destructive, openWorld, readOnly } = hints;
  const look = destructive ? 'destructive' : openWorld ? 'external_side_effect' : readOnly ? 'safe' : 'write';
  return <span class={`risk risk-${look}`}>{level}</span>;
}

/** Puts the site's base before a path. */
export function sitePath(path: string): string {
  return import.meta.env.BASE_URL.replace(/\/$/, '') + path;
}

/** A link to a page of the site. It opens beside the playground, since leaving would end the Session. */
export function SiteLink({ to, children }: { to: string; children: ComponentChildren }): JSX.Element {
  return (
    <a href={sitePath(to)} target="_blank">
      {children}
    </a>
  );
}
