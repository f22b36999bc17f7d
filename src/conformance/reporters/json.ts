import type { Report } from '../report.ts';
import { DEFAULT_SITE, requirementUrl, vectorUrl } from './links.ts';

/** Writes the whole report as JSON, with the links to each vector and its requirements. */
export function formatJson(report: Report, site = DEFAULT_SITE): string {
  const results = report.results.map(({ trials, ...result }) => ({
    ...result,
    url: vectorUrl(result.id, site),
    requirement_urls: result.requirement_ids.map((id) => requirementUrl(id, site)),
    trials,
  }));
  return JSON.stringify({ ...report, results }, null, 2);
}
