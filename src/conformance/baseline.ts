import { closestNames, didYouMean, quote } from '../protocol/suggest.ts';
import { messageOf } from '../protocol/wording.ts';
import { failuresOf, type Statement } from './report.ts';
import { REQUIREMENTS } from './rules/requirements.ts';
import { VECTORS } from './vectors/vector.ts';

const HEADER = `# Known failures for "pilotage conformance --baseline", in format 1.
# Each line has the id of a vector or a rule. Text after the id is a comment, and so is a line that starts with #.`;

const IDS = new Map([...VECTORS, ...REQUIREMENTS].map(({ id }) => [id.toLowerCase().replace(/^pil-/, ''), id]));

/** Finds the id of a vector or a rule, in any case and with or without `PIL-`. Throws, naming the nearest, if none. */
export function knownId(written: string): string {
  const bare = written.trim().toLowerCase().replace(/^pil-/, '');
  const id = IDS.get(bare);
  if (id !== undefined) return id;
  const near = closestNames(bare, IDS.keys());
  const meant = near.length > 0 ? near : [...IDS.keys()].filter((key) => bare !== '' && key.includes(bare)).slice(0, 3);
  const repair = didYouMean(meant.flatMap((key) => IDS.get(key) ?? []));
  throw new Error(
    `No vector or rule ${quote(written)}. ${repair ?? 'An id looks like "PIL-LEARN-INDEX-G" or "gate-plan".'}`,
  );
}

/** Reads the ids of a baseline file. A line may be copied from a text report, with its FAIL or BROKEN. */
export function readBaseline(text: string): string[] {
  return text.split(/\r\n|[\r\n]/).flatMap((line, index) => {
    const [word = ''] = line.replace(/^\s*(FAIL |BROKEN |[-*] )?\s*/, '').split(/[\s#]/);
    try {
      return word === '' ? [] : [knownId(word.replace(/^["'`]|["'`]?[,;:]?$/g, ''))];
    } catch (error) {
      throw new Error(`Line ${index + 1}: ${messageOf(error)}`);
    }
  });
}

/** Writes the baseline under which a report has no new failure. Comments, and the lines that still hold, are kept. */
export function formatBaseline(report: Statement, earlier = ''): string {
  const { baseline } = withBaseline(report, readBaseline(earlier));
  const lines = earlier.trim() === '' ? [HEADER] : earlier.trimEnd().split(/\r\n|[\r\n]/);
  const kept = lines.filter((line) => !readBaseline(line).some((id) => baseline.mended.includes(id)));
  return [...kept, ...failuresOf(report).filter((id) => !baseline.known.includes(id)), ''].join('\n');
}

/** Marks which failures of a report were known, and which known ones now pass. */
export function withBaseline<Whole extends Statement>(
  report: Whole,
  ids: readonly string[],
): Whole & Required<Pick<Statement, 'baseline'>> {
  const passed = [
    ...(report.results ?? []).filter(({ verdict }) => verdict === 'PASS'),
    ...report.requirements.filter(({ status }) => status === 'passed'),
  ].map(({ id }) => id);
  const listed = (id: string): boolean => ids.includes(id);
  return { ...report, baseline: { known: failuresOf(report).filter(listed), mended: passed.filter(listed) } };
}
