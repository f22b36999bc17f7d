// The entry of the Monaco bundle. Only src/site/build/bundles.ts reads it; the page loads the result by its address.
import type { LanguageSupport } from '../../../text/support.ts';
import type { Edit, Marker, Range } from '../../../text/text.ts';
import { labelOf, MAX_COLOURED_LENGTH } from '../surface.ts';
import type { Knowledge, MonacoBundle, EditorSurface, SurfaceEvents, SurfaceState } from '../surface.ts';
import { LANGUAGE, monaco, toEdit, toRange, type Model } from './api.ts';
import { registerGrammar, registerProviders } from './language.ts';
import { optionsFor } from './options.ts';
import { followTheme } from './theme.ts';
import './widgets.css';

const SEVERITIES = { error: monaco.MarkerSeverity.Error, warning: monaco.MarkerSeverity.Warning };

const LIT = { isWholeLine: true, className: 'ed-step', marginClassName: 'ed-step ed-step-margin' };

const { Immediate } = monaco.editor.ScrollType;

export const mountMonaco: MonacoBundle['mountMonaco'] = (host, state, events, knowledge) => {
  monaco.languages.register({ id: LANGUAGE });
  followTheme();
  const container = Object.assign(document.createElement('div'), { className: 'ed-monaco', translate: false });
  host.append(container);
  try {
    return new MonacoSurface(container, state, events, knowledge);
  } catch (error) {
    container.remove();
    throw error;
  }
};

/** Makes a model whose undo history leads back through the text area's earlier texts. */
function createModel(state: SurfaceState): Model {
  const [first = '', ...later] = [...state.earlier, state.text];
  const model = monaco.editor.createModel(first, LANGUAGE);
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  for (const text of later) {
    if (text !== model.getValue())
      model.pushEditOperations(null, [{ range: model.getFullModelRange(), text }], () => null);
    model.pushStackElement();
  }
  return model;
}

/** Monaco, carrying on exactly where the text area was. */
class MonacoSurface implements EditorSurface {
  readonly #model: Model;
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #lit: monaco.editor.IEditorDecorationsCollection;
  #grammar: monaco.IDisposable[];
  #text: string;
  #marked = false;

  constructor(container: HTMLElement, state: SurfaceState, events: SurfaceEvents, knowledge: Knowledge) {
    this.#grammar = registerGrammar(knowledge.support().grammar);
    const options = { ...optionsFor(container), ariaLabel: labelOf(knowledge.support()) };
    const model = (this.#model = createModel(state));
    const editor = (this.#editor = monaco.editor.create(container, { ...options, model }));
    registerProviders(editor, knowledge);
    this.#lit = editor.createDecorationsCollection();
    this.#text = model.getValue();

    editor.setSelection(
      monaco.Selection.fromPositions(model.getPositionAt(state.anchor), model.getPositionAt(state.caret)),
    );
    // The first pass measures the lines, without which there is no width to scroll in.
    for (const position of [{ scrollTop: state.scrollTop }, { scrollLeft: state.scrollLeft }]) {
      editor.setScrollPosition(position, Immediate);
      this.#colourView();
      editor.render(true);
    }
    // Left to itself, the browser would ask for the icon font only when a widget opens, perhaps without a network.
    editor.onDidFocusEditorText(() => void document.fonts.load('1em codicon').catch(console.warn));
    if (state.focused) editor.focus();

    editor.onDidChangeModelContent(({ isFlush }) => {
      this.#text = model.getValue();
      this.#colourView();
      if (!isFlush) events.onChange();
    });
    editor.onDidScrollChange(() => this.#colourView());
    editor.onDidChangeCursorPosition(({ reason }) => {
      if (reason !== monaco.editor.CursorChangeReason.ContentFlush && editor.hasTextFocus()) events.onCaret();
    });
    // Tab indents, except straight after Escape, when it moves the focus on.
    editor.onKeyDown(({ keyCode }) => {
      if (keyCode !== monaco.KeyCode.Tab && keyCode !== monaco.KeyCode.Shift) {
        this.#letTabLeave(keyCode === monaco.KeyCode.Escape);
      }
    });
    editor.onDidBlurEditorText(() => this.#letTabLeave(false));
  }

  getText(): string {
    return this.#text;
  }

  setText(text: string): void {
    this.#model.setValue(text);
    this.#model.setEOL(monaco.editor.EndOfLineSequence.LF);
    this.showMarkers([]);
    this.#editor.setScrollPosition({ scrollTop: 0, scrollLeft: 0 }, Immediate);
  }

  setSupport(support: LanguageSupport): void {
    for (const registration of this.#grammar) registration.dispose();
    this.#grammar = registerGrammar(support.grammar);
    this.#editor.updateOptions({ ariaLabel: labelOf(support) });
    this.#colourView();
  }

  applyEdits(edits: readonly Edit[]): void {
    this.#editor.pushUndoStop();
    this.#editor.executeEdits(
      LANGUAGE,
      edits.map((edit) => toEdit(this.#model, edit)),
    );
    this.#editor.pushUndoStop();
  }

  undo(): void {
    void this.#model.undo();
  }

  showMarkers(markers: readonly Marker[]): void {
    if (!this.#marked && markers.length === 0) return;
    this.#marked = markers.length > 0;
    const drawn = markers.map(({ range, severity, code, message, hint }) => ({
      ...toRange(this.#model, range),
      severity: SEVERITIES[severity],
      code,
      message: hint ? `${message}\n${hint}` : message,
    }));
    monaco.editor.setModelMarkers(this.#model, LANGUAGE, drawn);
  }

  highlight(range: Range | undefined, reveal: boolean): void {
    const lines = range && toRange(this.#model, range);
    this.#lit.set(lines ? [{ range: lines, options: LIT }] : []);
    if (lines && reveal) this.#editor.revealLinesInCenterIfOutsideViewport(lines.startLineNumber, lines.endLineNumber);
  }

  select(range: Range): void {
    const selection = toRange(this.#model, range);
    this.#editor.layout();
    this.#editor.focus();
    this.#editor.setSelection(selection);
    this.#editor.revealRangeInCenterIfOutsideViewport(selection, Immediate);
  }

  caret(): number {
    const position = this.#editor.getPosition();
    return position ? this.#model.getOffsetAt(position) : 0;
  }

  focus(): void {
    this.#editor.focus();
  }

  /** Has the lines in view coloured now. Monaco would draw them plain first, and colour them when it is idle. */
  #colourView(): void {
    if (this.#text.length > MAX_COLOURED_LENGTH) return;
    const lastWhole = this.#editor.getVisibleRanges().at(-1)?.endLineNumber ?? 0;
    // The line after it may be partly in view. To colour that one, Monaco must read all before it.
    monaco.editor.colorizeModelLine(this.#model, Math.min(lastWhole + 1, this.#model.getLineCount()));
  }

  #letTabLeave(tabFocusMode: boolean): void {
    if (this.#editor.getRawOptions().tabFocusMode !== tabFocusMode) this.#editor.updateOptions({ tabFocusMode });
  }
}
