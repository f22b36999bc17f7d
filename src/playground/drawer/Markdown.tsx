import type { MarkedToken, Token, Tokens } from 'marked';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { withCommas } from '../../protocol/wording.ts';
import { LONGEST_GUIDE, readMarkdown } from './read-markdown.ts';

/** What the lexer escapes in the text of a token. */
const ESCAPES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', '#39': "'" };

/**
 * Draws a Server's Markdown (server-text-is-data). Tokens become elements and no HTML is ever parsed, so tags stay
 * text; links and images are shown as they were written, and load nothing.
 */
export function Markdown({ text }: { text: string }): JSX.Element {
  const drawn = useMemo(() => draw(readMarkdown(text)), [text]);
  return (
    <div class="pg-prose">
      {text.length > LONGEST_GUIDE && (
        <p class="pg-problem">
          This guide has {withCommas(text.length)} characters. Only the first {withCommas(LONGEST_GUIDE)} are shown.
        </p>
      )}
      {drawn}
    </div>
  );
}

function draw(tokens: readonly Token[] = []): ComponentChildren {
  return tokens.filter(isBuiltIn).map(drawToken);
}

/** Only an extension of the lexer makes any other token, and there is none. */
function isBuiltIn(token: Token): token is MarkedToken {
  return token.type !== 'space';
}

function drawToken(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'heading':
      return token.depth === 1 ? <h3>{draw(token.tokens)}</h3> : <h4>{draw(token.tokens)}</h4>;
    case 'paragraph':
      return <p>{draw(token.tokens)}</p>;
    case 'blockquote':
      return <blockquote>{draw(token.tokens)}</blockquote>;
    case 'list': {
      const items = token.items.map((item) => <li>{draw(item.tokens)}</li>);
      return token.ordered ? <ol>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return drawTable(token);
    case 'code':
      return <pre>{token.text}</pre>;
    case 'codespan':
      return (
        <code>{token.text.replace(/&(amp|lt|gt|quot|#39);/g, (whole, name: string) => ESCAPES[name] ?? whole)}</code>
      );
    case 'strong':
      return <strong>{draw(token.tokens)}</strong>;
    case 'em':
      return <em>{draw(token.tokens)}</em>;
    case 'escape':
      return token.raw.slice(1);
    case 'text':
      return 'tokens' in token && token.tokens ? draw(token.tokens) : token.raw;
    default:
      return token.raw;
  }
}

function drawTable({ header, rows }: Tokens.Table): JSX.Element {
  return (
    <table>
      <thead>
        <tr>
          {header.map((cell) => (
            <th>{draw(cell.tokens)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.map((cell) => (
              <td>{draw(cell.tokens)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
