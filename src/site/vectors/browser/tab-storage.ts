/** What the catalog's page keeps while its tab is open, so that following a link loses no result. */
type Kept = 'verdicts' | 'report';

export function recall(name: Kept): string | undefined {
  try {
    return sessionStorage.getItem(`pilotage:${name}`) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a text in place of the last, or none. Gives false if the browser has no room for it, or allows none. */
export function keep(name: Kept, text?: string): boolean {
  try {
    sessionStorage.removeItem(`pilotage:${name}`);
    if (text !== undefined) sessionStorage.setItem(`pilotage:${name}`, text);
    return true;
  } catch {
    return false;
  }
}
