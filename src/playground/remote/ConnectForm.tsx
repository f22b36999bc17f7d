import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { usePlayground } from '../context.ts';
import { completeAddress, shortAddress } from './address.ts';
import { AdviceCard } from './AdviceCard.tsx';
import type { Remote } from './remote.ts';

/** The address, the token and Connect, and below them why that failed. */
export function ConnectForm({ remote }: { remote: Remote }): JSX.Element {
  const playground = usePlayground();
  const { workspace, session } = playground;
  const { address, token, advice } = remote;
  const status = session.value.status.value;
  const named = useComputed(() => workspace.current.value.work.endpoint).value;
  useLayoutEffect(() => void (named !== undefined && remote.offer(named)), [named, workspace.opens.value]);

  const live = status === 'ready' ? remote.live.value : undefined;
  const isElsewhere = live !== undefined && completeAddress(address.value) !== live.address;
  const submit = (event: Event): void => {
    event.preventDefault();
    remote.connect(playground);
  };
  return (
    <form class="rm-connect" aria-label="Your server" noValidate onSubmit={submit}>
      <label>
        Address
        <input
          class="field"
          data-testid="endpoint"
          inputMode="url"
          placeholder="http://localhost:3000/mcp"
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          value={address.value}
          onInput={(event) => (address.value = event.currentTarget.value)}
        />
      </label>
      <label title="It stays in this tab’s memory, and is sent only to this address">
        Bearer token
        <input
          class="field"
          data-testid="token"
          type="password"
          placeholder="optional"
          autocomplete="off"
          value={token.value}
          onInput={(event) => (token.value = event.currentTarget.value)}
        />
      </label>
      <button
        class={live && !isElsewhere ? 'button' : 'button primary'}
        data-testid="connect"
        aria-busy={status === 'starting'}
        title={live && 'Ends this Session, and opens a fresh one'}
      >
        {live && !isElsewhere ? 'Reconnect' : 'Connect'}
      </button>
      <div role="alert">
        {advice.value && <AdviceCard advice={advice.value} />}
        {isElsewhere && (
          <p class="pg-finding tone-warn" data-testid="elsewhere">
            You are not connected to this address. Until you press Connect, everything still goes to{' '}
            {shortAddress(live.address)}.
          </p>
        )}
      </div>
    </form>
  );
}
