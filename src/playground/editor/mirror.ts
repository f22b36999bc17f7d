// A text area cannot colour or underline its text, so a copy behind it does.
import { colourLine, type Grammar, type Span } from '../../text/colours.ts';
import type { LanguageSupport } from '../../text/support.ts';
import type { Marker, Range } from '../../text/text.ts';
import { labelOf, MAX_COLOURED_LENGTH } from './surface.ts';

const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function spanHtml({ text, colour }: Span, severity?: Marker['severity']): string {
  const classes = [colour, severity].flatMap((name) => (name ? `ed-${name}` : [])).join(' ');
  return classes ? `<span class="${classes}">${escape(text)}</span>` : escape(text);
}

/** Writes the spans of a line that starts at an offset, cut wherever an underline starts or ends. */
function underline(spans: readonly Span[], offset: number, markers: readonly Marker[]): string {
  const edges = [...new Set(markers.flatMap(({ range }) => [range.start, range.end]))].sort((a, b) => a - b);
  let html = '';
  let from = offset;
  for (const { text, colour } of spans) {
    const [start, end] = [from, from + text.length];
    for (const to of [...edges.filter((edge) => start < edge && edge < end), end]) {
      const over = markers.filter(({ range }) => range.start <= from && to <= range.end);
      const worst = over.find(({ severity }) => severity === 'error') ?? over[0];
      html += spanHtml({ text: text.slice(from - start, to - start), colour }, worst?.severity);
      from = to;
    }
  }
  return html;
}

type ColouredLine = ReturnType<typeof colourLine> & { html: string };

/** Writes a text as HTML, an element a line. It colours only the lines that the text before did not have. */
export class Mirror {
  readonly #grammar: Grammar;
  #known = new Map<string, ColouredLine>();

  constructor(grammar: Grammar) {
    this.#grammar = grammar;
  }

  lines(text: string, markers: readonly Marker[] = [], lit?: Range): string[] {
    if (text.length > MAX_COLOURED_LENGTH) return [`<div>${escape(text)}\n</div>`];
    const known = this.#known;
    this.#known = new Map();
    let next = 0;
    let inComment = false;
    return text.split('\n').map((line) => {
      const key = inComment ? `\n${line}` : line;
      const coloured = known.get(key) ?? this.#colour(line, inComment);
      this.#known.set(key, coloured);
      const [start, end] = [next, next + line.length];
      next = end + 1;
      inComment = coloured.inComment;

      const touches = (range: Range): boolean => range.start <= end && start < range.end;
      const here = markers.filter(({ range }) => touches(range));
      const html = here.length > 0 ? underline(coloured.spans, start, here) : coloured.html;
      return `<div${lit && touches(lit) ? ' class="ed-step"' : ''}>${html}</div>`;
    });
  }

  #colour(line: string, inComment: boolean): ColouredLine {
    const coloured = colourLine(line, this.#grammar, inComment);
    return { ...coloured, html: coloured.spans.map((span) => spanHtml(span)).join('') };
  }
}

/** Writes the text area and its mirror, as the page has them before any script runs. */
export function textAreaMarkup(text: string, support: LanguageSupport): string {
  const plain = 'spellcheck="false" autocomplete="off" autocapitalize="off" autocorrect="off"';
  return [
    '<div class="ed-scroller" translate="no"><div class="ed-sheet">',
    `<div class="ed-mirror" aria-hidden="true">${new Mirror(support.grammar).lines(text).join('')}</div>`,
    // HTML drops one line break after the opening tag.
    `<textarea aria-label="${labelOf(support)}" ${plain}>\n${escape(text)}</textarea>`,
    '</div></div>',
  ].join('');
}
