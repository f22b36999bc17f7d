import { CATALOG_TOOL, GUIDE_TOOL, MANIFEST_TOOL } from '../../protocol/constants.ts';
import type { JsonObject } from '../../protocol/json.ts';
import type { LanguageEntry } from '../../protocol/wire.ts';
import { STAGES } from '../reading/surface.ts';
import type { Judge } from './judge.ts';

/** Judges whether each Pilotage tool has a description. What a description says is attested, since keywords prove nothing. */
export function judgeSignposts(judge: Judge, tools: readonly JsonObject[], languages: readonly LanguageEntry[]): void {
  function isDescribed(id: string, tool: string): void {
    const text = tools.find(({ name }) => name === tool)?.description;
    judge.holds(id, typeof text === 'string' && text.trim() !== '', `a description of ${tool}`, text);
  }

  isDescribed('entry-point', MANIFEST_TOOL);
  isDescribed('guide-tool', GUIDE_TOOL);
  if (languages.some(({ catalog }) => catalog !== undefined)) isDescribed('catalog-tool', CATALOG_TOOL);
  else judge.holds('catalog-tool', true, 'no description, since no Language has a catalog', undefined);
  for (const tool of languages.flatMap(({ loop }) => STAGES.flatMap((stage) => loop[stage] ?? []))) {
    isDescribed('loop-tools', tool);
  }
}
