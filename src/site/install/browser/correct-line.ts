import { withBase } from '../../layout/browser/links.ts';
import { installLine, TARBALL } from './line.ts';

/**
 * Points the install line at the address that the page was loaded from. If this copy of the site has no tarball, as
 * when the installed package serves it, a note takes the line's place.
 */
export async function correctInstallLine(): Promise<void> {
  const code = document.querySelector('.install code');
  if (!code) return;
  const url = location.origin + withBase(`/${TARBALL}`);
  code.textContent = installLine(url);
  // A request that fails says nothing about the tarball, so the line stays.
  const response = await fetch(url, { method: 'HEAD' }).catch(() => undefined);
  if (response?.status !== 404) return;
  document.querySelector('.install')?.remove();
  document.querySelector('.no-install')?.removeAttribute('hidden');
}
