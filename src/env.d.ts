/** The address of each file that src/site/build/bundles.ts makes. */
declare const BUNDLES: Readonly<Record<'monaco.js' | 'monaco.css' | 'engine.worker.js' | 'logbook.worker.js', string>>;
