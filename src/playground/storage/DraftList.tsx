import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../protocol/wording.ts';
import type { DraftEntry } from './drafts.ts';
import { downloadText } from '../download.ts';
import { fileNameFor, fileOf } from './files.ts';
import { titleOf, type Origin, type Work } from './work.ts';
import { usePlayground } from '../context.ts';

const ORIGINS: Record<Origin['kind'], string> = {
  example: 'from an example',
  mission: 'from a mission',
  link: 'from a link',
  file: 'from a file',
  new: 'from scratch',
};

const UNREADABLE = {
  damaged: { title: 'A damaged draft', about: 'It cannot be opened. Download it to rescue what is left.' },
  newer: { title: 'A draft from a newer release', about: 'Reload the page to open it.' },
};

function describe(entry: DraftEntry): { title: string; about: string } {
  if (entry.kind !== 'readable') return UNREADABLE[entry.kind];
  const { work, origin, savedAt } = entry.value;
  const time = new Date(savedAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  const lines = work.text.trimEnd().split('\n').length;
  const about = [entry.unsaved ? 'Only in this tab' : time, count(lines, 'line'), ORIGINS[origin.kind]];
  const settings = [work.mode === 'deploy' && 'deploy', ...Object.keys(work.options)];
  return { title: titleOf(entry.value), about: [...about, ...settings].filter(Boolean).join(' · ') };
}

const textsOf = ({ text, input, context }: Work): string => [text, input, context].join('\n');

/** Quotes a draft from the first line that tells it from the others of its title. */
function previewOf(text: string, namesakes: readonly string[]): string {
  const others = namesakes.map((other) => new Set(other.split('\n')));
  const lines = text.split('\n');
  const rare = lines.findIndex((line) => others.length > 0 && others.every((other) => !other.has(line)));
  const from = rare >= 0 ? rare : lines.findIndex((line) => others.some((other) => !other.has(line)));
  return lines.slice(Math.max(0, from)).join(' ').slice(0, 1000).replace(/\s+/g, ' ').trim().slice(0, 160);
}

interface Props {
  onOpened(): void;
  onDeleted(): void;
}

/** The drafts, each to be reopened, downloaded or deleted. */
export function DraftList({ onOpened, onDeleted }: Props): JSX.Element {
  const { workspace, choices } = usePlayground();
  const [doomed, setDoomed] = useState<string>();
  const entries = workspace.drafts();
  if (entries.length === 0) return <p class="drafts-empty">No drafts yet. Change anything, and it is saved here.</p>;

  const described = entries.map((entry) => ({
    entry,
    ...describe(entry),
    work: entry.kind === 'readable' ? entry.value.work : undefined,
  }));
  const rows = described.map(({ entry, title, about, work }) => {
    const namesakes = described.flatMap((it) =>
      it.entry !== entry && it.title === title && it.work ? textsOf(it.work) : [],
    );
    const server =
      work && work.server !== choices[0]?.id && (choices.find(({ id }) => id === work.server)?.label ?? work.server);
    const reopen = (): void => {
      workspace.reopen(entry.id);
      onOpened();
    };
    const download = (): void =>
      entry.kind === 'readable' ? downloadText(...fileOf(entry.value)) : downloadText(fileNameFor(title), entry.raw);
    const remove = (): void => {
      workspace.remove(entry.id);
      onDeleted();
    };
    const isDoomed = doomed === entry.id;
    return (
      <li key={entry.id}>
        <button
          type="button"
          class="draft"
          disabled={entry.kind !== 'readable'}
          aria-current={entry.isOpen}
          onClick={reopen}
        >
          <strong>{title}</strong>
          <small>{[entry.isOpen && 'Open now', server, about].filter(Boolean).join(' · ')}</small>
          {work && <code translate={false}>{previewOf(textsOf(work), namesakes)}</code>}
        </button>
        {isDoomed ? (
          <button
            key="confirm"
            type="button"
            class="button small"
            data-danger
            aria-label={`Delete for good: ${title}`}
            onClick={remove}
          >
            Delete for good
          </button>
        ) : (
          <button key="download" type="button" class="button small" aria-label={`Download ${title}`} onClick={download}>
            Download
          </button>
        )}
        {/* Where Delete was stands Keep, so that no second press can confirm. */}
        <button
          key="toggle"
          type="button"
          class="button small draft-toggle"
          aria-label={`${isDoomed ? 'Keep' : 'Delete'}: ${title}`}
          onClick={() => setDoomed(isDoomed ? undefined : entry.id)}
        >
          {isDoomed ? 'Keep' : 'Delete'}
        </button>
      </li>
    );
  });
  return <ul class="draft-list">{rows}</ul>;
}
