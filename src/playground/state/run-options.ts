import { signal } from '@preact/signals';
import { readJson } from '../../text/reader.ts';
import { positionAt } from '../../text/text.ts';
import type { TraceLevel } from '../../protocol/constants.ts';

/** The members of an execute request that are set by hand. `undefined` leaves one out. */
export class RunOptions {
  readonly testRun = signal(false);
  readonly traceLevel = signal<TraceLevel | undefined>(undefined);
  readonly store = signal<boolean | undefined>(undefined);
  readonly idempotencyKey = signal('');
  /** A catalog token to send in place of the one that validation has just given. */
  readonly heldToken = signal<string | undefined>(undefined);

  reset(): void {
    this.testRun.value = false;
    this.idempotencyKey.value = '';
    this.traceLevel.value = this.store.value = this.heldToken.value = undefined;
  }

  /** Counts the options that are out of sight and not at their default. */
  countSet(): number {
    const values = [
      this.traceLevel.value,
      this.store.value,
      this.idempotencyKey.value || undefined,
      this.heldToken.value,
    ];
    return values.filter((value) => value !== undefined).length;
  }
}

/** A value, or why a text holds none. */
export type FieldReading = { ok: true; value: unknown } | { ok: false; problem: string };

/** Reads a field that holds JSON. Left blank, it holds no value. */
export function readField(text: string): FieldReading {
  const reading = text.trim() === '' ? { ok: true as const, value: undefined } : readJson(text);
  if (reading.ok) return reading;
  const problems = reading.problems.slice(0, 1).map(({ range, message, hint = '' }) => {
    const { line, column } = positionAt(text, range.start);
    return `Line ${line}, column ${column}: ${message} ${hint}`.trim();
  });
  return { ok: false, problem: problems.join('') };
}
