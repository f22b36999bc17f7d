/** Makes a click handler for which a double click counts once. A Run is over long before the second click comes. */
export function once(act?: () => unknown): (event: MouseEvent) => void {
  return (event) => (event.detail > 1 ? event.preventDefault() : void act?.());
}
