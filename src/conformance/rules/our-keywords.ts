// Generated from content/spec by `npm run generate`. Edit the text, not this file.

/** The ids of the rules that have `keyword="ours"`. */
export const WITH_OUR_KEYWORD: readonly string[] = [
  'error-status-fallback',
  'decision-shape',
  'trace-step-identity',
  'runnable-selection-rejected',
  'idempotency-conflict',
  'execution-mode-semantics',
  'retention-honored',
  'fetch-level',
  'standard-loop',
  'validation-bound-error',
  'server-conformance',
  'client-conformance',
  'learn-unknown-not-found',
  'carrier-error-mapping',
  'request-error-shape',
  'undeclared-feature-rejected',
];
