import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { DraftList } from './DraftList.tsx';
import { downloadText, fileNameFor, importFile } from './files.ts';
import { titleOf, type Opened } from './work.ts';
import type { Workspace } from './workspace.ts';

const BLANK: Opened = {
  work: { text: '{\n  "name": "My flow",\n  "steps": [\n    \n  ]\n}\n', input: '', mode: 'immediate' },
  origin: { kind: 'new' },
};

const STATES = { untouched: '', saved: 'saved', full: 'not saved', blocked: 'not saved' };

/** Opens the dialog of drafts and files, and tells whether the work is saved. */
export function DraftsButton({ workspace }: { workspace: Workspace }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (isOpen) dialog.current?.showModal();
  }, [isOpen]);

  const close = (): void => dialog.current?.close();
  const open = (opened: Opened): void => {
    workspace.open(opened);
    close();
  };
  const download = (): void => {
    const opened = workspace.current.peek();
    downloadText(fileNameFor(titleOf(opened)), opened.work.text);
  };
  const importPicked = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    const imported = await importFile(file);
    input.value = '';
    if (imported.ok) return open(imported.opened);
    close();
    workspace.notify(imported.message);
  };

  const saving = workspace.saving.value;
  return (
    <>
      <button
        type="button"
        class="button small"
        aria-haspopup="dialog"
        aria-label="Drafts"
        aria-describedby="save-state"
        title={STATES[saving] && `This draft is ${STATES[saving]}`}
        onClick={() => setOpen(true)}
      >
        Drafts
        <span id="save-state" class="save-state" data-testid="save-state" data-state={saving}>
          {STATES[saving]}
        </span>
      </button>
      <input
        ref={picker}
        type="file"
        accept=".json,.jsonc,.md,.txt,application/json,text/*"
        hidden
        onChange={({ currentTarget }) => void importPicked(currentTarget)}
      />
      <dialog ref={dialog} class="drafts" aria-label="Drafts and files" onClose={() => setOpen(false)}>
        {isOpen && (
          <>
            <header>
              <h2>Drafts and files</h2>
              <button type="button" class="button small" onClick={close}>
                Close
              </button>
            </header>
            <p>Your work is saved as you type, in this browser only.</p>
            <div class="drafts-actions">
              <button type="button" class="button small" onClick={() => open(BLANK)}>
                New flow
              </button>
              <button type="button" class="button small" onClick={() => picker.current?.click()}>
                Import a file
              </button>
              <button type="button" class="button small" onClick={download}>
                Download this flow
              </button>
            </div>
            <DraftList
              workspace={workspace}
              onOpened={close}
              onDeleted={() => dialog.current?.querySelector('button')?.focus()}
            />
          </>
        )}
      </dialog>
    </>
  );
}
