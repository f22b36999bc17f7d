// The small elements that the views of "Your server" share. Every string in them is shown as text.
import { withBase } from '../../layout/browser/links.ts';
import { make } from '../../layout/browser/make.ts';
import styles from './your-server.css?inline';

document.head.append(make('style', {}, styles));

export type Content = Node | string;

const LONGEST_TEXT = 1000;

/** Shows a text in which `this` is code. What a server wrote may be of any length, so a long one is cut. */
export function words(text: string): Content[] {
  const shown = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
  return shown.split(/`([^`]+)`/).map((piece, index) => (index % 2 ? make('code', {}, piece) : piece));
}

export const paragraph = (text: string, className = ''): HTMLElement => make('p', { className }, ...words(text));
export const chip = (text: string, tone: string): HTMLElement => make('span', { className: `chip tone-${tone}` }, text);
export const link = (path: string, ...label: Content[]): HTMLElement => make('a', { href: withBase(path) }, ...label);
export const ruleLink = (id: string): HTMLElement => link(`/spec/requirements/${id}/`, make('code', {}, id));
export const actions = (...buttons: Content[]): HTMLElement => make('div', { className: 'actions' }, ...buttons);

/** A button may come up under the pointer, so the second click of a double click is not for it. */
export function button(label: string, act: () => unknown, look = ''): HTMLButtonElement {
  const onclick = ({ detail }: MouseEvent): void => void (detail < 2 && act());
  return make('button', { type: 'button', className: `button ${look}`, onclick }, label);
}

/** Frames a command, or headers, with the Copy button of every code block. */
export function snippet(text: string): HTMLElement {
  const copy = make('button', { type: 'button', className: 'button small copy-code' }, 'Copy');
  return make('figure', { className: 'code-frame' }, make('pre', {}, text), copy);
}

/** Makes a fold whose inside is drawn only when it is first opened. */
export function fold(summary: Content[], inside: () => Content[], open = false): HTMLDetailsElement {
  const details = make('details', { className: 'fold', open }, make('summary', {}, ...summary));
  const draw = (): void => details.append(make('div', {}, ...inside()));
  if (open) draw();
  else details.addEventListener('toggle', draw, { once: true });
  return details;
}
