import { wireSearch } from '../../search/browser/dialog.ts';

const KEY = 'starlight-theme';

/** Lets a button switch the theme. A choice that equals the system's is forgotten, so the site follows it again. */
function wireThemeSwitch(button: Element): void {
  const { dataset } = document.documentElement;
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const systemTheme = (): string => (dark.matches ? 'dark' : 'light');
  let followsSystem = dataset.theme === systemTheme();

  dark.addEventListener('change', () => {
    if (followsSystem) dataset.theme = systemTheme();
  });
  button.addEventListener('click', () => {
    dataset.theme = dataset.theme === 'dark' ? 'light' : 'dark';
    followsSystem = dataset.theme === systemTheme();
    try {
      if (followsSystem) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, dataset.theme);
    } catch {
      // Storage is blocked or full: the choice lasts for this page.
    }
  });
}

document.querySelectorAll('[data-theme-switch]').forEach(wireThemeSwitch);
wireSearch();
