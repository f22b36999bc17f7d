/** One line of the report: our figure beside a baseline's from the same run. */
export interface Figure {
  readonly what: string;
  readonly unit: string;
  readonly ours: number;
  /** Without a baseline, the target is on our figure itself. */
  readonly baseline?: number;
  readonly target: { readonly atMost: number } | { readonly atLeast: number };
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return middle.reduce((sum, value) => sum + value, 0) / middle.length;
}

/** Takes turns between the contenders, so that a slow minute hits them alike. A first round, to warm up, is dropped. */
export async function inTurns<Name extends string, Sample>(
  rounds: number,
  contenders: Record<Name, () => Promise<Sample>>,
): Promise<(name: Name) => Sample[]> {
  const samples = new Map<string, Sample[]>();
  for (let round = 0; round <= rounds; round++) {
    for (const [name, measure] of Object.entries<() => Promise<Sample>>(contenders)) {
      const sample = await measure();
      if (round > 0) samples.set(name, [...(samples.get(name) ?? []), sample]);
    }
  }
  return (name) => samples.get(name) ?? [];
}

export function isMet({ ours, baseline = 1, target }: Figure): boolean {
  return 'atMost' in target ? ours / baseline <= target.atMost : ours / baseline >= target.atLeast;
}

export const TABLE_HEAD = '| What | Ours | Baseline | Ratio | Target | Met |\n| --- | --: | --: | --: | --: | --- |';

/** Writes a figure as a row of a Markdown table. */
export function tableRow(figure: Figure): string {
  const { what, unit, ours, baseline, target } = figure;
  const amount = (value: number): string =>
    `${value.toLocaleString('en', { maximumSignificantDigits: 3 })} ${unit}`.trim();
  const against = baseline === undefined ? ['', ''] : [amount(baseline), (ours / baseline).toFixed(2)];
  const goal = 'atMost' in target ? `≤ ${target.atMost}` : `≥ ${target.atLeast}`;
  return `| ${[what, amount(ours), ...against, goal, isMet(figure) ? 'yes' : 'NO'].join(' | ')} |`;
}
