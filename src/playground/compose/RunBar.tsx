import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { MODES } from '../../protocol/constants.ts';
import { isArray, isObject, isOneOf } from '../../protocol/json.ts';
import { usePlayground } from '../context.ts';
import { Icon } from '../parts/Icon.tsx';
import { JsonField } from '../parts/JsonField.tsx';
import { ContextField, OptionsPanel } from './OptionsPanel.tsx';

/** Run, and beside it every setting that changes what it sends. What is folded away is spelled out below. */
export function RunBar(): JSX.Element {
  const { workspace, session, run } = usePlayground();
  const { language, noun, runner } = session.value;
  const mode = useComputed(() => workspace.current.value.work.mode).value;
  const input = useComputed(() => workspace.current.value.work.input).value;
  const context = useComputed(() => workspace.current.value.work.context).value;
  const { test_run: testRun = false, ...options } = useComputed(() => workspace.current.value.work.options).value;
  const needsContext = isArray(language.value?.context_schema?.required);

  const showsOptions = useSignal(false);
  // The field opens for work that has input or asks for it. Once the user has chosen, it stays as chosen.
  const inputChoice = useSignal<boolean | undefined>(undefined);
  useSignalEffect(() => {
    void workspace.opens.value;
    inputChoice.value = workspace.current.peek().work.input !== '' || undefined;
  });
  useSignalEffect(() => {
    const { text, program } = session.value.validation.latest.value;
    const isCurrent = text === workspace.current.peek().work.text;
    if (isCurrent && isObject(program) && 'input' in program) inputChoice.value = inputChoice.peek() ?? true;
  });
  const showsInput = inputChoice.value === true;

  const inOptions = { ...options, ...(!needsContext && context.trim() !== '' && { context }) };
  const folded = Object.entries({
    ...(!showsInput && input.trim() !== '' && { input }),
    ...(!showsOptions.value && inOptions),
  });
  const optionsSet = Object.keys(inOptions).length;

  return (
    <>
      <div class="pg-bar pg-run-bar">
        <div class="pg-settings">
          {language.value?.execution === 'both' && (
            <select
              class="field"
              aria-label="Mode"
              autocomplete="off"
              title={`Mode: run the ${noun} now, or install it to run on its trigger`}
              value={mode}
              onChange={({ currentTarget: { value } }) => isOneOf(MODES, value) && workspace.edit({ mode: value })}
            >
              {MODES.map((name) => (
                <option value={name}>{name}</option>
              ))}
            </select>
          )}
          {language.value?.execution === 'deploy' && <span class="chip tone-warn">deploy</span>}
          {(testRun || session.value.declares('execute.test_run')) && (
            <label class="pg-check" title="Run with no real effect">
              <input
                type="checkbox"
                autocomplete="off"
                checked={testRun}
                onChange={(event) => workspace.setOptions({ test_run: event.currentTarget.checked })}
              />
              Test run
            </label>
          )}
          <div>
            <button
              type="button"
              class="button small quiet pg-disclose"
              aria-expanded={showsInput}
              onClick={() => (inputChoice.value = !showsInput)}
            >
              Input {input.trim() !== '' && !showsInput && <span class="pg-count">set</span>} <Icon name="down" />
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
          aria-busy={runner.isRunning.value}
          onClick={run}
        >
          <Icon name="play" /> Run
        </button>
      </div>
      {folded.length > 0 && (
        <p class="pg-fold pg-row pg-sent">
          <span class="pg-aside">Run also sends</span>
          {folded.map(([name, value]) => (
            <code key={name} translate={false}>{`${name}: ${value}`}</code>
          ))}
        </p>
      )}
      {needsContext && (
        <div class="pg-fold">
          <ContextField />
        </div>
      )}
      {showsInput && (
        <div class="pg-fold">
          <JsonField label="Input (JSON)" text={input} onInput={(text) => workspace.edit({ input: text })} />
        </div>
      )}
      {showsOptions.value && <OptionsPanel withContext={!needsContext} />}
    </>
  );
}
