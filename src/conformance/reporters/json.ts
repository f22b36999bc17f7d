import { countRules, outcomeOf, type Statement } from '../report.ts';
import { EDITION, hasOurKeyword, OUR_KEYWORD } from '../rules/edition.ts';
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
  const requirements = rules.map((rule) => ({
    ...rule,
    ...(hasOurKeyword(rule.id) && { keyword: 'ours' }),
    url: requirementUrl(rule.id, site),
  }));
  const outcome = outcomeOf({ ...report, requirements: rules });
  const legend = { edition: EDITION, keywords: { ours: OUR_KEYWORD } };
  return JSON.stringify(
    { ...report, ...legend, outcome, results, requirements, statement: countRules(rules) },
    null,
    2,
  );
}
