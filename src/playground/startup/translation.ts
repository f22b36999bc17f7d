import { options } from 'preact';

/**
 * Keeps the page true under the browser's translation, which swaps each text node for a <font>. Preact would go on
 * writing to the nodes that were taken out. So they are put back for each render, and a translation then returns only
 * where the text has not changed.
 */
export function followTranslation(root: Element): void {
  const translations = new Map<Text, ChildNode>();
  const isFont = (node: unknown): node is Element => node instanceof Element && node.localName === 'font';

  function note(records: readonly MutationRecord[]): void {
    for (const { addedNodes, removedNodes, previousSibling, nextSibling } of records) {
      const font = [...addedNodes, previousSibling, nextSibling].find(isFont);
      const [text] = removedNodes;
      if (font && text instanceof Text) translations.set(text, font);
    }
  }
  const observer = new MutationObserver(note);
  observer.observe(root, { childList: true, subtree: true });

  options.debounceRendering = (render) =>
    queueMicrotask(() => {
      note(observer.takeRecords());
      const swapped = [...translations].map(([text, font]) => ({ text, font, data: text.data }));
      for (const { text, font } of swapped) font.replaceWith(text);
      render();
      for (const { text, font, data } of swapped) {
        if (text.isConnected && text.data === data) text.replaceWith(font);
        else translations.delete(text);
      }
      observer.takeRecords();
    });
}
