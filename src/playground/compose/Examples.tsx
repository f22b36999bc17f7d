import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { exampleOf, EXAMPLES, findExample, workOf, type Example } from '../examples/examples.ts';
import { Icon } from '../parts/Icon.tsx';
import { usePlayground } from '../state/context.ts';
import type { Origin } from '../storage/work.ts';
import type { Workspace } from '../storage/workspace.ts';

const ORIGINS: Readonly<Record<Origin['kind'], string>> = {
  example: 'An edited example',
  mission: 'A mission’s flow',
  link: 'A shared flow',
  file: 'An imported flow',
  new: 'Your own flow',
};

function openExample(workspace: Workspace, example: Example | undefined): void {
  if (example) workspace.open({ work: workOf(example), origin: { kind: 'example', name: example.name } });
}

/** The list of examples. Edited work stands apart from its example, which can then be opened afresh. */
export function ExamplePicker(): JSX.Element {
  const { workspace } = usePlayground();
  const origin = useComputed(() => workspace.current.value.origin);
  const pristine = useComputed(() => {
    const source = exampleOf(origin.value);
    return source && workOf(source).text;
  });
  const isPristine = useComputed(() => workspace.current.value.work.text === pristine.value).value;
  const example = exampleOf(origin.value);
  const selected = isPristine ? example : undefined;
  return (
    <select
      class="field pg-examples"
      aria-label="Example"
      autocomplete="off"
      value={selected?.name ?? ''}
      onChange={(event) => openExample(workspace, findExample(event.currentTarget.value))}
    >
      {!selected && (
        <option key="" value="">
          {example ? `${example.title} (edited)` : ORIGINS[origin.value.kind]}
        </option>
      )}
      <optgroup key="examples" label="Examples">
        {EXAMPLES.map(({ name, title }, index) => (
          <option value={name}>{`${index + 1}. ${title}`}</option>
        ))}
      </optgroup>
    </select>
  );
}

/** One line on what to try with the open example, and the way on to the next. */
export function Invitation(): JSX.Element | null {
  const { workspace } = usePlayground();
  const example = useComputed(() => exampleOf(workspace.current.value.origin)).value;
  if (!example) return null;
  const next = EXAMPLES[EXAMPLES.indexOf(example) + 1];
  return (
    <div class="pg-invitation">
      <p>{example.invitation}</p>
      {next && (
        <button
          type="button"
          class="button small quiet"
          aria-label={`Next example: ${next.title}`}
          onClick={() => openExample(workspace, next)}
        >
          Next <Icon name="right" />
        </button>
      )}
    </div>
  );
}
