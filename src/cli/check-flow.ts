import { decodeText } from '../text/decode.ts';
import { locateDiagnostics } from '../text/locate.ts';
import { readJson } from '../text/reader.ts';
import { positionAt, type Finding } from '../text/text.ts';
import type { LanguageClient, Plan } from '../host/index.ts';

/** A finding with its place in a file. Lines and columns count from 1, and the end is exclusive. */
export interface LocatedFinding extends Omit<Finding, 'range' | 'fix'> {
  line: number;
  column: number;
  end_line: number;
  end_column: number;
}

/** What there is to say about one flow. Only a valid one has a plan. */
export interface Verdict {
  valid: boolean;
  diagnostics: LocatedFinding[];
  plan?: Plan;
}

function locate(text: string, findings: readonly Finding[]): LocatedFinding[] {
  return findings.map(({ range, fix: _fix, ...finding }) => {
    const end = positionAt(text, range.end);
    return { ...finding, ...positionAt(text, range.start), end_line: end.line, end_column: end.column };
  });
}

/** Refuses a file as a whole. */
function refuse(code: string, message: string): Verdict {
  return { valid: false, diagnostics: locate('', [{ range: { start: 0, end: 0 }, severity: 'error', code, message }]) };
}

/** Takes the bytes of a file through the playground's reader and then to a Server. */
export async function checkBytes(bytes: Uint8Array, language: LanguageClient): Promise<Verdict> {
  const decoded = decodeText(bytes);
  if (!decoded.ok) return refuse('unreadable', decoded.message);

  const { text } = decoded;
  const reading = readJson(text);
  if (!reading.ok) return { valid: false, diagnostics: locate(text, reading.problems) };

  const answer = await language.validate(reading.value);
  if (answer.type !== 'result')
    return refuse(answer.type === 'request-error' ? answer.kind : answer.type, answer.message);
  const { valid, diagnostics, plan } = answer.value;
  return { valid, diagnostics: locate(text, locateDiagnostics(text, diagnostics)), plan };
}
