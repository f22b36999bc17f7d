import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Playground } from './playground.ts';

export const PlaygroundContext = createContext<Playground | undefined>(undefined);

/** Gives a component the state of the playground that it is drawn in. */
export function usePlayground(): Playground {
  const playground = useContext(PlaygroundContext);
  if (!playground) throw new Error('This component must be drawn inside <App>.');
  return playground;
}
