import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

const CORE = ['protocol', 'server', 'host', 'mcp'];
const LIBRARY = [...CORE, 'engines', 'text', 'conformance'];

/** What each folder under src/ may import besides itself. */
const MAY_IMPORT = {
  protocol: [],
  server: ['protocol'],
  host: ['protocol'],
  mcp: ['protocol', 'server', 'host'],
  text: ['protocol'],
  engines: ['protocol', 'text', 'server/index.ts'],
  conformance: [...CORE, 'engines'],
  gate: CORE,
  playground: [...LIBRARY, 'gate/calls.ts'],
  cli: [...LIBRARY, 'gate'],
  site: [...LIBRARY, 'gate/calls.ts', 'playground', 'pages'],
  pages: [...LIBRARY, 'playground', 'site'],
};

const zones = [
  ...Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
    target: `./src/${folder}`,
    from: './src',
    except: [folder, ...allowed].map((path) => `./${path}`),
    message: `src/${folder} may import only: ${allowed.join(', ') || 'itself'}.`,
  })),
  {
    target: ['./src/conformance/*.ts', './src/conformance/!(bindings)/**'],
    from: './src/engines',
    message: 'Only a binding may know an engine.',
  },
  {
    target: './src/site/*/browser/**',
    from: ['./src/site/*/*.*', './src/site/*/!(browser)/**', './src/pages/**'],
    message: 'Code under browser/ is sent to the browser, so it may not import what runs at build time.',
  },
  {
    target: ['./src/playground/!(profiles)/**', './src/playground/!(main).*'],
    from: ['./src/engines', './src/playground/profiles'],
    message: 'Only main.tsx and a profile may know an engine.',
  },
];

const ENGINE_WORDS =
  '/harborview|logbook|buildingflow|logquery|(validate|run|promote)_(flow|query)|trace_run|world_(status|advance)/i';
const NAMES_AN_ENGINE = {
  selector: ['Literal[value', 'JSXText[value', 'TemplateElement[value.raw', 'Identifier[name']
    .map((text) => `${text}=${ENGINE_WORDS}]`)
    .join(),
  message: "Outside profiles/, the playground names no Language, engine or engine's tool.",
};
const SCRIPT_IN_COMPONENT = {
  selector:
    'JSXOpeningElement[name.name=script]:not(:has(JSXAttribute[name.name=src], JSXNamespacedName[name.name=inline]))',
  message: 'Put code for the browser in a file under browser/, and name it in src.',
};

const SDK = { group: ['@modelcontextprotocol/*'], message: 'Only src/mcp imports the MCP SDK.' };
const NODE = { group: ['node:*'], message: 'Only src/mcp/node, src/cli and build-time code use the APIs of Node.' };
const NODE_GLOBALS = ['process', 'Buffer'];
const DOM_GLOBALS = ['window', 'document', 'localStorage', 'navigator', 'location'];

/** Forbids imports and globals in some folders of src/. */
const forbid = (folders, patterns, names) => ({
  files: folders.map((folder) => `src/${folder}/**`),
  rules: { 'no-restricted-imports': ['error', { patterns }], 'no-restricted-globals': ['error', ...names] },
});

export default defineConfig(
  globalIgnores(['lib', 'dist', '.astro', '.cache', 'test-results']),
  js.configs.recommended,
  ts.configs.strict,
  astro.configs.recommended,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser, BUNDLES: 'readonly' } },
    rules: {
      'no-eval': 'error',
      'no-new-func': 'error',
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  {
    files: ['src/**'],
    plugins: { 'import-x': importX },
    settings: { 'import-x/resolver-next': [createNodeResolver()] },
    rules: { 'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }] },
  },
  { files: ['src/**/*.{ts,tsx}'], rules: { '@typescript-eslint/explicit-module-boundary-types': 'error' } },
  {
    files: ['src/playground/**'],
    ignores: ['src/playground/profiles/**', 'src/playground/main.tsx'],
    rules: { 'no-restricted-syntax': ['error', NAMES_AN_ENGINE] },
  },
  { files: ['src/**/*.astro'], rules: { 'no-restricted-syntax': ['error', SCRIPT_IN_COMPONENT] } },
  { files: ['tests/**'], rules: { '@typescript-eslint/no-dynamic-delete': 'off' } },
  forbid(LIBRARY, [SDK, NODE], [...NODE_GLOBALS, ...DOM_GLOBALS]),
  forbid(['mcp'], [NODE], [...NODE_GLOBALS, ...DOM_GLOBALS]),
  forbid(['mcp/node'], [], DOM_GLOBALS),
  forbid(['cli', 'gate'], [SDK], DOM_GLOBALS),
  { ...forbid(['site', 'pages'], [SDK], DOM_GLOBALS), ignores: ['**/*.astro/*'] },
  forbid(['playground', 'site/*/browser'], [SDK, NODE], NODE_GLOBALS),
);
