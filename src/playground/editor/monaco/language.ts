import { colourLine, type Grammar } from '../../../text/colours.ts';
import type { Completion } from '../../../text/support.ts';
import { isLong } from '../../../text/text.ts';
import { PAUSE_MS, type Knowledge } from '../surface.ts';
import { LANGUAGE, monaco, toEdit, toRange, type Model } from './api.ts';

const { CompletionItemKind: Kind, CompletionItemInsertTextRule: Rule } = monaco.languages;

const ICONS: Record<Completion['kind'], monaco.languages.CompletionItemKind> = {
  member: Kind.Property,
  operator: Kind.Operator,
  path: Kind.Variable,
  keyword: Kind.Keyword,
  entry: Kind.Field,
  action: Kind.Method,
  event: Kind.Event,
  value: Kind.EnumMember,
  skeleton: Kind.Snippet,
};

/** Opens the list again, and shows nothing if it is empty. */
const SUGGEST_AGAIN = { id: 'editor.action.triggerSuggest', title: '', arguments: [{ auto: true }] };

/** Makes one of the two states that a line can hand on to the next. */
function lineState(): monaco.languages.IState {
  const state: monaco.languages.IState = { clone: () => state, equals: (other) => other === state };
  return state;
}

const [IN_CODE, IN_COMMENT] = [lineState(), lineState()];

/** Tells Monaco what a Language looks like, until the results are disposed of. */
export function registerGrammar(grammar: Grammar): monaco.IDisposable[] {
  const tokenize = (line: string, state: monaco.languages.IState): monaco.languages.ILineTokens => {
    const { spans, inComment } = colourLine(line, grammar, state === IN_COMMENT);
    let end = 0;
    const tokens = spans.map(({ text, colour }) => ({
      startIndex: (end += text.length) - text.length,
      scopes: colour ?? '',
    }));
    return { tokens, endState: inComment ? IN_COMMENT : IN_CODE };
  };
  return [
    monaco.languages.setTokensProvider(LANGUAGE, { getInitialState: () => IN_CODE, tokenize }),
    monaco.languages.setLanguageConfiguration(LANGUAGE, {
      wordPattern: /[^\s{}[\]():;,"<>=]+/g,
      comments: { lineComment: grammar.lineComment, blockComment: grammar.blockComment },
      brackets: [
        ['{', '}'],
        ['[', ']'],
        ['(', ')'],
      ],
      colorizedBracketPairs: [],
      autoClosingPairs: ['{}', '[]', '()', '""'].map(([open = '', close = '']) => ({ open, close, notIn: ['string'] })),
    }),
  ];
}

/** Writes a completion as a snippet whose only stop is its selection. */
function snippetOf({ edit: { text }, select }: Completion): string {
  const literal = (start: number, end?: number): string => text.slice(start, end).replace(/[$}\\]/g, '\\$&');
  if (!select) return literal(0);
  return `${literal(0, select.start)}\${0:${literal(select.start, select.end)}}${literal(select.end)}`;
}

/** Describes a completion to Monaco. What is selected is about to be replaced, so it does not narrow the list. */
function toItem(
  model: Model,
  completion: Completion,
  rank: number,
  selected: boolean,
): monaco.languages.CompletionItem {
  const { label, kind, detail, documentation, edit, comma, select } = completion;
  const range = toRange(model, edit);
  const written = model.getValueInRange(range);
  return {
    label: { label, description: detail },
    kind: ICONS[kind],
    documentation: documentation && { value: documentation },
    range,
    filterText: selected ? written : (/^["'“”„‘’]/.exec(written)?.[0] ?? '') + label,
    preselect: selected && edit.text === written,
    sortText: String(rank).padStart(4, '0'),
    insertText: snippetOf(completion),
    insertTextRules: Rule.InsertAsSnippet | Rule.KeepWhitespace,
    additionalTextEdits: comma && [toEdit(model, comma)],
    command: select && SUGGEST_AGAIN,
  };
}

async function keysAtRest(model: Model): Promise<void> {
  const version = model.getVersionId();
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  if (version !== model.getVersionId()) await keysAtRest(model);
}

/** Passes Monaco's questions on to the support of whichever Language is in use. */
export function registerProviders(editor: monaco.editor.ICodeEditor, knowledge: Knowledge): void {
  const { support, catalog, markers, fixes } = knowledge;
  monaco.languages.registerCompletionItemProvider(LANGUAGE, {
    triggerCharacters: ['"'],
    async provideCompletionItems(model, position, _context, token) {
      const text = model.getValue();
      const selection = editor.getSelection();
      const selected = selection?.isEmpty() === false;
      // One character in is inside the selected value, whether or not its quotes are selected too.
      const offset = selected ? model.getOffsetAt(selection.getStartPosition()) + 1 : model.getOffsetAt(position);
      if (isLong(text)) await keysAtRest(model);
      if (token.isCancellationRequested) return undefined;
      const completions = support().completions(text, offset, catalog());
      return { suggestions: completions.map((one, rank) => toItem(model, one, rank, selected)), incomplete: selected };
    },
  });

  monaco.languages.registerHoverProvider(LANGUAGE, {
    provideHover(model, position) {
      const hover = support().hover?.(model.getValue(), model.getOffsetAt(position), catalog());
      return hover && { range: toRange(model, hover.range), contents: [{ value: hover.markdown }] };
    },
  });

  monaco.languages.registerCodeActionProvider(LANGUAGE, {
    provideCodeActions(model, range) {
      const target = { resource: model.uri, versionId: model.getVersionId() };
      const actions = markers()
        .filter((marker) => monaco.Range.areIntersectingOrTouching(toRange(model, marker.range), range))
        .flatMap(fixes)
        .map(({ title, edits }) => ({
          title,
          kind: 'quickfix',
          edit: { edits: edits.map((edit) => ({ ...target, textEdit: toEdit(model, edit) })) },
        }));
      return { actions, dispose: () => undefined };
    },
  });
}
