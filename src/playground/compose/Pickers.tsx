import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { usePlayground, useSession } from '../context.ts';
import type { ExampleWork } from '../server.ts';
import { isSameWork, type Origin } from '../storage/work.ts';
import type { Workspace } from '../storage/workspace.ts';

const ORIGINS: Readonly<Record<Origin['kind'], string>> = {
  example: 'An edited',
  mission: 'A mission’s',
  link: 'A shared',
  file: 'An imported',
  new: 'Your own',
};

function openExample(workspace: Workspace, example: ExampleWork | undefined): void {
  if (example) workspace.open({ work: example.work, origin: { kind: 'example', name: example.name } });
}

export function ServerPicker(): JSX.Element {
  const { workspace, choices, session } = usePlayground();
  return (
    <select
      class="field pg-servers"
      data-testid="server"
      aria-label="Server"
      aria-busy={workspace.isLoading.value}
      autocomplete="off"
      value={workspace.isLoading.value ? undefined : session.value.server.id}
      onChange={(event) => workspace.pickServer(event.currentTarget.value)}
    >
      {choices.map(({ id, label }) => (
        <option value={id}>{label}</option>
      ))}
    </select>
  );
}

/** The choice among the Languages of a server that has several. */
export function LanguagePicker(): JSX.Element | null {
  const { workspace } = usePlayground();
  const { manifest, language } = useSession();
  const languages = manifest.value?.languages ?? [];
  const contexts = useRef(new Map<string | undefined, string>()).current;
  if (languages.length < 2) return null;
  // A context has the schema of one Language, so each keeps its own.
  const pick = (name: string): void => {
    contexts.set(language.value?.name, workspace.current.peek().work.context);
    workspace.edit({ language: name, context: contexts.get(name) ?? '' });
  };
  return (
    <select
      class="field pg-examples"
      aria-label="Language"
      value={language.value?.name}
      onChange={(event) => pick(event.currentTarget.value)}
    >
      {languages.map(({ name }) => (
        <option value={name}>{name}</option>
      ))}
    </select>
  );
}

/** The list of examples. Edited work stands apart from its example, which can then be opened afresh. */
export function ExamplePicker(): JSX.Element | null {
  const { workspace, example, session } = usePlayground();
  const { profile, noun } = session.value;
  const kind = useComputed(() => workspace.current.value.origin.kind).value;
  const selected = useComputed(() =>
    example.value && isSameWork(example.value.work, workspace.current.value.work) ? example.value : undefined,
  ).value;
  if (!profile) return null;
  const { examples } = profile;
  return (
    <select
      class="field pg-examples"
      aria-label="Example"
      autocomplete="off"
      value={selected?.name ?? ''}
      onChange={({ currentTarget }) =>
        openExample(
          workspace,
          examples.find(({ name }) => name === currentTarget.value),
        )
      }
    >
      {!selected && (
        <option key="" value="">
          {example.value ? `${example.value.title} (edited)` : `${ORIGINS[kind]} ${noun}`}
        </option>
      )}
      <optgroup key="examples" label="Examples">
        {examples.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </optgroup>
    </select>
  );
}

/** What to try with the open example. */
export function Instruction(): JSX.Element | null {
  const example = usePlayground().example.value;
  if (!example) return null;
  return (
    <div class="pg-invitation">
      <p>{example.invitation}</p>
    </div>
  );
}
