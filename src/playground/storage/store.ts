/** Why a write failed. */
export type WriteFault = 'full' | 'blocked';

/** Local storage that never throws. Names are given without the site's prefix. */
export interface BrowserStore {
  read(name: string): string | undefined;
  /** Answers nothing if the value was stored. */
  write(name: string, value: string): WriteFault | undefined;
  remove(name: string): void;
  names(): string[];
}

/** What every key of this site starts with. */
export const PREFIX = 'pilotage:';

/** Guards a storage. It comes as a function, since a browser that blocks it throws when it is merely named. */
export function openStore(storage: () => Storage = () => localStorage): BrowserStore {
  function guarded<Result>(use: (area: Storage) => Result): Result | undefined {
    try {
      return use(storage());
    } catch {
      return undefined;
    }
  }
  return {
    read: (name) => guarded((area) => area.getItem(PREFIX + name)) ?? undefined,
    remove: (name) => guarded((area) => area.removeItem(PREFIX + name)),
    names: () =>
      (guarded((area) => Array.from({ length: area.length }, (_, index) => area.key(index) ?? '')) ?? [])
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => key.slice(PREFIX.length)),
    write(name, value) {
      try {
        storage().setItem(PREFIX + name, value);
        return undefined;
      } catch (error) {
        return error instanceof DOMException && error.name === 'QuotaExceededError' ? 'full' : 'blocked';
      }
    },
  };
}
