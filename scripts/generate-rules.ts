/** Writes the harness's lists of rules from the text of the Parts. With --check, fails if one is out of date. */
import { readPages } from '../src/site/content/pages.ts';
import { collectIndex } from '../src/site/spec/collect.ts';
import { writeGenerated } from './generated-file.ts';

const { requirements } = collectIndex(readPages(), []);
const rows = requirements.map(({ id, part, section, level, party }) => [id, `${part} ${section}`, level, party]);
const ours = requirements.filter(({ keyword }) => keyword === 'ours').map(({ id }) => id);
const NOTICE = '// Generated from content/spec by `npm run generate`. Edit the text, not this file.';

await writeGenerated(
  'src/conformance/rules/rows.ts',
  `${NOTICE}

/** The id, section, level and party of each rule. */
export const ROWS = ${JSON.stringify(rows)} as const;`,
  'content/spec',
);

// A file of its own lets a page mark a rule without loading every row.
await writeGenerated(
  'src/conformance/rules/our-keywords.ts',
  `${NOTICE}

/** The ids of the rules that have \`keyword="ours"\`. */
export const WITH_OUR_KEYWORD: readonly string[] = ${JSON.stringify(ours)};`,
  'content/spec',
);
