import * as z from 'zod/mini';
import { REPLY_LIMITS } from '../mcp/client/carrier.ts';
import { isObject, nestsDeeperThan, parseJson, type JsonObject } from '../protocol/json.ts';
import { RULE_STATUSES, summarize, type Statement } from './report.ts';

export const MOST_REPORT_BYTES = 64 * 1024 * 1024;

/** A message may be as deep as any reply, and stands some levels down in a report. */
const DEEPEST = REPLY_LIMITS.depth + 16;
const REPAIR = 'Write one with `pilotage conformance --reporter json > report.json`.';

// An id becomes part of a link. A later release may have ids that this one does not know.
const id = z.string().check(z.regex(/^[\w-]+$/));
const texts = z.array(z.string());
const maybeText = z.optional(z.string());
const message = z.custom<JsonObject>(isObject);
const request = z.union([message, z.string()]);
const passOrFail = z.enum(['PASS', 'FAIL']);

const trial = z.object({
  subject: z.string(),
  verdict: passOrFail,
  problem: maybeText,
  assertions: z.array(
    z.object({
      id: z._default(z.string(), ''),
      text: z.string(),
      verdict: passOrFail,
      expected: maybeText,
      actual: z.optional(z.unknown()),
    }),
  ),
  exchanges: z.array(
    z.object({
      role: z.enum(['opening', 'support', 'action']),
      otherCaller: z.optional(z.literal(true)),
      request,
      response: z.optional(message),
      read: texts,
    }),
  ),
});

const vectorResult = z.object({
  id,
  title: z.string(),
  verdict: z.enum(['PASS', 'FAIL', 'SKIP']),
  reason: maybeText,
  requirement_ids: z.array(id),
  duration_ms: z.number(),
  trials: z.array(trial),
});

const citedExchange = z.object({
  request: z.optional(request),
  response: z.optional(message),
  otherCaller: z.optional(z.boolean()),
  line: z.optional(z.number()),
  marks: z.array(z.object({ side: z.enum(['request', 'response']), pointer: z.string() })),
});

const ruleResult = z.object({
  id,
  status: z.enum(RULE_STATUSES),
  level: z.enum(['MUST', 'MUST NOT', 'SHOULD', 'SHOULD NOT', 'MAY']),
  party: z.enum(['Server', 'Engine', 'Client', 'Host', 'Model', 'Any']),
  section: z.string(),
  evidence: z.string(),
  coverage: z.optional(z.enum(['whole', 'part'])),
  unchecked: maybeText,
  hook: maybeText,
  subject: maybeText,
  exchanges: z.optional(z.array(citedExchange)),
});

const testedServer = z.object({
  target: z.string(),
  name: maybeText,
  version: maybeText,
  revision: z.string(),
  languages: texts,
  binding: maybeText,
});

const statement = z.object({
  version: z.literal(1),
  pilotage: z.string(),
  date: z.optional(z.iso.datetime()),
  targets: texts,
  servers: z.optional(z.array(testedServer)),
  notices: texts,
  troubles: z.optional(z.array(z.object({ text: z.string(), failsRun: z.boolean() }))),
  interrupted: maybeText,
  results: z.optional(z.array(vectorResult)),
  requirements: z._default(z.array(ruleResult), []),
  baseline: z.optional(z.object({ known: texts, mended: texts })),
});

/** The report in a text, or why there is none. */
export type ReportReading = { ok: true; report: Statement } | { ok: false; message: string };

const refuse = (message: string): ReportReading => ({ ok: false, message });

/** Reads what `--reporter json` wrote, in this release or an earlier one. The totals are counted anew. */
export function readReport(text: string): ReportReading {
  // `npm run` prints lines of its own before a command's output, and a shell may add the command's errors after it.
  const json = /^\{\r?\n[^]*^\}/m.exec(text)?.[0] ?? text;
  const value = parseJson(json);
  if (value === undefined) return refuse(whyNotJson(text));
  if (!isObject(value) || value.pilotage === undefined || (value.results ?? value.requirements) === undefined) {
    return refuse(`It is JSON, but not a report. ${REPAIR}`);
  }
  if (typeof value.version === 'number' && value.version > 1) {
    return refuse(`Its format has the version ${value.version}. Open it with the release that wrote it.`);
  }
  if (nestsDeeperThan(value, DEEPEST))
    return refuse(`It is nested more than ${DEEPEST} levels deep, so it is not a report.`);
  const parsed = statement.safeParse(value);
  if (!parsed.success) return refuse(`It is damaged at /${parsed.error.issues[0]?.path.join('/')}. ${REPAIR}`);
  const { results } = parsed.data;
  return { ok: true, report: { ...parsed.data, ...(results && { summary: summarize(results) }) } };
}

function whyNotJson(text: string): string {
  if (text.trim() === '') return `It is empty, which happens when the command cannot reach its server. ${REPAIR}`;
  if (/^\s*\{.*"jsonrpc"/.test(text)) {
    return 'It is a wire log. Make a report of it with `pilotage audit FILE --reporter json > report.json`.';
  }
  return `${/^\s*\{/.test(text) ? 'Its JSON is cut off or damaged' : 'It is not JSON'}. ${REPAIR}`;
}
