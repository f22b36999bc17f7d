import type { ByRule } from './method.ts';

/**
 * What a passed log check says, on the page of its rule and in reports. Each sentence is in the past tense. It is true
 * of every log on which the check passes, and false of the log that has the rule's fault.
 */
export const KEPT: ByRule<string> = {
  // The handshake and the manifest
  'capability-declaration-exists': 'Every Language had its own capability declaration, or inherited the Server’s.',
  'capability-floor': 'Every Language declared both `guides` and `validate`.',
  'capability-dependencies': 'No capability was declared without the capability that it depends on.',
  'trace-obligation':
    'Every Language that declared `execute` offered traces at level `summary` or `full`, and no Run lacked the trace that its request had asked for.',
  'retention-obligation': 'No Language declared `trace_fetch` together with the retention `none`.',
  'truthful-declarations': 'The declared features that were tried worked as declared.',
  'manifest-consistency': 'The `guides`, `catalog` and `loop` fields of every Language matched its capabilities.',
  'loop-tools-match-capabilities': 'Every loop object named the tools that its capabilities call for, and no others.',
  'manifest-retrievable-first': 'A request for the manifest was answered before any other Pilotage call had been made.',
  'manifest-accurate':
    'The manifest met the capability rules, and nothing that the Server was seen to do contradicted it.',
  'manifest-fields':
    'The manifest had a version of the form major.minor, listed at least one Language, and listed no Language twice.',
  'language-entry-fields': 'Every Language entry had the fields that its capabilities call for, with permitted values.',
  'manifest-reference-fields':
    'Every guides field named pilotage_get_guide, and every catalog field named pilotage_catalog.',
  'manifest-resource-fields':
    'Every resource URI in the manifest was a string, and none of those resources turned out to be missing.',
  'stateless-no-session-retention':
    'Under the stateless revision, no Language gave a retention other than `none` or a duration.',
  'server-declares-extension': 'The Server declared the Pilotage extension in its `initialize` result.',
  'initialize-meta-manifest':
    'The handshake offered the manifest in a permitted form: as an object in `manifest`, or as a string in `manifest_uri`.',
  'initialize-meta-not-empty': 'The Pilotage metadata of the handshake held `manifest` or `manifest_uri`.',
  'no-shorthand-key-sent': 'The Pilotage key in `_meta` was the full extension identifier, and not a short form of it.',

  // Guides and closed sets
  'guide-fields':
    'Every guide had the defined fields and a unique id. No `size_bytes` differed from the size of the body that was fetched.',
  'guide-topics-stable': 'The topics of a guide never changed while its version stayed the same.',
  'guide-version-changes': 'The body of a guide never changed while its version stayed the same.',
  'core-guide-exists': 'Every guide index had a guide of level `core`.',
  'core-guide-size': 'No core guide was larger than 8192 bytes.',
  'closed-sets-guide-exists':
    'Every guide index had exactly one guide with the topic `closed-sets`, at level `reference`.',
  'learn-index-supported':
    'A request without a guide id got the index. The index had no guide bodies, and listed every guide that was then fetched.',
  'learn-unknown-not-found': 'A request for an unknown Language, guide or topic got the request error `not_found`.',
  'engine-set-closed':
    'Every Server-defined entry kind, risk level and status that was seen was listed in the closed-sets guide.',
  'engine-set-enumerated': 'The closed-sets guide listed every Server-defined value that the Server was seen to use.',
  'reserved-diagnostic-codes': 'The closed-sets guide named `constraint`, `input_binding` and `context_binding`.',
  'diagnostic-code-closed': 'Every diagnostic code that was looked up was found in the closed-sets guide.',
  'engine-statuses-listed':
    'Every Run had a status that the closed-sets guide lists, or one of the six that all Servers share.',
  'step-statuses-listed':
    'Every step had a status that the closed-sets guide lists, or one of the six that the specification reserves.',

  // The catalog
  'catalog-entry-fields':
    'Every catalog entry had the defined fields and a unique id. Every entry that a program called had an `input_schema`.',
  'catalog-version-carried': 'No lookup or validation against a catalog was answered without a `catalog_version`.',
  'lookup-carries-version': 'Every lookup response had a `catalog_version`.',
  'lookup-error-carries-version':
    'The error for an unknown entry had a `catalog_version`, and nothing showed it to be out of date.',
  'validate-current-snapshot':
    'Every validation against a catalog had a `catalog_version`, and nothing showed it to be out of date.',
  'catalog-version-changes': 'When the entries of the catalog changed, the `catalog_version` changed with them.',
  'catalog-version-stable': 'While the entries of the catalog stayed the same, so did the `catalog_version`.',
  'lookup-next-cursor': 'Every page that was known to leave entries out had a `next_cursor`.',
  'unknown-baseline-error':
    'A request for the changes since an unknown `catalog_version` got the error `unknown_baseline`.',

  // Validation
  'diagnostic-fields':
    'Every diagnostic had the defined fields and a path of the right form, and no path led outside its program.',
  'validity-rule':
    'Every validation said `valid: false` if one of its diagnostics was an error, and `valid: true` if none was.',
  'input-finding-code': 'A fault in the input was reported as `input_binding`, with a path into the input.',
  'context-finding-code':
    'A fault in the context was reported as `context_binding`. Its path pointed into the context, or was empty if the context was missing or unexpected.',
  'context-schema-presence':
    'A Language declared a `context_schema` if its programs needed a context, and otherwise did not.',
  'context-schema-declared': 'Every Language that asked for a context had declared a `context_schema`.',
  'context-required':
    'A context that was missing, or did not fit the `context_schema`, got a `context_binding` diagnostic.',
  'context-undeclared-rejected':
    'A context that was sent to a Language without a `context_schema` got a `context_binding` diagnostic.',
  'execute-context-checked':
    'A request whose context was missing, was unexpected or did not fit the `context_schema` was refused before any step ran.',
  'execute-revalidates':
    'Execution agreed with validation: an invalid program was refused with `validation_error`, and with its errors attached.',
  'promoted-input-checked':
    'An input that did not fit the `input_schema` of a promoted program was refused before any step ran.',
  'references-without-plan': 'The `references` of a program listed every entry that its Run then called.',

  // Plans and risk
  'risk-both-forms': 'Every catalog entry and plan step had both a `risk` and all three `risk_hints`.',
  'risk-consistent': 'Nothing that is destructive was presented as safe or as read-only.',
  'risk-aggregation': 'The `max_risk_hints` of a plan matched the combined hints of its steps.',
  'plan-when-valid': 'Where `plan` was declared, every valid program got a plan.',
  'plan-fields':
    'Every plan had `steps`, `max_risk` and `max_risk_hints`. In a plan with a step that writes, `max_risk` was not a read-only level.',
  'plan-step-fields':
    'Every plan step had the defined fields, with the right types. Every step that was seen to call something had `calls`.',
  'step-id-reserved-characters': 'No step id in a plan held a `#` or a `/`.',
  'plan-control-flow-steps': 'Every branch or loop that was seen was itself a step of the plan, without `calls`.',
  'plan-all-arms': 'The plan had steps for both arms of the branch, including the arm that the Run then took.',
  'plan-loop-body-once': 'Each planned step of a loop was in the plan just once, and named its loop.',

  // Runs
  'outcome-fields':
    'Every outcome had `ok` and `status`. Its `error` was null if `ok` was true, and a string if `ok` was false.',
  'reserved-statuses-exact':
    'No reserved status came with the wrong value of `ok` or for the wrong cause, and the Server used no other name in place of a reserved status.',
  'execute-response-fields':
    'Every execute response had a `run_id` and an outcome. A response with the status `validation_error` also had diagnostics.',
  'execute-trace-presence':
    'A response had a trace if its Run had started at a level other than `none`, and otherwise had none.',
  'output-only-on-success': 'A Run that was not ok came without an `output`.',
  'none-returns-outcome': 'A Run at level `none` still came back with its `run_id` and its outcome.',
  'partial-failure-response':
    'A Run that failed partway through had `ok: false` and a failure status. Unless the trace level was `none`, it also had the trace so far.',
  'runnable-selection-rejected':
    'A request with both a program and a `program_ref`, or with neither, got a request error.',
  'mode-required':
    'A request got a request error if its `mode` was missing or unknown, or if it had a `mode` that its Language does not take.',
  'store-true-unsupported': 'Where the retention was `none`, a request with `store: true` got a request error.',
  'accept-inline-programs':
    'A valid program that was sent in the request itself was run, and not turned away with an error.',
  'accept-program-ref':
    'A promoted program that the catalog lists was accepted by its `program_ref`, and no program that the catalog lacks was run.',
  'execute-processing-order':
    'An execute request with faults at two stages of processing was refused for the fault at the earlier stage.',
  'catalog-drift-refusal':
    'A request with a stale `expected_catalog_version` was refused with `catalog_drift`, and the response did not show that any step had run.',
  'drift-token-honored':
    'A request with a stale `expected_catalog_version` got `catalog_drift`, and its program was not executed.',

  // Traces
  'trace-fields':
    'Every trace had its level, its steps and the `run_id` of its response, and no two Runs were seen to share a `run_id`.',
  'trace-step-fields':
    'Every trace step had its `id` and its `outcome`, and each branch or loop that succeeded had its `decisions`.',
  'trace-step-input':
    'At level `full`, every step that succeeded had an `input`, apart from branches and loops. No branch or loop had an `input`, and no step had one at level `summary`.',
  'trace-step-output':
    'At level `full`, every step that succeeded had an `output`, apart from branches and loops. No branch or loop had an `output`.',
  'decision-shape': 'Every decision had `at`, `took` and `because`, and a branch named its arm as the plan did.',
  'summary-supported': 'A request for the level `summary` started a Run, which came with a trace of that level.',
  'effective-level-stated':
    'Each trace in an execute response stated the lower of two levels: the level asked for, and the highest level of its Language.',
  'trace-flat-order': 'Every trace was one flat list, and no step was seen to be repeated, missing or out of order.',
  'trace-step-identity': 'Every trace id was well formed, and none left out or miscounted the iteration of a loop.',

  // A trace beside its plan
  'no-unvalidated-operation': 'The trace showed no call beyond those of the program that had been validated.',
  'trace-names-calls':
    'Each step that was planned to call something, and succeeded, named what it called in the trace.',
  'trace-matches-plan':
    'The trace stayed within the steps that its plan and its decisions call for, and no successful Run left out any of those steps.',
  'no-plan-if-divergent': 'No Run departed from the plan that had been made for its program.',
  'success-covers-expected': 'The trace of a successful Run had every step that its plan and its decisions call for.',
  'incomplete-within-expected':
    'The trace of a failed Run stayed within the steps that its plan and its decisions allow.',
  'untaken-arms-absent': 'The trace had steps only from the arms that its branches took.',
  'reached-control-flow-traced':
    'Every branch or loop that a Run was seen to reach was in its trace. If a successful Run skipped the body of a loop, the loop had the decision `exit`.',
  'generated-step-ids': 'Where the Engine generated the step ids of a program, it generated the same ids each time.',
  'generated-step-ids-stable':
    'The step ids that the Engine generated for a program were the same wherever they appeared.',

  // Stored Runs and idempotency keys
  'store-true-retains':
    'A Run that started with `store: true` was still there when it was fetched, with the same id and status.',
  'store-true-fetchable': 'A fetch of a Run that started with `store: true` returned that Run.',
  'store-false-discards': 'A Run that started with `store: false` was gone when it was fetched.',
  'store-false-not-fetchable': 'A fetch of a Run whose request said `store: false` did not return it.',
  'store-independent-of-level':
    'A Run that was stored at level `none` still had a trace when it was fetched, as detailed as the fetch and the Language allow.',
  'retention-honored':
    'A Run that started without `store` could be fetched while its retention lasted, and no refused Run was returned.',
  'fetch-level':
    'The fetched trace was at the lower of two levels: the level asked for, and the level that was recorded.',
  'fetch-no-more-than-recorded':
    'The fetched trace had no step and no level of detail beyond what was recorded for the Run.',
  'fetch-indistinguishable':
    'Fetches of Runs that were absent for different reasons got the same `not_found` error, word for word.',
  'whole-result-indistinguishable':
    'Fetches of Runs that were absent for different reasons got the same tool result, including its text.',
  'idempotent-replay':
    'A request that was repeated with the same idempotency key got the `run_id`, the outcome and the output of the first Run.',
  'deduplication-window': 'A request that was repeated with the same idempotency key still returned the first Run.',
  'idempotency-conflict': 'A request that reused an idempotency key for another program or input got a request error.',

  // Results and errors
  'structured-content': 'Each answer had the members of its response at the top level of `structuredContent`.',
  'text-content':
    'Each result had one text block, which was not empty and was not found to contradict `structuredContent`.',
  'findings-are-not-errors': 'An invalid program or a failed Run was reported without `isError: true`.',
  'no-error-for-program-or-run':
    'An invalid program or a failed Run came back as an ordinary result, and not as an error.',
  'carrier-error-no-findings':
    'What was wrong with a program or its Run came in a result, and never as a JSON-RPC error.',
  'request-error-no-findings':
    'What was wrong with a program or its Run came in an ordinary result, and never as a request error.',
  'findings-not-converted':
    'What was wrong with a program or its Run was reported as a finding, and was not turned into an error.',
  'program-faults-are-diagnostics':
    'Every faulty program got a verdict from the validator, and none caused an error or a crash.',
  'no-protocol-error-for-values': 'A well-formed call with a bad value got a tool result, and not a JSON-RPC error.',
  'carrier-error-mapping': 'A message that is not JSON, or a call to an unknown tool, got a JSON-RPC error.',
  'request-error-shape': 'Every request error had `isError: true`, and an `error` with a permitted kind and a message.',
  'undeclared-feature-rejected': 'A request that used an undeclared feature got the request error `invalid_request`.',

  // The access tools, the welcome text, annotations and output schemas
  'manifest-tool': 'The Server listed pilotage_manifest, and the tool required no argument.',
  'guide-tool':
    'The Server offered `pilotage_get_guide`, and what was seen of its arguments, its index and its guides was as defined.',
  'catalog-tool': 'The Server listed `pilotage_catalog` if a Language declared `catalog`, and otherwise did not.',
  'welcome-text': 'The Server’s instructions named both Pilotage and the tool `pilotage_manifest`.',
  'read-only-annotations':
    'The listed manifest, guide, catalog, validate and trace tools all had `readOnlyHint: true`.',
  'execute-annotations':
    'The annotations of the execute tool did not make it look safer than any entry of its catalog.',
  'output-schema-declared': 'Every listed Pilotage tool had an `outputSchema`.',
  'output-schema-union':
    'Each `outputSchema` that was tried accepted a request error, and did not reject any result that its tool returned.',

  // The loop tools
  'loop-tools-exist': 'Every tool that a `loop` named was in `tools/list`.',
  'program-declaration': 'Every validate or execute tool declared which of its arguments takes the program.',
  'multi-language-declaration':
    'A tool that serves several Languages declared each Language, with a separate program argument for each.',
  'shared-loop-tools': 'Languages that share a tool each had a program argument of their own.',
  'reserved-names-used': 'No loop tool listed an argument name of its own in place of a reserved name.',
  'reserved-names-in-schema': 'Every loop tool listed the reserved arguments that it was seen to support.',
  'reserved-names-not-repurposed':
    'No reserved name was used for a program argument, or given a JSON type that does not fit its reserved meaning.',
  'loop-request-generic': 'No loop tool required an argument that a generic Client could not fill in.',
  'validate-request-generic': 'No validate tool required anything beyond its program argument and reserved names.',
  'execute-declares-trace-level': 'Every execute tool listed `trace_level` in its `inputSchema`.',
  'execute-declares-catalog-version':
    'Every execute tool of a Language with a catalog listed `expected_catalog_version` in its `inputSchema`.',
  'program-ref-declared': 'The execute tool that accepted a `program_ref` also listed it in its `inputSchema`.',
  'trace-requires-run-id': 'Every trace tool listed `run_id`, and required it.',
  'validate-requires-program': 'A validate tool that serves one Language required its program argument.',
  'shared-validate-requires-none':
    'A validate tool that serves several Languages required none of its program arguments.',
  'runnable-not-required': 'No execute tool required a program argument or `program_ref`.',
  'context-reaches-validation':
    'Nothing kept an unexpected context from reaching the validator, and no validation silently ignored such a context.',
  'loop-schemas-permissive': 'The `inputSchema` of each loop tool accepted the invalid values that were tried on it.',
  'loop-schema-open': 'No loop tool closed its `inputSchema` with `additionalProperties: false`.',
  'loop-schema-types-only': 'No schema of a reserved argument asked for more than a JSON type.',
  'program-schema-permissive': 'No schema of a program argument restricted more than its JSON type.',

  // Resources
  'resource-language-encoded':
    'Where the URI of a guide or a catalog held a Language identifier, the slash in the identifier was written `%2F`.',
  'resources-equal-tools': 'Each resource that was compared had the same content as the matching tool returned.',
  'tools-remain-required':
    'The Server, which offers resources, also listed `pilotage_get_guide`, and `pilotage_catalog` where it had a catalog.',

  // The requests of a Client
  'client-declares-extension': 'The Client declared the Pilotage extension in its `initialize` request.',
  'discover-first': 'The Client received or asked for the manifest before it made any other Pilotage call.',
  'higher-major-refused':
    'After a manifest with a higher major version, the Client made no other Pilotage call in that Session.',
  'guide-language-required': 'The Client named the Language in every call to `pilotage_get_guide`.',
  'cursor-returned-unchanged': 'The Client sent back a cursor exactly as it had been given.',
  'exactly-one-runnable':
    'Every execute request of the Client had either a program or a `program_ref`, and never both.',
  'no-guessed-arguments': 'The Client sent a loop tool only arguments that are listed, declared or reserved.',
  'no-execute-while-invalid': 'The Client executed no program that its last validation had called invalid.',
  'no-untraced-first-run':
    'The Client did not turn the trace off for the first Run of a program that it had validated.',
  'new-key-after-change':
    'When the Client changed its program or input after drift, it did not reuse the idempotency key.',
  'drift-recovery-fresh-key':
    'After a refusal for drift, the Client did not send its changed request under the old idempotency key.',
};
