// Only a whole string that starts with "$." is a path. These functions work out which path other text was meant to be.
import { closestNames, quote } from '../../../../protocol/suggest.ts';
import { ITEM_PATH, parsePath, PATH_FORMS, PLACEHOLDER, stepPath } from '../../grammar/index.ts';
import type { Place } from '../places.ts';
import { list } from '../wording.ts';
import { replaceBy } from './diagnostics.ts';
import type { Scope } from './scope.ts';

const FIXED_FORMS = PATH_FORMS.map(({ form }) => form).filter((form) => !form.includes('<'));

/** A message is not searched for more placeholders than this. */
const MOST_PLACEHOLDERS = 4;

const lastPart = (text: string): string => text.slice(text.lastIndexOf('.') + 1);

/** Reads `a.count` or `steps.a.result.count` as the output of the step `a`, if there is one. */
function outputMeant(name: string, scope: Scope): string[] {
  const [, id, key] = /^(?:steps?\.)?([^.]+)(?:\.(?:outputs?|result))?(?:\.([^.]+))?$/.exec(name) ?? [];
  return id !== undefined && scope.declared.has(id) ? [stepPath(id, key)] : [];
}

/** Finds the paths that a malformed one, which starts with "$.", may have meant. */
export function pathsNear(text: string, scope: Scope): string[] {
  const name = text.slice(2);
  const last = lastPart(name);
  const named = [...outputMeant(name, scope), ...(scope.fields.has(last) ? [`$.input.${last}`] : [])];
  if (named.length > 0) return named;
  const near = closestNames(last, FIXED_FORMS.map(lastPart));
  return FIXED_FORMS.filter((form) => near.includes(lastPart(form)));
}

/** Finds the paths that the inside of a placeholder names. Its brackets or its dollar have said that it is no text. */
function pathsInPlaceholder(inside: string, scope: Scope): string[] {
  const name = inside.trim().replace(/^\$?\.?/, '');
  if (scope.loop && (name === 'item' || name === scope.loop.label)) return [ITEM_PATH];
  if (name !== 'item' && parsePath(`$.${name}`)) return [`$.${name}`];
  return [
    ...outputMeant(name, scope).filter(() => name.includes('.') || scope.finished.has(name)),
    ...[`input.${name}`, `world.${name}`].flatMap((full) => barePath(full, scope)),
  ];
}

/** Finds the path that lacks only its "$.". Since `input.txt` may be mere text, a field must be a declared one. */
function barePath(name: string, scope: Scope): string[] {
  const text = /^world\./i.test(name) ? `$.${name.toLowerCase()}` : `$.${name}`;
  const path = parsePath(text);
  if (path) return path.root === 'item' || (path.root === 'input' && !scope.fields.has(path.field)) ? [] : [text];
  return /^steps?\.[^\s]+$|\.outputs?(?:\.\w+)?$/.test(name) ? outputMeant(name, scope) : [];
}

/** Finds the paths that a text names, and tells whether it has no words beside them. */
function pathsInText(text: string, scope: Scope): { paths: string[]; isWhole: boolean } {
  if (!/[.${]/.test(text)) return { paths: [], isWhole: false };
  const whole = text.trim();
  const paths = new Set(barePath(whole.replace(/^\./, ''), scope));
  let isWhole = paths.size > 0;
  for (const [placeholder, ...insides] of whole.matchAll(PLACEHOLDER)) {
    if (paths.size >= MOST_PLACEHOLDERS) break;
    for (const path of pathsInPlaceholder(insides.join(''), scope)) paths.add(path);
    isWhole ||= placeholder === whole;
  }
  return { paths: [...paths], isWhole };
}

function warnOfMereText(text: string, paths: readonly string[], at: Place, scope: Scope): void {
  const advice = replaceBy(paths);
  if (advice) {
    scope.diagnostics.warn(
      'constraint',
      at,
      `${quote(text)} is read as plain text, because a path must start with "$.".`,
      advice,
    );
  }
}

/** Warns of text that was plainly meant as a path, or to have a path filled into it. */
export function checkText(text: string, at: Place, scope: Scope): void {
  const { paths, isWhole } = pathsInText(text, scope);
  const advice = replaceBy(paths);
  if (isWhole || !advice) return warnOfMereText(text, paths, at, scope);
  const hint = `A path must be the whole string, as in ${list(paths)}. Send any words in a step of their own.`;
  const message = `Paths and placeholders inside text are not replaced, so ${quote(text)} is used exactly as written.`;
  scope.diagnostics.warn('constraint', at, message, { ...advice, hint });
}

/** Nobody compares two constants, so there even a bare name, such as "time", was meant as a path. */
export function checkComparedText(text: string, at: Place, scope: Scope): void {
  if (pathsInText(text, scope).paths.length === 0) warnOfMereText(text, pathsInPlaceholder(text, scope), at, scope);
}
