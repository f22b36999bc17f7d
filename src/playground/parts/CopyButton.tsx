import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { usePlayground } from '../context.ts';

const CONFIRMATION_MS = 1500;

/** Copies a text, which is made only when it is asked for. */
export function CopyButton({ text, label = 'Copy' }: { text: () => string; label?: string }): JSX.Element {
  const { notices } = usePlayground();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(text());
      setCopied(true);
    } catch {
      notices.show('The browser did not allow copying. Select the text and copy it by hand.');
    }
  };
  return (
    <button type="button" class="button small pg-copy" aria-live="polite" onClick={copy}>
      {copied ? 'Copied' : label}
    </button>
  );
}
