import { useEffect, useState } from 'preact/hooks';
import type { Host } from '../../host/host.ts';
import { usePlayground } from '../state/context.ts';

/** Asks the Host something, again in each Session and whenever `key` changes. A late answer is dropped. */
export function useHost<Value>(ask: (host: Host) => Value | Promise<Value>, key = ''): Value | undefined {
  const { engine } = usePlayground();
  const [value, setValue] = useState<Value>();
  useEffect(() => {
    let wanted = true;
    void engine.host().then(async (host) => {
      const answer = await (host && ask(host));
      if (wanted) setValue(answer);
    });
    return () => void (wanted = false);
  }, [engine.sessions.value, key]);
  return value;
}
