import preact from '@astrojs/preact';
import sitemap from '@astrojs/sitemap';
import starlight from '@astrojs/starlight';
import { defineConfig } from 'astro/config';
import { fileURLToPath } from 'node:url';
import { finishSite } from './src/site/build/integration.ts';
import { readDeployment } from './src/site/build/deployment.ts';
import { markdownPlugins } from './src/site/markdown/plugins.ts';
import { bundles } from './src/site/build/bundles.ts';
import { sidebar } from './src/site/content/navigation.ts';

const { site, base, outDir } = readDeployment(process.env);

const withoutAjv = fileURLToPath(new URL('src/site/build/without-ajv.ts', import.meta.url));
const overrides = ['Footer', 'Head', 'Header', 'MobileMenuFooter', 'PageTitle', 'ThemeProvider'];

/** Two comments in Zod only mention a Rollup annotation, which Rollup would report on every build. */
const onLog = (level, log, report) => log.code === 'INVALID_ANNOTATION' || report(level, log);

export default defineConfig({
  site,
  base,
  outDir,
  cacheDir: './.cache/astro',
  trailingSlash: 'ignore',
  // A reader who only points at the playground's link must not download it.
  prefetch: false,
  // Styles in the page save a round trip, which shortens Part II's first paint by about 30%.
  build: { inlineStylesheets: 'always' },
  devToolbar: { enabled: false },
  markdown: {
    // Smart punctuation would turn `--flag` into a dash.
    smartypants: false,
    shikiConfig: { theme: 'css-variables' },
    ...markdownPlugins(base),
  },
  integrations: [
    starlight({
      title: 'Pilotage',
      sidebar: sidebar(),
      routeMiddleware: './src/site/layout/open-sidebar.ts',
      customCss: ['./src/site/layout/styles/site.css', './src/site/layout/styles/docs.css'],
      components: Object.fromEntries(overrides.map((name) => [name, `./src/site/layout/${name}.astro`])),
      markdown: { processedDirs: ['./content'], headingLinks: false },
      expressiveCode: false,
      pagefind: false,
      disable404Route: true,
    }),
    // Otherwise Babel reads every TypeScript file, which takes a seventh of the build.
    preact({ include: ['**/*.tsx'] }),
    bundles(),
    sitemap({ filter: (page) => !/^(r|source)\//.test(new URL(page).pathname.slice(base.length)) }),
    finishSite(),
  ],
  vite: {
    build: {
      // The security policy allows no inline script that a page's head does not know of.
      assetsInlineLimit: (file) => (file.endsWith('.js') ? false : undefined),
      rollupOptions: { onLog },
      reportCompressedSize: false,
    },
    resolve: { alias: [{ find: /^.*\/ajv-provider\.js$/, replacement: withoutAjv }] },
  },
});
