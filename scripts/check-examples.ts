import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { count } from '../src/protocol/wording.ts';
import { readPages } from '../src/site/content/pages.ts';
import { exampleAsMarkdown } from '../src/site/examples/as-markdown.ts';
import { recordAll } from '../src/site/examples/in-markdown.ts';
import { parseMarkdown } from '../src/site/markdown/tree.ts';

const USAGE = `Usage: npx tsx scripts/check-examples.ts [--show] [FILE.md...]

Runs the recorded examples of the files, or of all the site's pages, without a build.
--show prints each request and response.`;

async function check(file: string, show: boolean): Promise<void> {
  const recorded = await recordAll(parseMarkdown(readFileSync(file, 'utf8')), (line) => `${file}:${line}`);
  const examples = recorded.flatMap(({ value }) => (typeof value === 'string' ? [] : [value]));
  if (show) examples.forEach((example) => console.log(`${exampleAsMarkdown(example)}\n`));
  console.log(`ok ${file}: ${count(examples.length, 'example')}`);
}

const { values, positionals } = parseArgs({
  options: { show: { type: 'boolean', default: false }, help: { type: 'boolean', default: false } },
  allowPositionals: true,
});

if (values.help) {
  console.log(USAGE);
} else {
  const files =
    positionals.length > 0 ? positionals : readPages().flatMap(({ sources }) => sources.map(({ file }) => file));
  for (const file of files) {
    await check(file, values.show).catch((error: Error) => {
      console.error(`FAIL ${error.message}\n`);
      process.exitCode = 1;
    });
  }
}
