import { ESLint } from 'eslint';
import { expect, test } from 'vitest';

const linter = new ESLint();
const brokenBy = async (filePath, code) =>
  (await linter.lintText(code, { filePath }))[0].messages.map(({ ruleId }) => ruleId);

const PATHS = 'import-x/no-restricted-paths';
const SYNTAX = 'no-restricted-syntax';

test.each([
  ['src/playground/session/a.ts', "import '../../engines/logbook/index.ts';", [PATHS, SYNTAX]],
  ['src/playground/a.ts', "import './profiles/servers.ts';", [PATHS]],
  ['src/playground/stages/a.ts', "export const tool = 'run_flow';", [SYNTAX]],
  ['src/playground/stages/A.tsx', 'export const words = <p>Ask Harborview</p>;', [SYNTAX]],
  ['src/playground/profiles/logbook/a.ts', "import '../../../engines/logbook/index.ts';", []],
  ['src/site/search/browser/a.ts', "import '../../spec/collect.ts';", [PATHS]],
  ['src/site/search/browser/a.ts', "import 'node:fs';", ['no-restricted-imports']],
  ['src/site/search/a.ts', 'export const { title } = document;', ['no-restricted-globals']],
  ['src/site/search/A.astro', '<script>alert(1)</script>', [SYNTAX]],
  ['src/site/search/A.astro', '<script src="./browser/a.ts"></script>', []],
  ['src/server/a.ts', "import '../host/host.ts';", [PATHS]],
  ['src/host/a.ts', "import '@modelcontextprotocol/sdk/types.js';", ['no-restricted-imports']],
])('the linter judges %s holding %s', async (file, code, rules) => {
  expect((await brokenBy(file, code)).sort()).toEqual(rules);
});
