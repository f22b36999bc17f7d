import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { usePlayground } from '../context.ts';
import { DraftList } from './DraftList.tsx';
import { downloadText } from '../download.ts';
import { blankBeside, fileOf, hasSettings, openFile } from './files.ts';
import './file-menu.css';

const STATES = { untouched: '', saved: 'saved', full: 'not saved', blocked: 'not saved', deleted: 'not saved' };

/** Opens the dialog of drafts and files, and tells whether the work is saved. */
export function DraftsButton(): JSX.Element {
  const playground = usePlayground();
  const { workspace, view } = playground;
  const { noun } = playground.session.value;
  const [isOpen, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (isOpen) dialog.current?.showModal();
  }, [isOpen]);

  const close = (): void => dialog.current?.close();
  const edit = (): void => {
    close();
    view.withEditor((editor) => editor.focus());
  };
  const openBlank = (): void => {
    workspace.open({ work: blankBeside(playground.session.peek()), origin: { kind: 'new' } });
    close();
    view.withEditor((editor) => editor.startWriting());
  };
  const download = (plain?: true): void => downloadText(...fileOf(workspace.current.peek(), plain));
  const importPicked = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    if (!file) return;
    await openFile(playground, file);
    input.value = '';
    edit();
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
          <span class="sr-only">{STATES[saving]}</span>
        </span>
      </button>
      <input
        ref={picker}
        type="file"
        accept=".json,.jsonc,.jsonl,.ndjson,.log,.md,.txt,application/json,text/*"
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
              <button type="button" class="button small" onClick={openBlank}>
                New {noun}
              </button>
              <button type="button" class="button small" onClick={() => picker.current?.click()}>
                Import a file
              </button>
              <button type="button" class="button small" onClick={() => download()}>
                Download this {noun}
              </button>
              {hasSettings(workspace.current.peek()) && (
                <button type="button" class="button small" onClick={() => download(true)}>
                  Only its text, without settings
                </button>
              )}
            </div>
            <DraftList onOpened={edit} onDeleted={() => dialog.current?.querySelector('button')?.focus()} />
          </>
        )}
      </dialog>
    </>
  );
}
