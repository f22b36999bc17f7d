import type { ComponentChildren, JSX } from 'preact';
import type { Diagnostic, RequestError } from '../../protocol/wire.ts';
import { Name } from '../parts/Name.tsx';

interface Props extends Pick<Diagnostic, 'severity' | 'message' | 'hint'> {
  /** The Server's code. A problem that the page found by itself has none. */
  code?: string;
  place?: ComponentChildren;
  children?: ComponentChildren;
}

/** One thing that is wrong: its code, its place, what it is, and what to do about it. */
export function DiagnosticCard({ severity, code, place, message, hint, children }: Props): JSX.Element {
  return (
    <div class={`pg-finding tone-${severity === 'error' ? 'error' : 'warn'}`}>
      <p class="pg-finding-head">
        <strong>{severity}</strong> {code !== undefined && <Name name={code} />} {place}
      </p>
      <p>{message}</p>
      {hint !== undefined && <p class="pg-hint">{hint}</p>}
      {children}
    </div>
  );
}

/** Diagnostics about something other than the text in the editor. */
export function Diagnostics({ items }: { items: readonly Diagnostic[] }): JSX.Element {
  return (
    <>
      {items.map(({ path, ...rest }) => (
        <DiagnosticCard
          {...rest}
          place={typeof path === 'string' && path !== '' && <code class="pg-place">{path}</code>}
        />
      ))}
    </>
  );
}

/** A request that the server could not serve (III 7.2). */
export function RequestErrorCard({ error }: RequestError): JSX.Element {
  return <DiagnosticCard severity="error" code={error.kind} message={error.message} />;
}
