// Pilotage puts an Engine's own statuses in a guide, and nowhere as data (closed-sets-outcomes). So this reads prose,
// and only where it is plain: a status that is wrongly taken for harmless invites a second Run.

const NO_EFFECTS = /\b(no|without( any)?|none of them has) (side[ -])?effects?\b|\beffects?( possible)?: (none|no)\b/i;
const DOUBT =
  /\b(may|might|can|could|unless|except|if|when|but|while|whereas|only|some|earlier|stay|remain|unlike|than)\b|possible(?!: no)/i;
/** A clause of nothing but statuses, and what holds for them all. */
const OF_STATUSES =
  /^\s*(the status(es)? )?[`"*\w-]+((,| and|, and| or) [`"*\w-]+)*(:|( (is|are) not ok,? and)? (has|have|leaves?|means?)) (no|effects)\b/i;

/** Tells whether a closed-sets guide says of a status that it has no effects, and nowhere says otherwise. */
export function listsAsEffectFree(guide: string, status: string): boolean {
  const names = (text: string): boolean => text.split(/[^\w-]+/).includes(status);
  const saysNoEffects: boolean[] = [];
  let header: string[] | undefined;
  for (const line of guide.split('\n')) {
    if (line.trimStart().startsWith('|')) {
      const cells = line.split('|').map((cell) => cell.replace(/[`*]/g, '').trim());
      header ??= cells;
      const effects = cells[header.findIndex((title) => /^(has )?(side[ -])?effects?( possible)?\??$/i.test(title))];
      if (names(cells[1] ?? '') && effects !== undefined) saysNoEffects.push(/^(none|no|false)\.?$/i.test(effects));
      continue;
    }
    header = undefined;
    // A list item that begins with the status is about it throughout. Elsewhere each clause stands alone.
    const isItem = names(/^\s*[-*] +(\S+)/.exec(line)?.[1] ?? '');
    for (const claim of (isItem ? [line] : line.split(/[.;](?:\s|$)/)).filter(names)) {
      const mentions = claim.match(/effect/gi)?.length ?? 0;
      const isPlain = (isItem || OF_STATUSES.test(claim)) && !DOUBT.test(claim);
      if (mentions > 0) saysNoEffects.push(mentions === 1 && NO_EFFECTS.test(claim) && isPlain);
    }
  }
  return saysNoEffects.length > 0 && !saysNoEffects.includes(false);
}
