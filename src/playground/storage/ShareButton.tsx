import { useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { shareLink, type ShareLink } from '../../text/share-link.ts';
import { usePlayground } from '../context.ts';

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/** Copies a link to the work, and shows it in case the browser refuses. */
export function ShareButton(): JSX.Element {
  const { replay, workspace, session } = usePlayground();
  const { noun } = session.value;
  const [shared, setShared] = useState<ShareLink & { copied: boolean }>();
  const panel = useRef<HTMLDivElement>(null);
  // The link is that of the work as it was.
  useSignalEffect(() => void (workspace.current.value && panel.current?.togglePopover(false)));

  const share = async (button: HTMLElement): Promise<void> => {
    const { text, ...settings } = workspace.current.peek().work;
    // While Run repeats a link's call, the new link must do so too.
    const link = replay.next.peek();
    const calls = link?.call && { calls: [...link.calls], call: link.call };
    const sharing = shareLink(location.origin + location.pathname, { flow: text, ...settings, ...calls });
    const { bottom, left } = button.getBoundingClientRect();
    panel.current?.style.setProperty('--top', `${bottom}px`);
    panel.current?.style.setProperty('--left', `${left}px`);
    setShared(undefined);
    setShared({ ...sharing, copied: sharing.link !== undefined && (await copy(sharing.link)) });
  };

  return (
    <>
      <button
        type="button"
        class="button small"
        popovertarget="share"
        popovertargetaction="show"
        onClick={({ currentTarget }) => void share(currentTarget)}
      >
        Share
      </button>
      <div ref={panel} id="share" class="share" popover="auto" data-testid="share">
        <div role="status">
          {shared?.link && (
            <p>
              <strong>{shared.copied ? 'Link copied.' : 'Copy this link.'}</strong> It holds the {noun} and every
              setting beside Run. Opening it runs nothing.
            </p>
          )}
          {shared?.warning && <p class="share-warning">{shared.warning}</p>}
        </div>
        {shared?.link && (
          <input
            readOnly
            aria-label={`Link to this ${noun}`}
            value={shared.link}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
        )}
      </div>
    </>
  );
}
