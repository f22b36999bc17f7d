import { expect } from '@playwright/test';

/** One page of each kind but the playground. */
export const KINDS_OF_PAGE = [
  '/',
  '/start/validate/',
  '/spec/part-1/',
  '/spec/part-2/',
  '/spec/part-3/#r-manifest-tool',
  '/spec/requirements/?party=Host',
  '/spec/requirements/gate-plan/',
  '/spec/glossary/',
  '/spec/editors-notes/',
  '/harborview/diagnostics/',
  '/build/',
  '/schemas/',
  '/vectors/',
  '/vectors/pil-validate-good-g/',
  '/source/src/server/execute.ts/',
  '/r/gate-paln/',
];

/** Searches as a reader does, and gives the links of the results. */
export async function searchFor(page, query) {
  const field = page.getByRole('searchbox', { name: 'Search the site' });
  if (!(await field.isVisible())) await page.getByRole('button', { name: 'Search', exact: true }).click();
  await field.fill(query);
  await expect(page.getByRole('dialog').getByRole('status')).toContainText(`for “${query}”`);
  return page.getByRole('dialog').getByRole('link');
}

/** Expects the top of an element on screen, with nothing drawn over it. */
export async function expectInClearView(locator) {
  const isOnTop = (element) => {
    const { left, top } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(left + 8, top + 4));
  };
  await expect.poll(() => locator.evaluate(isOnTop)).toBe(true);
}

/** Collects what the security policy blocks, and the errors that scripts throw. */
export function watchForFaults(page) {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
  return faults;
}
