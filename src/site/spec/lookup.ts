import { withBase } from '../layout/browser/links.ts';
import { specIndex } from './index.ts';
import type { RequirementText, Section } from './model.ts';
import { repair } from './problems.ts';

/** Finds a requirement by its id, or fails the build. */
export function requirement(id: string): RequirementText {
  const { requirements } = specIndex();
  const found = requirements.find((candidate) => candidate.id === id);
  if (found) return found;
  const ids = requirements.map((candidate) => candidate.id);
  throw new Error(`No requirement "${id}". ${repair(id, ids, '/spec/requirements/ lists them all.')}`);
}

/** Finds a section by a reference such as `II 6.5.2`, or fails the build. */
export function section(ref: string): Section {
  const found = specIndex().sections.find((candidate) => candidate.ref === ref);
  if (found) return found;
  throw new Error(`No section "${ref}". Write the Part’s numeral and the number of a heading, as in "II 6.5.2".`);
}

/** Maps each wire name (status, code, error kind, capability…) to the place that defines it, base path included. */
export function nameLinks(): Record<string, string> {
  return Object.fromEntries(specIndex().names.map(({ name, url }) => [name, withBase(url)]));
}
