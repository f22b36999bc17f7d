import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { readField } from '../storage/work.ts';

interface Props {
  label: string;
  text: string;
  onInput(text: string): void;
  mostRows?: number;
  testId?: string;
}

/** A small text area for JSON, which says at once where the text is not. */
export function JsonField({ label, text, onInput, mostRows = 5, testId }: Props): JSX.Element {
  const id = useId();
  const reading = readField(text);
  return (
    <div class="pg-json-field">
      <label for={id}>{label}</label>
      <textarea
        id={id}
        data-testid={testId}
        class="field"
        rows={Math.min(mostRows, text.split('\n').length)}
        value={text}
        placeholder="{}"
        spellcheck={false}
        autocapitalize="off"
        autocorrect="off"
        aria-invalid={!reading.ok}
        aria-describedby={`${id}-problem`}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <p id={`${id}-problem`} class="pg-problem">
        {!reading.ok && reading.problem}
      </p>
    </div>
  );
}
