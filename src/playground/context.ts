import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { LanguageClient } from '../host/language-client.ts';
import type { Host } from '../host/host.ts';
import type { Playground } from './playground.ts';
import type { PlaygroundSession } from './session/session.ts';

export const PlaygroundContext = createContext<Playground | undefined>(undefined);

/** Gives a component the playground that it is drawn in. */
export function usePlayground(): Playground {
  const playground = useContext(PlaygroundContext);
  if (!playground) throw new Error('This component must be drawn inside <App>.');
  return playground;
}

/** Gives the Session on the screen. The component is drawn again when another takes its place. */
export function useSession(): PlaygroundSession {
  return usePlayground().session.value;
}

/** Asks the Host something, again whenever the Session, the server, the Language or `key` changes. A late answer is dropped. */
export function useHost<Value>(
  ask: (language: LanguageClient, host: Host) => Value | Promise<Value>,
  key = '',
): Value | undefined {
  const session = useSession();
  const [answer, setAnswer] = useState<{ session: PlaygroundSession; value: Value | undefined }>();
  useEffect(() => {
    let wanted = true;
    void session.host().then(async (host) => {
      const value = await (host && ask(session.languageOf(host), host));
      if (wanted) setAnswer({ session, value });
    });
    return () => void (wanted = false);
  }, [session, session.language.value?.name, session.rediscovery.changes.value, key]);
  return answer?.session === session ? answer.value : undefined;
}
