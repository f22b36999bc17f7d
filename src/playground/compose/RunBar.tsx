import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { MODES } from '../../protocol/constants.ts';
import { isObject, isOneOf } from '../../protocol/json.ts';
import { Icon } from '../parts/Icon.tsx';
import { JsonField } from '../parts/JsonField.tsx';
import { once } from '../parts/once.ts';
import { usePlayground } from '../state/context.ts';
import { OptionsPanel } from './OptionsPanel.tsx';

/** Mode, test run, input, the rarer options, and Run. */
export function RunBar(): JSX.Element {
  const { workspace, options, validation, run } = usePlayground();
  const mode = useComputed(() => workspace.current.value.work.mode).value;
  const input = useComputed(() => workspace.current.value.work.input).value;
  const declaresInput = useComputed(() => {
    const { program } = validation.drawn.value;
    return isObject(program) && 'input' in program;
  });
  const showsInput = useSignal(false);
  const showsOptions = useSignal(false);
  useSignalEffect(() => {
    void workspace.opens.value;
    showsInput.value = workspace.current.peek().work.input !== '';
  });
  useSignalEffect(() => {
    if (declaresInput.value) showsInput.value = true;
  });
  const optionsSet = options.countSet();

  return (
    <>
      <div class="pg-bar pg-run-bar">
        <div class="pg-settings">
          <select
            class="field"
            aria-label="Mode"
            autocomplete="off"
            title="Mode: run the flow now, or install it to run on its trigger"
            value={mode}
            onChange={({ currentTarget: { value } }) => isOneOf(MODES, value) && workspace.edit({ mode: value })}
          >
            {MODES.map((name) => (
              <option value={name}>{name}</option>
            ))}
          </select>
          <label class="pg-check" title="Run on a copy of the building, with no real effect">
            <input
              type="checkbox"
              autocomplete="off"
              checked={options.testRun.value}
              onChange={(event) => (options.testRun.value = event.currentTarget.checked)}
            />
            Test run
          </label>
          <div>
            <button
              type="button"
              class="button small quiet pg-disclose"
              aria-expanded={showsInput.value}
              onClick={() => (showsInput.value = !showsInput.value)}
            >
              Input {input.trim() !== '' && !showsInput.value && <span class="pg-count">set</span>} <Icon name="down" />
            </button>
            <button
              type="button"
              class="button small quiet pg-disclose"
              aria-expanded={showsOptions.value}
              onClick={() => (showsOptions.value = !showsOptions.value)}
            >
              Options {optionsSet > 0 && <span class="pg-count">{optionsSet}</span>} <Icon name="down" />
            </button>
          </div>
        </div>{' '}
        <button
          type="button"
          class="button primary pg-run"
          data-testid="run"
          title="Run (Ctrl+Enter or ⌘ Enter)"
          aria-keyshortcuts="Control+Enter Meta+Enter"
          onClick={once(run)}
        >
          <Icon name="play" /> Run
        </button>
      </div>
      {showsInput.value && (
        <div class="pg-fold">
          <JsonField label="Input (JSON)" text={input} onInput={(text) => workspace.edit({ input: text })} />
        </div>
      )}
      {showsOptions.value && <OptionsPanel />}
    </>
  );
}
