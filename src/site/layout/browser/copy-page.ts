import { FAILURE_MS, toast } from './toast.ts';

async function fetchText(url: string): Promise<Blob> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return new Blob([await response.text()], { type: 'text/plain' });
}

/** Copies a page's Markdown twin and says so, or says why it could not. */
export async function copyPage(url: string): Promise<void> {
  const text = fetchText(url);
  try {
    // Safari allows a write only during the click, so the clipboard is given the text as a promise.
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
    toast('Page copied as Markdown');
  } catch {
    const cause = await text.then(
      () => 'The browser did not allow copying. Choose “View as Markdown”, and copy the text from there.',
      () => 'The Markdown could not be loaded, so nothing was copied. Check the network, and try again.',
    );
    toast(cause, FAILURE_MS);
  }
}
