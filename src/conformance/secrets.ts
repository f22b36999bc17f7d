import { isArray, isObject } from '../protocol/json.ts';

/** Shorter values are no secrets, and hiding every `1` or `eu` would make a report unreadable. */
const SHORTEST_SECRET = 4;

/** Lists the forms in which a server might echo header values: whole, without `Bearer`, cookie by cookie, escaped. */
export function secretsIn(values: readonly string[]): string[] {
  const parts = values.flatMap((value) => [
    value,
    value.replace(/^\S+\s+/, ''),
    ...value.split(/;\s*/).map((pair) => pair.replace(/^[^=]*=/, '')),
  ]);
  const forms = parts.flatMap((part) => [part, JSON.stringify(part).slice(1, -1)]);
  return [...new Set(forms)].filter((form) => form.length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
}

/** Takes secrets out of a text. */
export function redactText(text: string, secrets: readonly string[]): string {
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, '[redacted]'), text);
}

/** Takes secrets out of every string and member name of a JSON value. */
export function redact(value: unknown, secrets: readonly string[]): unknown {
  if (typeof value === 'string') return redactText(value, secrets);
  if (isArray(value)) return value.map((item) => redact(item, secrets));
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, it]) => [redactText(key, secrets), redact(it, secrets)]));
}
