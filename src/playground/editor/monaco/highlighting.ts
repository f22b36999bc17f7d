import { shikiToMonaco } from '@shikijs/monaco';
import { createShikiPrimitive, type LanguageRegistration, type ThemeRegistration } from 'shiki/core';
import { createJavaScriptRawEngine } from 'shiki/engine/javascript';
import { LANGUAGE, monaco } from './api.ts';

/** JSON with comments, in which paths stand out. Being native expressions, these need no regex compiler. */
const GRAMMAR: LanguageRegistration = {
  name: LANGUAGE,
  scopeName: 'source.buildingflow',
  repository: {},
  patterns: [
    { name: 'comment', match: /\/\/.*/dg },
    { name: 'comment', begin: /\/\*/dg, end: /\*\//dg },
    { name: 'string.key', match: /"(?:[^"\\]|\\.)*"(?=\s*:)/dg },
    { name: 'string.path', match: /"\$\.(?:[^"\\]|\\.)*"?/dg },
    { name: 'string', match: /"(?:[^"\\]|\\.)*"?/dg },
    { name: 'number', match: /-?\b\d[\w.+-]*/dg },
    { name: 'keyword', match: /\b(?:true|false|null)\b/dg },
    { name: 'punctuation', match: /[{}[\]:,]/dg },
  ],
};

/** The design token of each scope. */
const SCOPES = {
  string: 'code-string',
  'string.key': 'code-key',
  'string.path': 'code-keyword',
  keyword: 'code-keyword',
  number: 'code-number',
  punctuation: 'muted',
  comment: 'muted',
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
function themeFor(scheme: Scheme, host: HTMLElement): ThemeRegistration {
  const probe = host.appendChild(document.createElement('span'));
  const hex = (token: string): string => {
    probe.style.cssText = `display: none; color-scheme: ${scheme}; color: var(--${token})`;
    const channels = getComputedStyle(probe).color.match(/\d+/g) ?? [];
    return `#${channels.map((channel) => Number(channel).toString(16).padStart(2, '0')).join('')}`;
  };
  const colours = Object.entries(COLOURS).flatMap(([token, names]) => names.map((name) => [name, hex(token)]));
  const theme: ThemeRegistration = {
    name: scheme,
    type: scheme,
    colors: { ...Object.fromEntries(colours), 'editor.selectionBackground': `${hex('link')}47` },
    tokenColors: Object.entries(SCOPES).map(([scope, token]) => ({ scope, settings: { foreground: hex(token) } })),
  };
  probe.remove();
  return theme;
}

/** Lets Shiki colour flows, in the theme that the site has now and whenever it changes. */
export function highlightWithShiki(host: HTMLElement): void {
  const themes = [themeFor('light', host), themeFor('dark', host)];
  shikiToMonaco(createShikiPrimitive({ langs: [GRAMMAR], themes, engine: createJavaScriptRawEngine() }), monaco);

  const page = document.documentElement;
  const follow = (): void => monaco.editor.setTheme(page.dataset.theme === 'dark' ? 'dark' : 'light');
  new MutationObserver(follow).observe(page, { attributeFilter: ['data-theme'] });
  follow();
}
