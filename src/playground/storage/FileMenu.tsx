import type { JSX } from 'preact';
import { DraftsButton } from './DraftsButton.tsx';
import { ShareButton } from './ShareButton.tsx';
import type { Workspace } from './workspace.ts';
import './file-menu.css';

/** The ways in which work comes and goes: drafts, files and links. */
export function FileMenu({ workspace }: { workspace: Workspace }): JSX.Element {
  return (
    <>
      <DraftsButton workspace={workspace} />
      <ShareButton workspace={workspace} />
    </>
  );
}
