const two = (...anchors) => anchors.map((anchor) => `/spec/part-2/#${anchor}`);
const three = (...anchors) => anchors.map((anchor) => `/spec/part-3/#${anchor}`);

/** What people type, each with the places that define its answer. Model-written, and not chosen by what passes. */
export const EVERYDAY_QUERIES = {
  // Questions
  'what is a manifest?': two('t-manifest'),
  'What does the Host do?': two('t-host', 's-2'),
  'how do I retry safely': two('r-no-blind-retry', 'r-surface-retry-decision', 'r-idempotent-replay', 's-6-5-6'),
  'how long are traces kept?': two('n-retention', 'r-retention-honored', 's-6-6'),
  'when does a run need approval': two('r-gate-plan', 's-7-3', 't-approval', 't-risk-gate'),
  'can validation have side effects?': two('r-validate-no-side-effects'),
  'how big can the core guide be': two('r-core-guide-size'),
  'what happens if a run fails halfway': [
    ...two('r-partial-failure-response', 'n-partial'),
    '/start/execute/#a-run-can-stop-halfway',
  ],
  'what’s a closed set': two('t-closed-sets-guide', 's-1-5', 'r-engine-set-closed', 'n-closed-sets'),
  'same idempotency key different input': two('r-idempotency-conflict'),
  'which characters are allowed in a step id': two('r-step-id-reserved-characters'),
  'difference between plan and trace': two('s-5-8-4', 'r-trace-matches-plan'),
  // Hyphens, underscores and case
  'idempotency-key conflicts': [...two('r-idempotency-conflict'), ...three('n-idempotency_conflict')],
  'catalog-version': two('n-catalog_version', 't-catalog-version'),
  test_run: two('n-test_run', 't-test-run'),
  gate_fails_closed: two('r-gate-fails-closed'),
  traceLevel: two('n-trace_level', 's-5-8-1'),
  'read-only hint': [...two('n-readOnly', 't-risk-hints'), ...three('r-read-only-annotations')],
  structuredContent: three('r-structured-content', 's-6'),
  // Either spelling
  'core behaviour unchanged': three('r-core-behavior-unchanged'),
  'authorisation identity': three('s-8-4'),
  'catalogue entry': two('t-catalog-entry'),
  'retention honoured': two('r-retention-honored'),
  'injection defences': two('r-injection-defenses'),
  // A typo
  diagnotics: two('n-diagnostics', 't-diagnostic', 's-5-5'),
  'idempotancy key': two('n-idempotency_key'),
  manifets: two('t-manifest', 's-5-1'),
  'promoted progam': two('t-promoted-program'),
  'catalog drfit': two('n-catalog_drift', 't-catalog-drift'),
  'conformence checklist': [...two('s-12-1', 's-12'), '/spec/requirements/'],
  // An everyday word for a technical one
  changelog: ['/spec/versions/'],
  'authentication bearer': [...three('s-8-4'), ...two('s-10-3')],
  'simulate without side effects': two('t-test-run', 'n-test_run', 'r-execution-mode-semantics'),
  'confirm before dangerous action': two('r-gate-plan', 's-7-3', 't-approval', 't-risk-gate'),
  'duplicate request': two('r-idempotent-replay', 'n-idempotency_key', 'r-deduplication-window'),
  paging: two('n-next_cursor', 'r-lookup-next-cursor'),
  'execution log': two('t-trace', 's-5-8'),
  'stale catalog': two('t-catalog-drift', 'n-catalog_drift', 'r-catalog-drift-refusal'),
  'error codes': [...two('s-8', 'r-diagnostic-code-closed', 'r-reserved-diagnostic-codes'), ...three('s-7', 's-7-2')],
  'saved program': two('t-promoted-program', 's-3-5'),
};
