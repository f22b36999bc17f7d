import { countRules, outcomeOf, type Statement } from '../report.ts';
import { DEFAULT_SITE, requirementUrl, vectorUrl } from './links.ts';

/** Writes the whole report as JSON, with the links to each vector and rule, and the count of rules by status. */
export function formatJson(report: Statement, site = DEFAULT_SITE): string {
  const { requirements: rules = [] } = report;
  const results = report.results?.map(({ trials, ...result }) => ({
    ...result,
    url: vectorUrl(result.id, site),
    requirement_urls: result.requirement_ids.map((id) => requirementUrl(id, site)),
    trials,
  }));
  const requirements = rules.map((rule) => ({ ...rule, url: requirementUrl(rule.id, site) }));
  const outcome = outcomeOf({ ...report, requirements: rules });
  return JSON.stringify({ ...report, outcome, results, requirements, statement: countRules(rules) }, null, 2);
}
