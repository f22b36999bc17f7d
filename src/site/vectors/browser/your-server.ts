// Waits for a reader to use "Your server". All that does the work is downloaded only then.
import { recall } from './tab-storage.ts';

const OFFLINE = 'That part of the page could not be downloaded. Check your connection, then reload the page.';

/** The elements of YourServer.astro. */
export interface Panel {
  readonly address: HTMLInputElement;
  readonly token: HTMLInputElement;
  /** Shows the server that is connected, or why none is. */
  readonly connection: HTMLElement;
  readonly statement: HTMLElement;
  say(...content: (Node | string)[]): void;
}

export function wireYourServer(section: HTMLElement): void {
  const [address, token, picker] = section.querySelectorAll('input');
  const [connection, statement] = section.querySelectorAll<HTMLElement>('[data-place]');
  if (!address || !token || !picker || !connection || !statement) return;
  const say: Panel['say'] = (...content) => section.querySelector('[role="status"]')?.replaceChildren(...content);
  const panel = { address, token, connection, statement, say };
  const offline = (): void => say(OFFLINE);
  const open = (file?: File): unknown =>
    file && import('./reports.ts').then(({ openReport }) => openReport(panel, file), offline);

  section.querySelector('form')?.addEventListener('submit', (event) => {
    event.preventDefault();
    say('Loading the harness…');
    // Zod reads this setting when the SDK defines its schemas, so it has to be in force before the SDK loads.
    import('../../../mcp/jitless.ts')
      .then(() => import('./connection.ts'))
      .then(({ connect }) => connect(panel), offline);
  });
  section.querySelector('[data-open]')?.addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    open(picker.files?.[0]);
    // The same file may be picked again, after the next run has rewritten it.
    picker.value = '';
  });
  for (const type of ['dragover', 'drop'] as const) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (type === 'drop') open(event.dataTransfer.files[0]);
    });
  }

  // A link fills in the address, and never connects.
  const followLink = (): void => {
    const linked = new URLSearchParams(location.hash.slice(1)).get('endpoint');
    if (linked === null) return;
    if (linked !== address.value) token.value = '';
    address.value = linked;
    address.dispatchEvent(new Event('input'));
    document.getElementById('your-server')?.scrollIntoView();
  };
  addEventListener('hashchange', followLink);
  followLink();
  if (recall('report')) import('./reports.ts').then(({ restoreReport }) => restoreReport(panel), offline);
}
