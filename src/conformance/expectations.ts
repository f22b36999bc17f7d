import { shapeFaults } from '../protocol/schema.ts';
import type { Reply } from './reply.ts';
import type { Vector } from './vectors.ts';

/** Whether a statement held, with what a reader needs if it did not. */
export interface Finding {
  readonly holds: boolean;
  readonly expected: string;
  readonly actual: unknown;
}

/** A member of `expected` other than `assertions`, as a sentence and as a test. */
interface EnvelopeExpectation {
  readonly text: string;
  test(reply: Reply): Finding;
}

const compare = (actual: unknown, expected: unknown): Finding => ({
  holds: actual === expected,
  expected: JSON.stringify(expected),
  actual,
});

/** Reads `isError`, which MCP lets a result leave out for false. A JSON-RPC error has neither value. */
function errorFlag(reply: Reply): unknown {
  const { error } = reply.exchange.response ?? {};
  return error === undefined ? (reply.inMessage('/result/isError') ?? false) : { 'JSON-RPC error': error };
}

/** Turns the structured members of `expected` into tests, so that no check has to repeat them. */
export function envelopeExpectations({ expected }: Vector): EnvelopeExpectation[] {
  const { isError, structuredContent_validates: shape, error_kind: kind, jsonrpc_error: code } = expected;
  const all: EnvelopeExpectation[] = [];
  if (isError !== undefined) {
    all.push({
      text: `The result has \`isError: ${isError}\`.`,
      test: (reply) => compare(errorFlag(reply), isError),
    });
  }
  if (shape !== undefined) {
    all.push({
      text: `\`structuredContent\` validates as \`${shape}\`.`,
      test(reply) {
        const faults = shapeFaults(shape, reply.at()).map(({ path, message }) => `${path} ${message}`.trim());
        return { holds: faults.length === 0, expected: 'no schema fault', actual: faults };
      },
    });
  }
  if (kind !== undefined) {
    all.push({
      text: `The kind of the request error is \`${kind}\`.`,
      test: (reply) => compare(reply.at('/error/kind'), kind),
    });
  }
  if (code !== undefined) {
    all.push({
      text: `The answer is the JSON-RPC error \`${code}\`.`,
      test: (reply) => compare(reply.inMessage('/error/code') ?? reply.exchange.response, code),
    });
  }
  return all;
}

/** Lists all that a vector expects, in the order in which a trial gives its verdicts. */
export function statementsOf(vector: Vector): string[] {
  return [...envelopeExpectations(vector).map(({ text }) => text), ...vector.expected.assertions];
}
