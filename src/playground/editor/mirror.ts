// A text area cannot colour or underline its text, so a copy behind it does.
import { parseSyntax } from '../../text/syntax.ts';
import type { Finding, Range } from '../../text/text.ts';
import type { Token } from '../../text/tokens.ts';
import { EDITOR_LABEL, MAX_COLOURED_LENGTH } from './surface.ts';

/** Each character gets one colour in its low bits, and one underline above them. */
const COLOURS = ['', 'key', 'string', 'path', 'number', 'keyword', 'comment', 'punctuation'] as const;
const UNDERLINES = ['', 'warning', 'error'] as const;

const escape = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function colourOf({ kind, text }: Token, next: Token | undefined): (typeof COLOURS)[number] {
  if (kind === 'string') return next?.text === ':' ? 'key' : text.startsWith('"$.') ? 'path' : 'string';
  if (kind === 'word') return /^-?\d/.test(text) ? 'number' : /^(?:true|false|null)$/.test(text) ? 'keyword' : '';
  return kind === 'misquoted' ? '' : kind;
}

function styleCharacters(text: string, findings: readonly Finding[]): Uint8Array {
  const styles = new Uint8Array(text.length);
  parseSyntax(text).tokens.forEach((token, index, tokens) => {
    styles.fill(COLOURS.indexOf(colourOf(token, tokens[index + 1])), token.start, token.end);
  });
  for (const { range, severity } of findings) {
    const underline = UNDERLINES.indexOf(severity) << 3;
    for (let at = range.start; at < range.end; at++) {
      const style = styles[at] ?? 0;
      styles[at] = Math.max(style, (style & 7) | underline);
    }
  }
  return styles;
}

function span(text: string, style: number): string {
  const [colour, underline] = [COLOURS[style & 7], UNDERLINES[style >> 3]];
  const classes = [colour && `ed-${colour}`, underline && `ed-${underline}`].filter(Boolean).join(' ');
  return classes ? `<span class="${classes}">${escape(text)}</span>` : escape(text);
}

/** Writes each line of a text as an HTML element. */
export function mirrorLines(text: string, findings: readonly Finding[] = [], lit?: Range): string[] {
  if (text.length > MAX_COLOURED_LENGTH) return [`<div>${escape(text)}\n</div>`];
  const styles = styleCharacters(text, findings);
  let start = 0;
  return text.split('\n').map((line) => {
    const end = start + line.length;
    let html = lit && lit.start <= end && start < lit.end ? '<div class="ed-step">' : '<div>';
    for (let from = start, to = start; from < end; from = to) {
      while (to < end && styles[to] === styles[from]) to++;
      html += span(text.slice(from, to), styles[from] ?? 0);
    }
    start = end + 1;
    return `${html}</div>`;
  });
}

/** Writes the text area and its mirror, as the page has them before any script runs. */
export function textAreaMarkup(text: string): string {
  const plain = 'spellcheck="false" autocomplete="off" autocapitalize="off" autocorrect="off"';
  return [
    '<div class="ed-scroller"><div class="ed-sheet">',
    `<div class="ed-mirror" aria-hidden="true">${mirrorLines(text).join('')}</div>`,
    // HTML drops one line break after the opening tag.
    `<textarea aria-label="${EDITOR_LABEL}" ${plain}>\n${escape(text)}</textarea>`,
    '</div></div>',
  ].join('');
}
