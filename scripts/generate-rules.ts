/** Writes src/conformance/rules/rows.ts from the text of the Parts. With --check, fails if that file is out of date. */
import { readPages } from '../src/site/content/pages.ts';
import { collectIndex } from '../src/site/spec/collect.ts';
import { writeGenerated } from './generated-file.ts';

const { requirements } = collectIndex(readPages(), []);
const rows = requirements.map(({ id, part, section, level, party }) => [id, `${part} ${section}`, level, party]);

await writeGenerated(
  'src/conformance/rules/rows.ts',
  `// Generated from content/spec by \`npm run generate\`. Edit the text, not this file.

/** The id, section, level and party of each rule. */
export const ROWS = ${JSON.stringify(rows)} as const;`,
  'content/spec',
);
