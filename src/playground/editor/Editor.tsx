import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Entries, LanguageSupport } from '../../text/support.ts';
import type { Marker } from '../../text/text.ts';
import { textAreaMarkup } from './mirror.ts';
import { ProgramEditor, type EditorEvents } from './program-editor.ts';
import './editor.css';

export interface EditorProps extends EditorEvents {
  support: LanguageSupport;
  /** Another text with the same revision replaces the editor's as one step that can be undone. */
  text: string;
  /** Changes whenever another document is opened, which starts a new undo history. */
  revision?: number;
  /** What was found, and in which text. */
  markers?: { text: string; items: readonly Marker[] };
  catalog?: Entries;
  /** The id of the step to light. */
  step?: string;
  /** Whether Monaco may be fetched now. */
  upgrade: boolean;
  handle?: RefObject<ProgramEditor>;
}

/** The editor. It fills its parent, and takes typing before any script has run. */
export function Editor(props: EditorProps): JSX.Element {
  const { support, text, revision, markers, catalog, step, upgrade, handle } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<ProgramEditor>(null);
  const latest = useRef(props);
  const shownRevision = useRef(revision);
  latest.current = props;

  // Preact draws this element once and then leaves it to the ProgramEditor.
  const surface = useMemo(() => {
    const markup = { __html: textAreaMarkup(text, support) };
    return (
      <div
        ref={host}
        class="ed-host"

        data-testid="editor"
        data-editor="textarea"
        dangerouslySetInnerHTML={markup}
      />
    );
  }, []);

  useLayoutEffect(() => editor.current?.setSupport(support), [support]);
  useLayoutEffect(() => {
    if (editor.current) {
      if (revision !== shownRevision.current) editor.current.setText(text);
      else if (text !== editor.current.getText()) editor.current.replaceAll(text);
      shownRevision.current = revision;
    } else if (host.current) {
      editor.current = new ProgramEditor(host.current, support, {
        onChange: (changed) => latest.current.onChange(changed),
        onCaretStep: (id) => latest.current.onCaretStep(id),
        onRun: () => latest.current.onRun(),
        onRefusal: (message) => latest.current.onRefusal(message),
        onNotice: (message) => latest.current.onNotice(message),
      });
      if (handle) handle.current = editor.current;
      if (editor.current.getText() !== text) props.onChange(editor.current.getText());
    }
  }, [text, revision]);
  useLayoutEffect(
    () => markers && editor.current?.setMarkers(markers.text, markers.items),
    [markers?.text, markers?.items, revision],
  );
  useLayoutEffect(() => editor.current?.setCatalog(catalog ?? []), [catalog]);
  useLayoutEffect(() => editor.current?.highlightStep(step), [step]);
  useLayoutEffect(() => void (upgrade && editor.current?.upgrade()), [upgrade]);

  return (
    <div class="ed">
      {surface}
      <div class="ed-bar">
        <p class="ed-keys">
          <span>
            <kbd>Esc</kbd> then <kbd>Tab</kbd> leaves
          </span>
          <span class="ed-monaco-only">
            <kbd>Ctrl+Space</kbd> suggests
          </span>
          <span class="ed-monaco-only">
            <kbd>Ctrl+.</kbd> fixes
          </span>
        </p>
        {support.format && (
          <button type="button" class="button quiet small" title="Shift+Alt+F" onClick={() => editor.current?.format()}>
            Format
          </button>
        )}
      </div>
    </div>
  );
}
