import type { ComponentType, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { usePlayground } from '../context.ts';
import { NOT_DOWNLOADED } from '../notices.ts';

interface Props {
  load(): Promise<ComponentType>;
  /** Stands in until then. */
  placeholder?: JSX.Element;
}

/** A part that the first screen can do without. It loads right after the engine, so that it is there when offline. */
export function Later({ load, placeholder }: Props): JSX.Element | null {
  const { session, notices } = usePlayground();
  const [loaded, setLoaded] = useState<{ Part: ComponentType }>();
  const due = session.value.status.value !== 'starting' && !loaded;
  useEffect(() => {
    if (!due) return;
    load().then(
      (Part) => setLoaded({ Part }),
      () => notices.show(NOT_DOWNLOADED),
    );
  }, [due]);
  return loaded ? <loaded.Part /> : (placeholder ?? null);
}
