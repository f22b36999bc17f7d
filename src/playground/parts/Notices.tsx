import type { JSX } from 'preact';
import { usePlayground } from '../context.ts';
import { Icon } from './Icon.tsx';

/** The notices, each until it is dismissed, acted on or no longer true. */
export function Notices(): JSX.Element {
  const { notices } = usePlayground();
  const all = notices.all.value;
  return (
    <div class="pg-notices" role="alert">
      {all.length > 0 && (
        <div data-testid="notice">
          {all.map(({ message, actions = [], isCalm }) => (
            <div key={message} class={isCalm ? 'pg-notice pg-calm' : 'pg-notice'}>
              <p>{message}</p>
              {actions.map((action) => (
                <button
                  type="button"
                  class="button small"
                  onClick={() => {
                    notices.dismiss(message);
                    action.perform();
                  }}
                >
                  {action.label}
                </button>
              ))}
              <button
                type="button"
                class="button small quiet"
                aria-label="Dismiss this notice"
                onClick={() => notices.dismiss(message)}
              >
                <Icon name="cross" />
              </button>
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
