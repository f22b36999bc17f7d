/** The specification of which this site is an independent edition. */
export const ORIGINAL = {
  author: 'Jaafar Nadher Jaafar Alaboosi',
  year: 2026,
  site: 'https://pilotagespec.org',
  repository: 'https://github.com/jafarsa0/pilotage',
  doi: '10.5281/zenodo.21396027',
};
