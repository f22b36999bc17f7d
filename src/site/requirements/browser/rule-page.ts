import { runOnPress } from '../../vectors/browser/run-button.ts';

for (const panel of document.querySelectorAll<HTMLElement>('[data-demonstrates]')) {
  const place = panel.querySelector('.comparisons');
  if (place)
    runOnPress(
      panel,
      () => import('./live.ts'),
      ({ runInPage }) => runInPage(panel.dataset.demonstrates ?? '', JSON.parse(panel.dataset.premises ?? '[]'), place),
    );
}
