import type { Colour } from '../../../text/colours.ts';
import { monaco } from './api.ts';

/** The design token of each colour, as editor.css has them for the text area. */
const TOKENS: Record<Colour, string> = {
  key: 'code-key',
  string: 'code-string',
  path: 'code-keyword',
  number: 'code-number',
  keyword: 'code-keyword',
  comment: 'muted',
  punctuation: 'muted',
};

/** The colours of Monaco that each design token gives. */
const COLOURS = {
  surface: ['editor.background', 'editorWidget.background', 'input.background', 'menu.background'],
  text: ['editor.foreground', 'foreground', 'editorWidget.foreground', 'input.foreground', 'icon.foreground'],
  ink: [
    'editorLineNumber.activeForeground',
    'editorCursor.foreground',
    'list.activeSelectionForeground',
    'list.activeSelectionIconForeground',
    'textPreformat.foreground',
  ],
  muted: ['editorLineNumber.foreground', 'descriptionForeground', 'input.placeholderForeground'],
  line: ['editorIndentGuide.background1'],
  'line-strong': [
    'widget.border',
    'editorWidget.border',
    'editorHoverWidget.border',
    'editorBracketMatch.border',
    'input.border',
  ],
  shoal: ['list.activeSelectionBackground', 'list.hoverBackground', 'editorBracketMatch.background'],
  sunken: ['textCodeBlock.background', 'editorHoverWidget.statusBarBackground'],
  link: ['textLink.foreground', 'textLink.activeForeground'],
  signal: [
    'focusBorder',
    'list.highlightForeground',
    'list.focusHighlightForeground',
    'editorLightBulb.foreground',
    'editorLightBulbAutoFix.foreground',
  ],
  error: ['editorError.foreground', 'errorForeground'],
  warn: ['editorWarning.foreground'],
};

type Scheme = 'light' | 'dark';

/** Builds a theme from the site's design tokens, by asking the browser what each one is under a colour scheme. */
function themeFor(scheme: Scheme): monaco.editor.IStandaloneThemeData {
  const probe = document.body.appendChild(document.createElement('span'));
  const hex = (token: string): string => {
    probe.style.cssText = `display: none; color-scheme: ${scheme}; color: var(--${token})`;
    const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
    return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
  };
  const colours = Object.entries(COLOURS).flatMap(([token, names]) => names.map((name) => [name, hex(token)]));
  const rules = Object.entries({ ...TOKENS, '': 'text' }).map(([token, name]) => ({ token, foreground: hex(name) }));
  const colors = { ...Object.fromEntries(colours), 'editor.selectionBackground': `${hex('link')}47` };
  probe.remove();
  return { base: scheme === 'dark' ? 'vs-dark' : 'vs', inherit: false, rules, colors };
}

/** Gives Monaco the theme that the site has, now and whenever it changes. */
export function followTheme(): void {
  const page = document.documentElement;
  const follow = (): void => {
    const scheme = page.dataset.theme === 'dark' ? 'dark' : 'light';
    monaco.editor.defineTheme(scheme, themeFor(scheme));
    monaco.editor.setTheme(scheme);
  };
  new MutationObserver(follow).observe(page, { attributeFilter: ['data-theme'] });
  follow();
}
