// Generated from content/spec by `npm run generate`. Edit the text, not this file.

/** The ids of the rules that have `keyword="ours"`. */
export const WITH_OUR_KEYWORD: readonly string[] = [
  'promotion-mismatch-terminal',
  'error-status-fallback',
  'trace-step-identity',
  'store-independent-of-level',
  'runnable-selection-rejected',
  'idempotency-conflict',
  'execution-mode-semantics',
  'retention-honored',
  'fetch-level',
  'validation-bound-error',
  'learn-unknown-not-found',
  'carrier-error-mapping',
  'undeclared-feature-rejected',
  'execute-is-bounded',
];
