import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../protocol/wording.ts';
import type { DraftEntry } from './drafts.ts';
import { downloadText, fileNameFor } from './files.ts';
import { titleOf, type Origin } from './work.ts';
import type { Workspace } from './workspace.ts';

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
  return { title: titleOf(entry.value), about: about.join(' · ') };
}

interface Props {
  workspace: Workspace;
  onOpened(): void;
  onDeleted(): void;
}

/** The drafts, each to be reopened, downloaded or deleted. */
export function DraftList({ workspace, onOpened, onDeleted }: Props): JSX.Element {
  const [doomed, setDoomed] = useState<string>();
  const entries = workspace.drafts();
  if (entries.length === 0) return <p class="drafts-empty">No drafts yet. Change anything, and it is saved here.</p>;

  const rows = entries.map((entry) => {
    const { title, about } = describe(entry);
    const reopen = (): void => {
      workspace.reopen(entry.id);
      onOpened();
    };
    const download = (): void =>
      downloadText(fileNameFor(title), entry.kind === 'readable' ? entry.value.work.text : entry.raw);
    const remove = (): void => {
      if (doomed !== entry.id) return setDoomed(entry.id);
      workspace.remove(entry.id);
      onDeleted();
    };
    const verb = doomed === entry.id ? 'Delete for good' : 'Delete';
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
          <small>{entry.isOpen ? `Open now · ${about}` : about}</small>
        </button>
        <button type="button" class="button small" aria-label={`Download ${title}`} onClick={download}>
          Download
        </button>
        <button
          type="button"
          class="button small"
          data-danger={doomed === entry.id}
          aria-label={`${verb}: ${title}`}
          onClick={remove}
          onBlur={() => setDoomed(undefined)}
        >
          {verb}
        </button>
      </li>
    );
  });
  return <ul class="draft-list">{rows}</ul>;
}
