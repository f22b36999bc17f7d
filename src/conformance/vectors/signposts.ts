import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../../protocol/constants.ts';
import type { JsonObject } from '../../protocol/json.ts';
import type { LanguageEntry } from '../../protocol/wire.ts';
import { STAGES } from '../reading/surface.ts';
import type { Judge } from './judge.ts';

// The vector has to give a verdict on prose, so it looks for the usual words. The rules themselves are attested.

const START = /start|first|begin|entry|initial|bootstrap|before|prior to|ahead of|step (1|one)/i;
const STAGE_WORDS = {
  validate: /valid|check|verif|lint/i,
  execute: /execut|run|deploy|perform|evaluat/i,
  trace: /trac|fetch|record|retriev/i,
};

function namesLanguage(text: string, { name, title }: LanguageEntry): boolean {
  const words = [name.split('/')[0] ?? '', ...title.split(/[^\p{L}\p{N}]+/u).filter((word) => word.length > 2)];
  return words.some((word) => text.toLowerCase().includes(word.toLowerCase().replace(/s$/, '')));
}

/** Judges the wording of the welcome text and of the descriptions of the Pilotage tools. */
export function judgeSignposts(
  judge: Judge,
  instructions: unknown,
  tools: readonly JsonObject[],
  languages: readonly LanguageEntry[],
): void {
  const descriptionOf = (tool: string): unknown => tools.find(({ name }) => name === tool)?.description;
  const says = (id: string, text: unknown, words: RegExp, what: string): void =>
    judge.holds(id, typeof text === 'string' && words.test(text), `a text that says ${what}`, text);

  says('welcome', instructions, START, 'where to begin');
  says('entry-point', descriptionOf(MANIFEST_TOOL), START, 'to begin there');
  says('guide-tool', descriptionOf(GUIDE_TOOL), /learn|guide|teach|documentation|tutorial/i, 'that it serves guides');
  if (languages.some(({ catalog }) => catalog !== undefined))
    says(
      'catalog-tool',
      descriptionOf(CATALOG_TOOL),
      /catalog|inventory|look(s|ing)?[ -]?up/i,
      'that it is for lookup',
    );
  else judge.holds('catalog-tool', true, 'no description, since no Language has a catalog', undefined);
  for (const language of languages) {
    for (const stage of STAGES) {
      const tool = language.loop[stage];
      if (tool === undefined) continue;
      const text = descriptionOf(tool);
      says('loop-tools', text, STAGE_WORDS[stage], `that it is the ${stage} stage`);
      judge.holds('loop-tools', namesLanguage(String(text), language), `a text that names ${language.name}`, text);
    }
  }
}
