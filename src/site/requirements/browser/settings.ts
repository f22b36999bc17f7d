import type { ByRule } from '../../../conformance/rules/method.ts';
import { CLIENT_SETTINGS } from './client-settings.ts';

const HIDDEN_TABLE =
  'The table `badges` exists, and a second caller may see it, but it is hidden from the first caller, whose requests are shown here.';
const PROMOTED_ROPE = 'The promoted program `add_rope` uses the counter `ropes`.';
/** It is said beside each comparison that shows that tool. */
export const WORLD_STATUS =
  '`world_status` is a tool of this Server, and no part of Pilotage. It reports the state of the building, so that the harness can see whether anything changed.';
const NEEDS_CONTEXT = 'Every query of this Language needs a `context` that names the day to look at.';
const CLOSED_SETS =
  'The closed-sets guide is the guide in which a Language lists every value that it can use, so that a Client meets none that it was not told of.';
const PLAN_AND_TRACE =
  'The plan, which validation returns, says which steps a Run will take. The trace, which the Run returns, says which it took. A Host approves a Run by its plan, so the two must agree.';
const STALE_TOKEN =
  'A `catalog_version` is a token for one state of the catalog. The Client sends an `expected_catalog_version` that is not the current token, as it would if the catalog had changed since it validated.';
const TOO_LARGE =
  'The program is deliberately larger than the 64 KiB that this Server accepts. Only its start is shown.';
const PROMOTED_FLOW =
  'The catalog lists `auto_dim_the_lobby`, a program that was promoted earlier: the Server keeps its body, and a Client runs it by that ref.';

/** What a reader must know to follow a rule's comparison, and cannot see in its messages. It is shown above them. */
export const SETTINGS: ByRule<string> = {
  // Rules for Servers
  'plan-loop-body-once':
    'The loop `each` turns off the two lights of a floor, and its body is one step, whose `id` happens to be `do`. That step will run twice, but the plan must list it once, with `"loop": "each"`.',
  'plan-when-valid':
    'This Server’s manifest declares `plan`, and the program below is valid. Had it drawn a warning, `diagnostics` would hold that warning, `valid` would still be `true`, and the plan would be owed just the same.',
  'risk-aggregation':
    'The step `count` only reads, while `open` is destructive, so together they are not read-only (true AND false) and are destructive (false OR true). A third step that sent a message outside would make `openWorld` true as well, which no single step’s `risk` name would convey.',
  'catalog-version-stable':
    'The Client lists the catalog twice, and no entry is added, removed or edited in between. A Client that holds the first token can run its program only if the second is the same.',
  'catalog-version-changes':
    'Between the two requests, the `description` of the table `doors` is edited on the Server. No entry is added or removed, but an edit to that field must change the token too.',
  'effective-level-stated':
    'The levels are, from least to most detail, `none`, `summary` and `full`. This Language’s ceiling is `full` and the Client asks for `summary`, so the effective level is `summary`. With no `trace_level` in the request, it would be `full`.',
  'error-status-fallback':
    'The query is valid and starts to run, but no row matches, so there is nothing to average. It was not refused, and this Server has no more specific status for such a failure.',
  'constraint-fallback':
    'A brightness of 140 percent is out of range. The device and the action both exist, and this Language has no code of its own for a number out of range.',
  'validity-rule':
    'The program misspells `light.lobby`, which is an error, so `valid` must be `false`. If its only diagnostic had `"severity": "warning"`, `valid` would have to be `true`.',
  'catalog-authorization-scope': HIDDEN_TABLE,
  'invisible-equals-nonexistent': `${HIDDEN_TABLE} No entry is called \`conformance_no_such_name\`, so the two answers must be alike.`,
  'hints-visible-only': `${HIDDEN_TABLE} That caller writes \`badge\`, which is one letter away from the hidden name.`,
  'validation-confidential': `${HIDDEN_TABLE} No table is called \`badge\`, so the two queries must get the same findings.`,
  'authorize-at-execution':
    'The table `badges` is hidden from the first caller, whose requests are shown here. A second caller, who may see it, has just validated the same query, but that gives the first no right to run it. The refusal says `unknown_table`, because a hidden name must look like one that does not exist.',
  'catalog-version-scoped':
    'The counter `flares` is hidden from the first caller. Between the two lists, a second caller edits its description. A token that moves tells the first caller that something hidden exists, and has changed.',
  'unauthorized-ref-indistinguishable':
    'A second caller has promoted `auto_dim_the_lobby`, and the first caller may not use it. Nobody has promoted `conformance_no_such_name`. The first caller tries both, and must not be able to tell them apart.',
  'fetch-indistinguishable':
    'Here the first `run_id` belongs to a Run that was made with `store: false`, and no Run ever had the id `run-0`. The answers must not reveal which of them existed.',
  'whole-result-indistinguishable':
    'In the first case, `store: false` kept the first Run from being stored, and no Run ever had the id `run-0`; the text block for `run-0`, which is not shown, repeats its `structuredContent` on both Servers. In the second case, the table `badges` is hidden from the caller, and no entry is called `conformance_no_such_name`. Within each column, the two answers must be the same.',
  'promotion-baseline-excludes': `${PROMOTED_ROPE} Since the promotion, only the description of that entry has been edited, which cannot change what the program does.`,
  'promotion-baseline-recorded': `${PROMOTED_ROPE} Since the promotion, the \`output_schema\` of that entry has changed. The Server’s own tool \`read_counters\` shows whether the program ran.`,
  'promotion-drift-refusal': `${PROMOTED_ROPE} Since the promotion, the \`output_schema\` of that entry has changed.`,
  'promotion-mismatch-terminal': `${PROMOTED_ROPE} Since the promotion, the \`output_schema\` of that entry has changed. Between the two Runs, the schema is put back as it was.`,
  'promoted-ref-immutable':
    'A program has already been promoted under the name “Dim the lobby”, and has the ref `auto_dim_the_lobby`. The Client now promotes a different program under that name.',
  'promoted-risk-honest':
    'The flow that is validated here is the body of the promoted program `auto_dim_the_lobby`, so its plan shows the risk that the catalog entry must admit.',
  'accept-program-ref': `${PROMOTED_FLOW} The promotion was made in this same Session, and is not shown.`,
  'program-schema-permissive':
    'Harborview’s own schema lists every JSON type, which admits any value just as `{}` does. The other schema turns away a flow without `steps` before the validator can say how to mend it.',
  'promoted-in-catalog': PROMOTED_FLOW,
  'promoted-input-checked': PROMOTED_FLOW,
  'guide-topics-stable':
    'The Client fetches one guide twice, and all four answers carry the same `version`, which is folded away. Compare the first of the `topics`: a Client that noted `grammar` cannot ask for it once it is called `syntax`. Under a new `version`, that renaming would be allowed.',
  'guide-version-changes':
    'The Client fetches one guide twice, and the first `body`, which is folded away, teaches `count TABLE` on both sides. In the broken side’s second answer, that line has become `tally TABLE`, yet `version` is the same. A Client with a saved copy would go on teaching `count`.',
  'guide-fields':
    'The `body` of this guide, which is folded away, is the same 737 bytes of UTF-8 on both sides. That number belongs in `size_bytes`, and an estimate such as 184 tokens belongs in `tokens_estimate`.',
  'catalog-for-bound-names':
    'A program’s `light.lobby` is an environment-bound name: it is valid only while the building has that device. The checker asks for no proof from a Server that declares `catalog`. To the other it sends a program with the unknown `light.loby`, and the refusal shows that validity depends on live state.',
  'catalog-obligation':
    'A program’s `light.lobby` is an environment-bound name: it is valid only while the building has that device. The checker asks for no proof from a Server that declares `catalog`. To the other it sends a program with the unknown `light.loby`, and the refusal shows that validity depends on live state.',
  'capability-declaration-exists':
    'A `capabilities` map can stand at the top of the manifest, as the default for every Language, or inside a Language’s entry. This manifest has none at the top, so the entry needs its own.',
  'language-entry-fields':
    'This Language declares `execute` in its `capabilities`, which are folded away, so its entry must also have `execution`, `trace` and `retention`. A Server that keeps Runs for 24 hours writes `"retention": "PT24H"`.',
  'manifest-consistency':
    'The name `catalog` appears in two places. Inside `capabilities` it says that there is a catalog, and in the entry itself it names the tool that serves it, `pilotage_catalog`. The address in `catalog_resource` does not replace that tool.',
  'manifest-fields':
    'The specification’s releases have three numbers, such as 1.1.1, but `pilotage` takes only the first two.',
  'trace-obligation':
    'On both sides, this Language declares `execute` in its `capabilities`, which are folded away. The manifest’s `trace` is the most detail that the Server can give, so it cannot be `none`. A Client that wants no trace of one Run sends `"trace_level": "none"` with that request.',
  'step-id-reserved-characters':
    'The program has a branch `busy`, with a step `on` inside it, and the plan lists the steps that could run. The id `busy/on` would be read as a step `on` of another program, which `busy` calls.',
  'truthful-declarations':
    'Both manifests declare `"catalog": {"search": true}`, which promises that the catalog can be searched with `q`. The Client relies on that, and searches for `dock`.',
  'core-behavior-unchanged':
    'This Client is an ordinary MCP client: its `capabilities` do not declare Pilotage. The Server may still announce the extension, since such a Client ignores that. What counts is that connecting, listing and calling work as they always do.',
  'tools-exposed-to-all':
    'This Client is an ordinary MCP client: its `capabilities` do not declare Pilotage. The rule’s MAY allows a Server to hide its tools from such a Client, and its SHOULD advises against that, because an agent that knows nothing of Pilotage can still use the tools if it sees them.',
  'shared-validate-requires-none':
    'The tool `validate_query` serves two Languages: a `logquery/1` program goes in `query`, and a `logquery/2` program in `query2`. With `query` required, the correct call `{"query2": "count doors"}` fails the schema.',
  'loop-schemas-permissive':
    'A call to `run_flow` must carry exactly one runnable: either a program in `flow`, or the name of a saved one in `program_ref`. A call with both passes the first schema, and gets an `invalid_request` that explains the mistake. The `oneOf` in the second stops that call before the tool sees it.',
  'loop-request-generic':
    'The loop tools are those that validate, run and trace programs, and `run_flow` is the one that runs them. Its program declaration, in `_meta`, says that the program goes in `flow`. The reserved names are the standard arguments, such as `mode` and `trace_level`, and `building_id` is not among them.',
  'loop-schema-open':
    'The loop tools are those that validate, run and trace programs, and `run_flow` is the one that runs them. A call that adds an unlisted argument, such as `"note": "evening"`, passes the first schema and fails the second.',
  'runnable-not-required':
    'The tool `run_flow` takes either a program in `flow`, or the name of a saved one in `program_ref`. The correct call `{"program_ref": "auto_dim_the_lobby", "mode": "immediate", "input": {"percent": 40}}` passes the first schema, and fails the second because it has no `flow`.',
  'reserved-names-not-repurposed':
    'The name `store` is reserved for a boolean that says whether the Server keeps the record of a Run. A Client that sends `store: false` to leave no record would have its call refused by the second schema.',
  'execute-declares-catalog-version':
    'The Language `buildingflow/1` has a catalog of devices, and `run_flow` is its execute tool.',
  'execute-annotations':
    'The tool `run_flow` runs every program of this Language. The Client reads its annotations, and then looks up a door lock that those programs can use. The catalog marks that lock as destructive.',
  'program-ref-declared':
    'The program `auto_dim_the_lobby` was promoted earlier. The second call runs it by that name, and both Servers accept the call, so both support promoted programs.',
  'stateless-no-session-retention':
    'The Client uses the stateless revision of MCP, in which each request stands alone and no Session is opened. The first Server declares `none`, so it promises to keep no Run. A duration would also be allowed.',
  'tools-remain-required':
    'Both Servers also offer their guides as the MCP resource `pilotage://guides/buildingflow%2F1`. The lists below show whether the tool for the same guides is still there.',
  'resources-equal-tools':
    'The Client fetches the list of guides twice: from the tool, and then as the resource `pilotage://guides/logquery%2F1`. Compare the `title` of `logquery-basics` in the two answers.',
  'carrier-error-mapping':
    'In the first case, the Client misspells the tool `run_flow` as `run_flwo`. In the second, it uses the made-up name `conformance_no_such_name`, first as a tool and then as a JSON-RPC method.',
  'findings-are-not-errors':
    'The program misspells `light.lobby` as `light.loby`, so the verdict is `valid: false`. The validation itself worked, so the call is no error. The same holds for a Run that stops halfway with `ok: false`.',
  'program-faults-are-diagnostics':
    'The program misspells the device `light.lobby` as `light.loby`. The call itself is well formed: only the content of `flow` is wrong.',
  'no-error-for-program-or-run':
    'Both programs are valid, and fail only when they run. The first sets a lamp to 140 percent, and the second asks for the average of no rows.',
  'validate-requires-program':
    'The tool `validate_flow` serves only `buildingflow/1`, and takes its program in `flow`.',
  'structured-content':
    'A tool result has two places for an answer: `content` holds text for a Model to read, and `structuredContent` holds JSON for the Client’s code.',
  'text-content':
    'A tool result has two places for an answer: `content` holds text for a Model to read, and `structuredContent` holds JSON for the Client’s code.',
  'context-required': NEEDS_CONTEXT,
  'context-finding-code': NEEDS_CONTEXT,
  'execute-context-checked':
    'The `context_schema` of this Language asks for the day to look at, as a date such as `2026-07-24`. The Client sends `someday` straight to `run_query`, without validating first.',
  'context-schema-declared': NEEDS_CONTEXT,
  'context-schema-presence': NEEDS_CONTEXT,
  'context-undeclared-rejected': 'This Language takes no context: its entry in the manifest has no `context_schema`.',
  'context-reaches-validation': 'This Language takes no context: its entry in the manifest has no `context_schema`.',
  'bounded-evaluation':
    'This Engine limits a Run to 500 steps, one of the five limits that the rule asks for. The program is short and valid, but its six nested loops over the lights would take more, so the Engine must stop it. The checker also mentions an oversized program that it sent for validation, which is not shown.',
  'execute-is-bounded':
    'This Server bounds a Run at 500 executed steps. The program is short and valid, but its six nested loops would take more steps than that. The checker also mentions an oversized program that it tried first, which is not shown.',
  'validation-bound-error': TOO_LARGE,
  'catalog-drift-refusal': STALE_TOKEN,
  'drift-token-honored': STALE_TOKEN,
  'reserved-statuses-exact': STALE_TOKEN,
  'refusals-not-replayed':
    'The first request is refused with `catalog_drift`, because its `expected_catalog_version` is stale, so nothing runs. The Client sends it again without that token, under the same idempotency key. The second request is in order (the checker says “sound”), so it must run and not get the old refusal.',
  'deduplication-window':
    'The Client sends one request twice with the same `idempotency_key`, as it would after losing the first answer. A new `run_id` means that the program ran twice. In the second case, other Runs take place between the two, and are not shown.',
  'idempotent-replay': `The Client sends one request twice with the same \`idempotency_key\`, as it would after losing the first answer. A new \`run_id\` means that the program ran twice.`,
  'retention-honored':
    'The manifest declares the retention `session`, so a Run must stay fetchable until the Session that started it ends. The Client runs a program with no `store` member, and then asks `trace_run` for its record in the same Session. In the second case, 33 other Runs come between the two, and are not shown.',
  'store-false-not-fetchable':
    'The Client runs a program with `store: false`. It takes the `run_id` from the answer, which is not shown, and asks `trace_run` for the record of that Run. Here `not_found` is the right answer.',
  'fetch-level':
    'This Run was recorded at the level `full`, and the Client now fetches it at `summary`, which is lower. On this Server, the difference is that a full trace also gives each step’s `input`. Had the Run been recorded at `summary`, a fetch at `full` would get `summary` too.',
  'fetch-no-more-than-recorded':
    'The Run has two steps, `count` and `on`, and the trace in its answer records both. The Client then fetches the trace of the same Run with `trace_run`. A third step, `poll`, cannot have come from that record.',
  'idempotency-conflict':
    'The Client runs a program that turns a light on, with the key `evening-1`, and then sends a program that unlocks a door under the same key. Replaying the first result would report success for a door that was never unlocked. In the second case only the input changes, from 40 to 60.',
  'carrier-error-no-findings':
    'The program misspells `light.lobby` as `light.loby`. The message itself is well formed and reaches its tool, so the finding belongs in the `diagnostics` of an ordinary result.',
  'findings-not-converted':
    'The request is well formed, but its program misspells `light.lobby` as `light.loby`. That is a finding, and belongs in `diagnostics`. A request error, the `error` object with a `kind`, would say that the Server could not serve the request at all.',
  'request-error-no-findings':
    'A request error is the `error` object with a `kind`, and says that the Server could not serve the request. In the first case it could, and found that `light.loby` is misspelt, which belongs in `diagnostics`. In the second, a valid query starts and finds no rows to average, which belongs in the Run’s `outcome`.',
  'store-true-fetchable':
    'This Server’s retention is `session`. The Client runs a program with `store: true`, and then asks `trace_run` for its record in the same Session. In the second case, 33 other Runs come between the two, and are not shown.',
  'store-true-unsupported':
    'This Language declares the retention `none`: the Server keeps no Run after it has answered.',
  'guide-tool':
    'A Client first sends `{"language": "buildingflow/1"}` alone, and gets the index, which lists the guide `quickstart`. Adding `"id": "quickstart"` fetches that guide, and adding `"topic": "steps"` as well fetches only that part of it. All three calls must fit the tool’s schema, so its `required` list below may hold only `language`.',
  'catalog-tool':
    'This Server’s manifest declares `catalog` for its Language, `buildingflow/1`, so its tools must include `pilotage_catalog`. A Server with only a calculator Language, which declares no `catalog`, would break the rule by listing that tool.',
  'loop-tools-exist':
    'The Server’s `tools/list` has `validate_flow`, `run_flow` and `trace_run`, and is the same on both sides. Only the name that the manifest gives in `loop.trace` differs. A Client that wants the record of an earlier Run calls the tool of that name.',
  'loop-tools-match-capabilities':
    'Read `loop` against `capabilities`. The capability `trace_fetch` says that the record of an earlier Run can be fetched, and `loop.trace` names the tool that fetches it. A Language must have both or neither.',
  'reserved-names-used':
    'This Language offers test runs, which evaluate a program without any effect. The reserved name of the argument that asks for one is `test_run`, so that is the name that a Client looks for in the schema of `run_flow`, the tool that runs programs.',
  'reserved-names-in-schema':
    'On both sides, `run_flow` supports `idempotency_key`: a retry with the same key gets the first result, and the program does not run twice. Only its schema differs.',
  'shared-loop-tools':
    'One tool, `validate_query`, serves two Languages, and its `_meta` says which argument carries the programs of each. With distinct names, `{"query": "count doors"}` is in `logquery/1` and `{"query2": "count doors"}` is in `logquery/2`. If both use `query`, the first call could be in either.',
  'no-shorthand-key-sent':
    'The tool `validate_flow` uses `_meta` to say that its argument `flow` holds a program in the Language `buildingflow/1`. That value is the same on both sides, and only its key differs.',
  'learn-unknown-not-found':
    'This Language has the guides `quickstart`, `reference` and `examples`, of which `quickstart` is the core guide, the one to read first. The Client asks for `tutorial`, which does not exist.',
  'mode-required':
    'This Language declares `execution: "both"`, so a request has to say whether to run the program now (`"mode": "immediate"`) or install it for later (`"mode": "deploy"`). The request below says neither, and its program turns on the lobby light. `"mode": "later"` would earn the same `invalid_request`, as would any `mode` sent to a Language that only runs programs at once.',
  'undeclared-feature-rejected':
    '`q` asks for a search of the catalog, and this Server’s manifest does not declare `catalog.search`.',
  'unknown-baseline-error':
    'The Server never issued the token `from-last-year`, so it cannot know what has changed since.',
  'generated-step-ids':
    'A query in this Language is plain text, with no place to name a step, so the Engine makes up the ids. The Client runs `count doors` twice. Its only statement must get the same id both times.',
  'generated-step-ids-stable':
    'A query in this Language is plain text, with no place to name a step, so the Engine makes up the ids. The Client runs `count doors` twice against an unchanged catalog, so both traces must call its statement `stmt-1`. A plan of that query would have to say `stmt-1` too, or the Client could not match it to the trace.',
  'reached-control-flow-traced':
    'The loop `each` visits the locks in the lobby. There are none, so the Run reaches the loop and never enters its body.',
  'partial-failure-response': `The program is valid, but a step fails while it runs, because a brightness of 140 is out of range. The steps before it have already had their effects.`,
  'diagnostic-code-closed': CLOSED_SETS,
  'engine-set-closed':
    'The Client reads the closed-sets guide, in which a Language lists every value that it can use. That guide gives one kind of entry, `table`. The Client then looks up `doors`, whose `kind` must come from that list for as long as the Language is `logquery/1`.',
  'engine-set-enumerated':
    'The Client reads the closed-sets guide, in which a Language lists every value that it can use, and then looks up `doors`, whose `risk` is `read`. Compare the line “Risk levels”: only the first guide names `read`.',
  'engine-statuses-listed': CLOSED_SETS,
  'step-statuses-listed': CLOSED_SETS,
  'reserved-diagnostic-codes': CLOSED_SETS,
  'trace-matches-plan':
    'Suppose that a plan has a branch `busy`, with `on` in its `then` arm and `off` in its `else` arm: if the Run takes `then`, the expected set is `busy` and `on`. The program below has no branch or loop, so its expected set is the whole plan, `count` and `on`.',
  'lookup-next-cursor':
    'The first request only shows that the catalog has an entry `power`. The second lists the catalog with a `limit` of 1 and gets `doors`, so at least `power` remains and the page needs a cursor.',
  'accept-inline-programs':
    'This Server declares `execute`, and its tool for that is `run_flow`. The argument `flow` holds a whole, valid program, and nothing else is wrong with the request, so the Server must run it.',
  'untaken-arms-absent':
    'The branch `busy` turns the light on in its `then` arm if anyone is in the building, and off in its `else` arm otherwise. There are 23 people, so the Run takes `then`. A plan lists both arms, but the trace must have no entry for the step that turns the light off.',
  'validate-current-snapshot':
    'The Client first looks up `light.lobby`, only to learn the catalog’s current token. A second lookup after the validation, which is not shown, returns the same token. The catalog has not changed in between, so the validation must return that token too.',
  'success-covers-expected': `${PLAN_AND_TRACE} A step \`dim\` in a loop is traced as \`dim#1\`, \`dim#2\` and so on, and its base id is the \`dim\` before the \`#\`. An id with a \`/\` is a step inside a program that this one calls, which the plan does not list.`,
  'execution-mode-semantics':
    'The mode `immediate` runs a program now, while `deploy` only installs it: deploying “unlock the door at 18:00” unlocks nothing yet, but its plan must list the unlocking. A test run, shown here, goes through the steps and must change nothing. Compare `light.lobby` before and after the test run that dims it to 40.',
  'incomplete-within-expected':
    'The program has no branch or loop, so its expected set is the whole plan, `on` and `dim`. The Run fails at `dim`, which is given a brightness of 140 percent. An entry’s base id is its id without loop counters, so `dim#2` would count as `dim`.',
  'trace-step-identity':
    'The step inside the loop happens to have the id `do`. A trace adds the number of the iteration after a `#`, counting from 1, so the first entry for that step must be `do#1`.',
  'store-independent-of-level':
    'The Client reads the manifest to learn how detailed a trace this Language offers. It then has a Run stored while asking for no trace in the response, and fetches the trace afterwards with `trace_run`.',
  'validate-request-generic':
    'The Client lists the Server’s MCP tools to read the input schema of `validate_flow`. What matters is which arguments that schema requires.',
  'no-plan-if-divergent': PLAN_AND_TRACE,
  'traces-protected':
    'The counter `flares` is hidden from the first caller. A second caller, who may see it, runs a program that uses it. The first caller then asks for the trace of that Run.',

  ...CLIENT_SETTINGS,
};
