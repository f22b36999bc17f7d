const SHOWN_MS = 2500;
/** How long to show a message that the reader must act on. */
export const FAILURE_MS = 6 * SHOWN_MS;
let timer: number | undefined;

/** Shows and announces a short message. */
export function toast(message: string, milliseconds = SHOWN_MS): void {
  const status = document.querySelector('.toast');
  if (!status) return;
  status.textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => status.replaceChildren(), milliseconds);
}

/** Copies text and says so, or says what to do when the browser refuses. */
export async function copyText(text: string, done: string, otherwise: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(done);
  } catch {
    toast(`The browser did not allow copying. ${otherwise}`, FAILURE_MS);
  }
}
