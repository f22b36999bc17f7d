// Pilotage puts an Engine's own statuses in a guide, and nowhere as data (closed-sets-outcomes). So this reads prose,
// and only where it is plain: a status that is wrongly taken for harmless invites a second Run.

const NO_EFFECTS = /\b(no|without( any)?|none of them has) (side[ -])?effects?\b|\beffects?( possible)?: (none|no)\b/i;
const DOUBT =
  /\b(may|might|can|could|unless|except|if|when|but|while|whereas|only|some|earlier|stay|remain)\b|possible(?!: no)/i;

/** Tells whether a closed-sets guide says of a status that it has no effects, and nowhere says otherwise. */
export function listsAsEffectFree(guide: string, status: string): boolean {
  const names = (text: string): boolean => text.split(/[^\w-]+/).includes(status);
  const verdicts: boolean[] = [];
  let header: string[] | undefined;
  for (const line of guide.split('\n')) {
    if (line.trimStart().startsWith('|')) {
      const cells = line.split('|').map((cell) => cell.replace(/[`*]/g, '').trim());
      header ??= cells;
      const effects = cells[header.findIndex((title) => /^(side[ -])?effects?( possible)?\??$/i.test(title))];
      if (names(cells[1] ?? '') && effects !== undefined) verdicts.push(/^(none|no|false)\.?$/i.test(effects));
      continue;
    }
    header = undefined;
    for (const sentence of line.split(/[.;](?:\s|$)/).filter((it) => names(it) && /effect/i.test(it))) {
      const claimsOnce = sentence.match(/effect/gi)?.length === 1;
      verdicts.push(claimsOnce && NO_EFFECTS.test(sentence) && !DOUBT.test(sentence));
    }
  }
  return verdicts.length > 0 && !verdicts.includes(false);
}
