/** Writes vectors/rules.json from the text of the Parts. With --check, fails if that file is out of date. */
import { readPages } from '../src/site/content/pages.ts';
import { collectIndex } from '../src/site/spec/collect.ts';
import { writeGenerated } from './generated-file.ts';

const rules = collectIndex(readPages(), []).requirements.map(({ id, part, section, level, party }) => [
  id,
  { section: `${part} ${section}`, level, party },
]);

await writeGenerated('vectors/rules.json', JSON.stringify(Object.fromEntries(rules)), 'content/spec');
