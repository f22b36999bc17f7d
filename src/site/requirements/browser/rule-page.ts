import { wireRunButton } from '../../vectors/browser/run-button.ts';

for (const panel of document.querySelectorAll<HTMLElement>('[data-demonstrates]')) {
  const place = panel.querySelector('.comparison');
  if (place)
    wireRunButton(
      panel,
      () => import('./live.ts'),
      ({ runInPage }) => runInPage(panel.dataset.demonstrates ?? '', place),
    );
}
