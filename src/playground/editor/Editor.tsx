import type { JSX, RefObject } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Catalog } from '../../engines/harborview/editing/devices.ts';
import type { Finding } from '../../text/text.ts';
import { FlowEditor, type EditorEvents } from './flow-editor.ts';
import { textAreaMarkup } from './mirror.ts';
import './editor.css';

export interface EditorProps extends EditorEvents {
  text: string;
  /** Changes whenever another document is opened, which starts a new undo history. */
  revision?: number;
  /** What was found, and in which text. */
  findings?: { text: string; items: readonly Finding[] };
  catalog?: Catalog;
  /** The id of the step to light. */
  step?: string;
  /** Whether Monaco may be fetched now. */
  upgrade: boolean;
  handle?: RefObject<FlowEditor>;
}

/** The flow editor. It fills its parent, and takes typing before any script has run. */
export function Editor(props: EditorProps): JSX.Element {
  const { text, revision, findings, catalog, step, upgrade, handle } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<FlowEditor>(null);
  const latest = useRef(props);
  const shownRevision = useRef(revision);
  latest.current = props;

  // Preact draws this element once and then leaves it to the FlowEditor.
  const surface = useMemo(() => {
    const markup = { __html: textAreaMarkup(text) };
    return (
      <div ref={host} class="ed-host" data-testid="editor" data-editor="textarea" dangerouslySetInnerHTML={markup} />
    );
  }, []);

  useLayoutEffect(() => {
    if (editor.current) {
      const { length } = editor.current.getText();
      if (revision !== shownRevision.current) editor.current.setText(text);
      else if (text !== editor.current.getText()) editor.current.applyEdits([{ start: 0, end: length, text }]);
      shownRevision.current = revision;
    } else if (host.current) {
      editor.current = new FlowEditor(host.current, {
        onChange: (changed) => latest.current.onChange(changed),
        onCaretStep: (id) => latest.current.onCaretStep(id),
        onRun: () => latest.current.onRun(),
        onNotice: (message) => latest.current.onNotice(message),
      });
      if (handle) handle.current = editor.current;
      if (editor.current.getText() !== text) props.onChange(editor.current.getText());
    }
  }, [text, revision]);
  useLayoutEffect(
    () => findings && editor.current?.setFindings(findings.text, findings.items),
    [findings?.text, findings?.items, revision],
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
        <button type="button" class="button quiet small" title="Shift+Alt+F" onClick={() => editor.current?.format()}>
          Format
        </button>
      </div>
    </div>
  );
}
