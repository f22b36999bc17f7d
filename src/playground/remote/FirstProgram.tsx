import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useHost, usePlayground, useSession } from '../context.ts';
import { readField } from '../storage/work.ts';
import { pickExample, readExamples } from './starters.ts';

/** The way to a first program, for as long as a live server's editor is empty. */
export function FirstProgram(): JSX.Element | null {
  const { workspace } = usePlayground();
  const { status, language } = useSession();
  const isBlank = useComputed(() => workspace.current.value.work.text.trim() === '').value;
  return isBlank && status.value === 'ready' ? <Offer key={language.value?.name} /> : null;
}

function Offer(): JSX.Element {
  const { workspace, view } = usePlayground();
  const session = useSession();
  const examples = useHost(readExamples);
  const [isBusy, setBusy] = useState(false);
  const { name, locator } = session.language.value ?? {};

  const start = async (): Promise<void> => {
    const host = await session.host();
    if (!host || !examples || isBusy) return;
    const before = workspace.current.peek();
    const context = readField(before.work.context);
    setBusy(true);
    const text = await pickExample(session.languageOf(host), examples, context.ok ? context.value : undefined);
    setBusy(false);
    if (text === undefined || workspace.current.peek() !== before) return;
    workspace.edit({ text });
    view.withEditor((editor) => editor.focus());
  };
  return (
    <div class="pg-invitation rm-first">
      <p>
        Write {locator === 'text-range' ? 'text' : 'JSON'} in <bdi translate={false}>{name}</bdi>, as its guide teaches.
      </p>
      {examples !== undefined && examples.length > 0 && (
        <button type="button" class="button small" aria-busy={isBusy} onClick={start}>
          Start from an example
        </button>
      )}
    </div>
  );
}
