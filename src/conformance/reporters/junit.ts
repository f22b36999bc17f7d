import { hasTestedLittle, isPassedInPart, type RuleResult, type Statement, type VectorResult } from '../report.ts';
import { withKeywordMark } from '../rules/edition.ts';
import { isMandatory } from '../rules/requirements.ts';
import { DEFAULT_SITE } from './links.ts';
import { breachLines, failureLines, plain } from './text.ts';
import { baselineLines, conclusionOf, coverageLines, evidenceOf, IN_PART, ruleTotals } from './wording.ts';

interface TestCase {
  readonly name: string;
  readonly ms?: number;
  /** What a test that passed has to add. */
  readonly note?: string;
  /** Absent for one that passed. */
  readonly outcome?: {
    readonly element: 'failure' | 'error' | 'skipped';
    readonly message: string;
    readonly lines?: string[];
  };
}

const escapeXml = (text: string): string => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
const seconds = (ms = 0): string => (ms / 1000).toFixed(3);

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}="${escapeXml(plain(String(value)))}"`)
    .join(' ');
}

function totals(
  cases: readonly TestCase[],
): Record<'tests' | 'failures' | 'errors' | 'skipped' | 'time', string | number> {
  const having = (element: string): number => cases.filter(({ outcome }) => outcome?.element === element).length;
  const time = seconds(cases.reduce((sum, { ms = 0 }) => sum + ms, 0));
  return {
    tests: cases.length,
    failures: having('failure'),
    errors: having('error'),
    skipped: having('skipped'),
    time,
  };
}

function suite(name: string, classname: string, cases: readonly TestCase[], output: readonly string[]): string[] {
  const caseLines = cases.map(({ name: id, ms, note, outcome }) => {
    const head = `    <testcase ${attributes({ name: id, classname, time: seconds(ms) })}`;
    if (note) return `${head}>\n      <system-out>${escapeXml(plain(note))}</system-out>\n    </testcase>`;
    if (!outcome) return `${head}/>`;
    const { element, message, lines } = outcome;
    const body = lines ? `>${escapeXml(lines.join('\n'))}</${element}>` : '/>';
    return `${head}>\n      <${element} ${attributes({ message })}${body}\n    </testcase>`;
  });
  return [
    `  <testsuite ${attributes({ name, ...totals(cases) })}>`,
    ...caseLines,
    ...(output.length > 0 ? [`    <system-out>${escapeXml(output.map(plain).join('\n'))}</system-out>`] : []),
    '  </testsuite>',
  ];
}

/** Writes a report as JUnit XML: a suite of the vectors, and one of the rules. Only what fails the run is a failure. */
export function formatJunit(report: Statement, site = DEFAULT_SITE): string {
  const { pilotage, targets, notices, results = [], requirements = [], interrupted, baseline } = report;
  const skipped = (message: string): TestCase['outcome'] => ({ element: 'skipped', message });
  const failed = (id: string, message: string, lines: string[]): TestCase['outcome'] =>
    baseline?.known.includes(id) ? skipped(`A known failure: ${message}`) : { element: 'failure', message, lines };

  function ofVector(result: VectorResult): TestCase {
    const { id, verdict, reason = '', duration_ms: ms } = result;
    if (verdict === 'PASS') return { name: id, ms };
    return {
      name: id,
      ms,
      outcome: verdict === 'SKIP' ? skipped(reason) : failed(id, reason, failureLines(result, site)),
    };
  }

  function ofRule(rule: RuleResult): TestCase {
    const { id, status, level, evidence, hook } = rule;
    if (isPassedInPart(rule)) return { name: id, note: `${IN_PART.label}: ${evidenceOf(rule)}` };
    if (status === 'passed') return { name: id };
    if (status !== 'failed')
      return { name: id, outcome: skipped(`${status}${hook ? ` (needs ${hook})` : ''}: ${evidence}`) };
    const advisory = skipped(`${withKeywordMark(id, `A broken ${level}, which does not fail the run`)}: ${evidence}`);
    return { name: id, outcome: isMandatory(rule) ? failed(id, evidence, breachLines(rule, site)) : advisory };
  }

  const stop: TestCase[] =
    interrupted === undefined
      ? []
      : [{ name: 'The run finishes', outcome: { element: 'error', message: interrupted } }];
  const conclusion = conclusionOf({ ...report, requirements });
  const doubts = (report.troubles ?? []).map(({ text, failsRun }, index): TestCase => ({
    name: `The run has no problem outside the rule checks (${index + 1})`,
    outcome: failsRun ? { element: 'error', message: text } : skipped(`Inconclusive: ${text}`),
  }));
  if (hasTestedLittle({ ...report, requirements }))
    doubts.push({ name: 'The run tests most of the rules that apply', outcome: skipped(conclusion) });
  const vectors = [...results.map(ofVector), ...stop];
  const rules = requirements.map(ofRule);
  // The schema that Jenkins uses has no `skipped` on the root.
  const { skipped: _, ...all } = totals([...vectors, ...rules, ...doubts]);
  const closing = [conclusion, ...coverageLines(requirements), ...baselineLines(report), ruleTotals(requirements)];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${attributes({ name: `Pilotage ${pilotage} conformance`, ...all })}>`,
    ...(vectors.length > 0 ? suite(targets.join(', '), 'pilotage.conformance', vectors, notices) : []),
    ...suite(
      `Rules, on ${targets.join(', ')}`,
      'pilotage.requirements',
      rules,
      vectors.length > 0 ? closing : [...notices, ...closing],
    ),
    ...(doubts.length > 0 ? suite('The run as a whole', 'pilotage.run', doubts, []) : []),
    '</testsuites>',
  ].join('\n');
}
