import { completionsAt, hoverAt, quickFixes, type Completion } from '../../../engines/harborview/editing/index.ts';
import type { Knowledge } from '../surface.ts';
import { LANGUAGE, monaco } from './api.ts';
import { toEdit, toRange, type Model } from './ranges.ts';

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

/** Writes a completion as a snippet whose only stop is its selection. */
function snippetOf({ edit: { text }, select }: Completion): string {
  const literal = (start: number, end?: number): string => text.slice(start, end).replace(/[$}\\]/g, '\\$&');
  if (!select) return literal(0);
  return `${literal(0, select.start)}\${0:${literal(select.start, select.end)}}${literal(select.end)}`;
}

function toItem(model: Model, completion: Completion, rank: number): monaco.languages.CompletionItem {
  const { label, kind, detail, documentation, edit, comma, select } = completion;
  const range = toRange(model, edit);
  const quote = /^["'“”„‘’]/.exec(model.getValueInRange(range))?.[0] ?? '';
  return {
    label: { label, description: detail },
    kind: ICONS[kind],
    documentation: documentation && { value: documentation },
    range,
    filterText: quote + label,
    sortText: String(rank).padStart(4, '0'),
    insertText: snippetOf(completion),
    insertTextRules: Rule.InsertAsSnippet | Rule.KeepWhitespace,
    additionalTextEdits: comma && [toEdit(model, comma)],
    command: select && select.start === select.end ? { id: 'editor.action.triggerSuggest', title: '' } : undefined,
  };
}

/** Teaches Monaco the flow language, by passing its questions on to Harborview’s editing. */
export function registerLanguage({ catalog, findings }: Knowledge): void {
  monaco.languages.register({ id: LANGUAGE });
  monaco.languages.setLanguageConfiguration(LANGUAGE, {
    wordPattern: /[^\s{}[\]:,"]+/g,
    comments: { lineComment: '//', blockComment: ['/*', '*/'] },
    brackets: [
      ['{', '}'],
      ['[', ']'],
    ],
    colorizedBracketPairs: [],
    autoClosingPairs: ['{}', '[]', '""'].map((pair) => ({
      open: pair.charAt(0),
      close: pair.charAt(1),
      notIn: ['string'],
    })),
  });

  monaco.languages.registerCompletionItemProvider(LANGUAGE, {
    triggerCharacters: ['"'],
    provideCompletionItems: (model, position) => ({
      suggestions: completionsAt(model.getValue(), model.getOffsetAt(position), catalog()).map((completion, rank) =>
        toItem(model, completion, rank),
      ),
    }),
  });

  monaco.languages.registerHoverProvider(LANGUAGE, {
    provideHover(model, position) {
      const hover = hoverAt(model.getValue(), model.getOffsetAt(position), catalog());
      return hover && { range: toRange(model, hover.range), contents: [{ value: hover.markdown }] };
    },
  });

  monaco.languages.registerCodeActionProvider(LANGUAGE, {
    provideCodeActions(model, range) {
      const actions = findings()
        .filter((finding) => monaco.Range.areIntersectingOrTouching(toRange(model, finding.range), range))
        .flatMap((finding) => quickFixes(model.getValue(), finding, catalog()))
        .map(({ title, edits }) => {
          const target = { resource: model.uri, versionId: model.getVersionId() };
          return {
            title,
            kind: 'quickfix',
            edit: { edits: edits.map((edit) => ({ ...target, textEdit: toEdit(model, edit) })) },
          };
        });
      return { actions, dispose: () => undefined };
    },
  });
}
