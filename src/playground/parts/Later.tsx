import type { ComponentType, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { usePlayground } from '../state/context.ts';
import { RELOAD } from '../state/notices.ts';

const MISSING =
  'A part of the playground could not be downloaded: the network is down, or the site has been updated. Your draft is saved.';

interface Props {
  load(): Promise<ComponentType>;
  /** Stands in until then. */
  placeholder?: JSX.Element;
}

/** A part that the first screen can do without. It loads right after the engine, so that it is there when offline. */
export function Later({ load, placeholder }: Props): JSX.Element | null {
  const { engine, notices } = usePlayground();
  const [loaded, setLoaded] = useState<{ Part: ComponentType }>();
  const due = engine.status.value !== 'starting' && !loaded;
  useEffect(() => {
    if (!due) return;
    load().then(
      (Part) => setLoaded({ Part }),
      () => notices.show(MISSING, RELOAD),
    );
  }, [due]);
  return loaded ? <loaded.Part /> : (placeholder ?? null);
}
