import type { monaco } from './api.ts';

/** Sets Monaco to look like the text area in `host` (see editor.css), and turns off all that would need a worker. */
export function optionsFor(host: HTMLElement): monaco.editor.IStandaloneEditorConstructionOptions {
  const { fontFamily, fontSize, lineHeight } = getComputedStyle(host);
  return {
    automaticLayout: true,
    editContext: false,
    fixedOverflowWidgets: true,
    autoDetectHighContrast: false,
    // Above the first lines, a hover would cover Run.
    hover: { above: false },

    fontFamily,
    fontSize: parseFloat(fontSize),
    lineHeight: parseFloat(lineHeight),
    padding: { top: 8, bottom: 8 },
    lineNumbersMinChars: 4,
    lineDecorationsWidth: 12,
    tabSize: 2,
    detectIndentation: false,
    folding: false,
    scrollBeyondLastLine: false,
    scrollbar: {
      verticalScrollbarSize: 10,
      horizontalScrollbarSize: 10,
      useShadows: false,
      alwaysConsumeMouseWheel: false,
    },

    minimap: { enabled: false },
    overviewRulerBorder: false,
    hideCursorInOverviewRuler: true,
    renderLineHighlight: 'none',
    matchBrackets: 'near',
    renderWhitespace: 'none',
    guides: { indentation: false },
    contextmenu: false,
    cursorBlinking: matchMedia('(prefers-reduced-motion: reduce)').matches ? 'solid' : 'blink',

    quickSuggestions: { strings: 'on', other: 'on', comments: 'off' },
    // The verdict on a keystroke comes first, and the list does not hold it up.
    quickSuggestionsDelay: 50,
    // A diagnostic selects a whole string. Retyping it from its opening quote must replace it, not wrap it.
    autoSurround: 'never',
    acceptSuggestionOnEnter: 'smart',
    inlineSuggest: { enabled: false },
    wordBasedSuggestions: 'off',
    unusualLineTerminators: 'off',
    colorDecorators: false,
    links: false,
  };
}
