import { BODY, type Notes } from './note.ts';

export const LOOP_TOOLS_NOTES: Notes = {
  'validate-request-generic': {
    title: 'A validate request needs no Server-specific fields',
    reason:
      'A validate request asks the Server to check a program without running it, and a generic Client is one with no special code for this Server. Such a Client knows how to send a program and a `context`, the standard argument for outside facts, whose shape it reads in the manifest, the Server’s description of itself. If one Server also demands a `tenant` field, that Client cannot validate anything there until someone writes code specially for it.',
    cases: [
      [
        'A Server must know which building a program is for, in order to check it.',
        'It describes that value in the manifest’s `context_schema`. The Client then sends `"context": {"building_id": "north"}` beside the program.',
      ],
      [
        'One Server takes the program in `flow`, and another in `query`.',
        'Both keep the rule. The Server names that one argument, and declares the name in the tool’s `_meta`.',
      ],
      [
        'The schema requires only `flow`, but the tool refuses every call that lacks a `tenant`.',
        'The rule is broken, although the schema does not show it.',
      ],
      [
        'The tool has an optional argument of its own, `strict`, and works without it.',
        'The rule’s words exclude it, although a generic Client can still form a call. The check lets it through for that reason.',
      ],
    ],
    scene:
      'The schema of `validate_flow` says which arguments a call must have. The program goes in `flow`, and the reserved names are Pilotage’s standard arguments, such as `context`.',
  },
  'loop-tools-exist': {
    title: 'Every loop tool that the manifest names is in the tool list',
    reason:
      'A name in the manifest, the Server’s description of itself, is not enough to call a tool. Its `loop` object names the tools that check, run and trace the programs of one language, but only `tools/list` says which argument takes the program, in the tool’s `_meta`. A tool that answers calls and is not listed is therefore of no use. The two lists usually part when a Server filters or renames its tools and serves a fixed manifest.',
    cases: [
      [
        'A Server hides `run_flow` from callers who may only read, and gives everyone the same manifest.',
        'The rule is broken for those callers. Either the tool stays listed, or their manifest drops `loop.execute` and the capabilities that go with it.',
      ],
      [
        'A gateway lists `validate_flow` as `harborview_validate_flow`, and passes the manifest on unchanged.',
        'What the gateway serves breaks the rule. A Client looks for the exact name that `loop` gives.',
      ],
      [
        'A Server adds `trace_run` to its list only after the first program has run.',
        'The rule is broken until then, because the manifest names the tool from the start.',
      ],
      [
        'The tool appears only on the second page of `tools/list`.',
        'The rule is kept, because all the pages make one list.',
      ],
    ],
    scene:
      'The Server’s `tools/list` has `validate_flow`, `run_flow` and `trace_run`, and is the same on both sides. Only the name that the manifest gives in `loop.trace` differs. A Client that wants the record of an earlier Run calls the tool of that name.',
    premises: [['tools/list', '/result/tools/5/name', 'trace_run']],
  },
  'shared-loop-tools': {
    title: 'Languages may share a tool if each has its own program argument',
    reason:
      'A Language is a program language that the Server accepts, and a loop tool is one that checks a program, runs it or fetches its record. When Languages share a tool, the name of the argument that carries the program is what selects the Language. If both used `program`, the Server would have to guess, and might check the Model’s work against the wrong grammar.',
    cases: [
      [
        'One tool takes building automations in `flow`, and log searches in `query`.',
        'That is allowed. As III 5 demands, the tool’s `_meta` has a `languages` array that pairs each argument with its Language.',
      ],
      [
        'A shared tool takes every program in `program`, and a second argument, `language`, says which kind it is.',
        'That is not allowed. The name of the program argument must itself make the choice.',
      ],
      [
        'A call to the shared tool carries both `flow` and `query`.',
        'The Server answers with the error `invalid_request`.',
      ],
      [
        'Two Languages have separate tools, and both tools call their argument `program`.',
        'That is allowed. The names need to differ only within one tool.',
      ],
      [
        'Two Languages name the same tool for fetching traces, the records of past executions.',
        'That tool takes a `run_id` and no program, so it has no argument to keep distinct. The check passes over it.',
      ],
    ],
    scene:
      'One tool, `validate_query`, serves two Languages, and its `_meta` says which argument carries the programs of each. With distinct names, `{"query": "count doors"}` is in `logquery/1` and `{"query2": "count doors"}` is in `logquery/2`. If both use `query`, the first call could be in either.',
  },
  'reserved-names-used': {
    title: 'A loop tool uses the reserved names for its arguments',
    reason:
      'Loop tools are those that validate, run and trace programs, and all their standard arguments except the program have the same names on every Server. That lets one Client drive them all. If a Server called its retry key `request_key`, a Client looking for `idempotency_key` could not use it to stop a retry from running the program twice.',
    cases: [
      [
        'An execute tool takes the data for a program in an argument `params`.',
        'The rule is broken, because the reserved name is `input`. The others on that tool are `context`, `program_ref`, `trace_level`, `expected_catalog_version`, `idempotency_key`, `test_run`, `mode` and `store`.',
      ],
      [
        'A trace tool asks which execution to fetch in an argument `id`.',
        'The rule is broken, because the reserved name is `run_id`. The others on that tool are `trace_level` and `question`.',
      ],
      [
        'A Server offers no test runs, and has no `test_run` argument.',
        'The rule is kept. It fixes the names of what a Server supports, and demands no feature.',
      ],
      ['A Server takes the program itself in `flow`.', 'The rule is kept, since that argument has no reserved name.'],
    ],
    scene:
      'This Language offers test runs, which evaluate a program without any effect. The reserved name of the argument that asks for one is `test_run`, so that is the name that a Client looks for in the schema of `run_flow`, the tool that runs programs.',
    premises: [['tools/list', '/result/tools/4/inputSchema/properties/test_run']],
  },
  'reserved-names-in-schema': {
    title: 'A loop tool’s schema lists each reserved argument that it supports',
    reason:
      'That an argument gets through the schema does not show that it is supported. Loop tools, which check, run and trace programs, must let unlisted arguments pass, so an omission breaks no call and no test that sends the argument by hand. But a Client reads `properties` to learn which of the reserved arguments, those whose names Pilotage fixes, it can send. If `idempotency_key` works and is not listed, a Model sends no key, and its retry after a timeout runs the program twice.',
    cases: [
      [
        'The manifest declares `execute.idempotency` or `execute.test_run`, and the Server thinks that announcement enough.',
        'The rule is broken. The schema must list `idempotency_key` or `test_run` as well.',
      ],
      [
        'The manifest has `"execution": "both"`, a `context_schema`, or the capability `trace_fetch`.',
        'Each shows that an argument is supported, so the execute tool lists `mode`, `context` or `store`. With `trace_fetch`, the trace tool lists `run_id` and `trace_level` too.',
      ],
      [
        'A Server knows `test_run` only in order to refuse it.',
        'It need not list the argument. To answer one with an error is not to support it.',
      ],
    ],
    scene:
      'On both sides, the manifest declares `idempotency`: a retry with the same `idempotency_key` gets the first result, and the program does not run twice. Only the schema of `run_flow`, the tool that runs programs, differs.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/capabilities/execute/idempotency`]],
  },
  'reserved-names-not-repurposed': {
    title: 'A reserved argument name has only its reserved meaning',
    reason:
      'Loop tools are those that check, run and trace programs, and Pilotage reserves the names of their standard arguments. A Client sends these to any Server without asking what they mean there: `mode: "deploy"`, for instance, installs a program to run later. If one Server used `mode` for a heating setting, the same request would fail there, or do something that the user never intended.',
    cases: [
      [
        'A Server that never installs programs uses the idle name `mode` for `"eco"` or `"comfort"`.',
        'The rule is broken, although the type is right and the standard meaning is unused. A name such as `heating_mode` would do.',
      ],
      [
        'A Server takes the program’s text in an argument `input`.',
        'The rule is broken, because `input` is reserved for the data that a program is given.',
      ],
      [
        'The Server’s own tool `set_thermostat`, which is not a loop tool, has a `mode` argument.',
        'The rule does not apply to that tool.',
      ],
    ],
    scene:
      'The name `store` is reserved for a boolean that says whether the Server keeps the record of an execution. A Client that sends `store: false` to leave no record would have its call refused by the second schema.',
  },
  'loop-request-generic': {
    title: 'A loop tool can be called with no knowledge of the particular Server',
    reason:
      'Loop tools are those that check, run and trace programs, and one Client should be able to call them on a Server that it has never met. The manifest, the Server’s description of itself, names the tool; the program declaration, in the tool’s `_meta`, says which argument takes the program; and the reserved names are the standard arguments, such as `trace_level`. If a call also needs a value explained only on the vendor’s website, every Client needs special code for that Server.',
    cases: [
      [
        'The schema requires a `region` of the Server’s own, and gives `"enum": ["eu", "us"]` or a `default` for it.',
        'This rule is kept, because the schema is one of the four sources and supplies a value to send. A bare `"type": "string"` does not. On a validate tool, II 6.4 forbids such a field altogether.',
      ],
      [
        'Calls succeed only with a `site_code` that is explained in one of the Server’s guides, the documents that teach its Language.',
        'The rule is broken, even though a Model could read it there. Guides are not among the four sources.',
      ],
      [
        'The tool has an optional argument of its own, `test_time`, which its schema lists and describes.',
        'The rule is kept. A Client can learn of it from the schema, or leave it out.',
      ],
    ],
    scene:
      'The tool `run_flow` runs programs. The second schema demands a `building_id`, but that is not a standard argument, and neither the schema nor the manifest says what to put in it.',
  },
  'execute-declares-trace-level': {
    title: 'An execute tool lists the argument trace_level',
    reason:
      'Even a Server with a single level of detail has a choice to offer, because a Client can always ask for no trace. A trace is the step-by-step record that comes back when an execute tool runs a program, and `trace_level` is `none`, `summary` or `full`. A call without the argument gets the most detail that the Server has, and not the least. So a Model that cannot see it in the schema may be sent the input and output of every step, each time that it runs anything.',
    cases: [
      [
        'A Server can give only summaries, and lists `trace_level` with `"enum": ["none", "summary"]`.',
        'This rule is kept, but III 4.6 forbids the `enum`. A request for `full` has to pass the schema, and gets a summary. The values belong in the `description`.',
      ],
      [
        'A Server keeps no records, and has no tool for fetching traces.',
        'It must still list `trace_level`. The argument governs the trace in the response, and has no bearing on what is kept.',
      ],
      [
        'The tool that fetches traces lists `trace_level`, and the execute tool does not.',
        'The rule is broken. That argument concerns only the later fetch.',
      ],
    ],
    scene:
      'The second schema still lets `trace_level` through, since it allows unlisted arguments. It breaks the rule all the same, because nothing in it tells a Model that the argument exists.',
  },
  'execute-declares-catalog-version': {
    title: 'With a catalog, an execute tool lists expected_catalog_version',
    reason:
      'Checking a program again just before it runs does not replace this argument. A catalog lists the live names that programs can use, with the risk of each, and its `catalog_version` changes when it does. If a device becomes dangerous after a person has approved a program that uses it, the program is still valid, and would run. Only when the Client sends the version that it checked against, as `expected_catalog_version`, can the execute tool, which runs programs, see that the approval is stale and refuse.',
    cases: [
      [
        'A Server’s catalog is fixed when it is built, so it leaves the argument out.',
        'The rule is broken. There is no capability by which to opt out, and a Client that follows the standard loop sends the version wherever there is a catalog.',
      ],
      [
        'The Server lists the argument to satisfy the rule, and its code never reads it.',
        'This rule is kept, but II 6.5.3 is broken. A version that is sent must be compared.',
      ],
      [
        'One execute tool serves a calculator Language with no catalog, and another Language that has one.',
        'It must list the argument. One such Language is enough.',
      ],
    ],
    scene:
      'The Language `buildingflow/1` has a catalog, and `run_flow` is its execute tool. The value comes back from validation as `catalog_version`, but is sent under the longer name. A Server that reads only the short name misses what a Client sends, and runs the program with no sign that the protection was lost.',
    premises: [['tools/list', '/result/tools/4/inputSchema/properties/catalog_version']],
  },
  'trace-requires-run-id': {
    title: 'A trace tool requires the argument run_id',
    reason:
      'Pilotage has no “latest Run”. A trace tool fetches the record of one earlier execution, called a Run, and only `run_id` says which. A default would be most misleading just when it is wanted: a Run that is refused before it starts is never kept, so a Model that asked why its last call failed would be shown the success before it. Marking the id as required also settles how its absence is answered, which is with a JSON-RPC error.',
    cases: [
      [
        'The schema leaves `run_id` optional, and the tool’s own code answers a call without it with `invalid_request`.',
        'The rule is broken. That is how an execute tool treats a missing program, but here the schema itself must refuse the call.',
      ],
      [
        'A call has a `run_id` that the Server never issued.',
        'It passes the schema, and gets the error `not_found`. The schema may ask for a string, but not for a `pattern`.',
      ],
      [
        'The Server wants a call without `run_id` to list the recent Runs.',
        'The trace tool cannot do that. The Server can offer a separate tool of its own.',
      ],
    ],
  },
  'validate-requires-program': {
    title: 'A validate tool for one Language requires its program argument',
    reason:
      'A missing program and a bad program are answered in different ways, and `required` draws the line. A validate tool checks a program without running it, and gives a bad one `"valid": false` with advice on how to mend it. A call with no program is malformed, and gets a JSON-RPC error. Suppose that a Model puts a correct program in `program` where the tool takes `flow`. Unlisted arguments pass the schema, so without `required` the tool would judge nothing at all, and the Model might set about mending a program that was right.',
    cases: [
      [
        'A Client sends `{"flow": {}}`, an empty program.',
        'The argument is present, so the call passes the schema and the program gets a verdict.',
      ],
      [
        'The Server later lets a second Language share the tool, through an argument `query`.',
        'It must then take `flow` out of `required`, since a caller sends only one of the two.',
      ],
      [
        'The tool that runs programs, `run_flow`, does not require `flow`.',
        'That is correct, and required by III 4.6, because it can be sent the name of a saved program instead. The two tools cannot share one schema.',
      ],
    ],
    scene:
      'The tool `validate_flow` serves only `buildingflow/1`, and takes its program in `flow`. The misaddressed call `{"program": {…}}` fails the first schema for want of `flow`, and passes the second.',
  },
  'shared-validate-requires-none': {
    title: 'A shared validate tool leaves every program argument optional',
    reason:
      'A validate tool checks programs, and when several program languages share one, it has a separate argument for the programs of each, say `flow` and `query`. A caller sends just one, so requiring `flow` would lock out everyone who wants to check a query. The handler, which is the tool’s own code, does the counting instead.',
    cases: [
      [
        'The schema requires neither argument outright, but has `"oneOf": [{"required": ["flow"]}, {"required": ["query"]}]`.',
        'That says “exactly one” correctly, and is still not allowed. The counting is the handler’s job, so that the caller gets an explanation and not a JSON-RPC error.',
      ],
      [
        'A call carries both `flow` and `query`, or neither.',
        'It passes the schema, and the handler answers with the error `invalid_request`. It does not pick one, or answer `"valid": false`.',
      ],
      [
        'The tool serves just one Language.',
        'The opposite holds. Its program argument must be required, and the same empty call gets a JSON-RPC error.',
      ],
    ],
    scene:
      'The tool `validate_query` serves two Languages: a `logquery/1` program goes in `query`, and a `logquery/2` program in `query2`. With `query` required, the correct call `{"query2": "count doors"}` fails the schema.',
    premises: [['tools/list', '/result/tools/3/_meta/io.github.jafarsa0~1pilotage/languages']],
  },
  'context-reaches-validation': {
    title: 'An unexpected context passes the schema and gets a diagnostic',
    reason:
      'A validate tool checks a program and an execute tool runs it, and both take a `context`, which holds outside definitions that some program languages need for the check. Sending one to a Language that takes none is a slip that the Model can repair. A diagnostic, the validator’s report of a fault, tells it what to change, and the code `context_binding` says that the context does not fit. An `invalid_request` error would turn the call away with no verdict on the program.',
    cases: [
      [
        'The schema lists only `flow`, and allows other properties.',
        'That is enough for the schema. A `context` has to pass it, and need not be listed.',
      ],
      [
        'A Server silently drops the unwanted `context`, and answers `"valid": true`.',
        'The rule is broken, because the answer must have the `context_binding` diagnostic.',
      ],
      [
        'The unwanted `context` is sent to the execute tool, `run_flow`.',
        'It must pass that schema too. The Server answers with the `context_binding` diagnostic, and does not run the program.',
      ],
    ],
    scene: 'This Language takes no context: its entry in the manifest has no `context_schema`.',
  },
  'loop-schemas-permissive': {
    title: 'A loop tool’s schema rejects only missing members and wrong types',
    reason:
      'Loop tools check, run and trace programs, and a call that fails their schema is turned away before Pilotage can explain. A fault of value is a wrong value of the right type, and a fault of eligibility is asking for something that this Server does not offer. A strict schema turns either into a bare protocol error, in place of an answer that the Client can act on.',
    cases: [
      [
        'A call has `"trace_level": "verbose"`, a level that does not exist.',
        'This is a fault of value. It must pass the schema, and the tool answers with the error `invalid_request`.',
      ],
      [
        'A call has `"test_run": true`, and the Server offers no test runs.',
        'This is a fault of eligibility. It must pass the schema, and the tool itself refuses it.',
      ],
      [
        'A call has `"trace_level": 3`, a number where a string belongs.',
        'This is structural, so the schema rejects it and the Client gets a JSON-RPC error.',
      ],
      ['A call to fetch a trace lacks its required `run_id`.', 'This is structural too, and the schema rejects it.'],
    ],
    scene:
      'A call to `run_flow` must carry exactly one runnable: either a program in `flow`, or the name of a saved one in `program_ref`. A call with both passes the first schema, and gets an `invalid_request` that explains the mistake. The `oneOf` in the second stops that call before the tool sees it.',
  },
  'loop-schema-open': {
    title: 'A loop tool’s schema allows additional properties',
    reason:
      'Loop tools are those that check, run and trace programs. With `additionalProperties: false`, any argument that the schema does not list is rejected before the tool sees it. Suppose that a Client sends `test_run` to a Server without that feature. It should get an `invalid_request` that explains the problem, but a closed schema gives it a bare protocol error.',
    cases: [
      [
        'The Server lists every argument that it supports, so closing the schema seems to lose nothing.',
        'The rule is still broken. It is the unsupported arguments that have to get through, so that the tool can answer them.',
      ],
      [
        'The schema is open, but a library strips unlisted arguments before the tool’s code sees them.',
        'This rule is kept, but its purpose is lost. An unsupported `"test_run": true` vanishes, and the program runs for real where it had to be refused.',
      ],
      [
        'A call has an argument that Pilotage does not define, such as one from a later minor version.',
        'It passes the schema, and the tool ignores it.',
      ],
    ],
    scene:
      'The tool `run_flow` runs programs. A call that adds an unlisted argument, such as `"note": "evening"`, passes the first schema and fails the second.',
  },
  'loop-schema-types-only': {
    title: 'A loop tool’s schema limits a reserved argument only by its type',
    reason:
      'Loop tools check, run and trace programs, and reserved arguments are their standard ones, such as `mode`, which is `immediate` or `deploy`. If a Model sends `mode: "later"`, the Server’s own code answers `invalid_request`, with a message that it can learn from. An `enum` stops the call before that code, and the same slip comes back as a bare protocol error.',
    cases: [
      [
        'The schema gives `mode` the type `string`, and names the two values in its `description`.',
        'The rule is kept. A description informs the Model and rejects nothing.',
      ],
      [
        'The schema gives `run_id` a `pattern`, or `idempotency_key` a `maxLength`.',
        'The rule is broken, just as by an `enum`.',
      ],
      [
        'The tool `pilotage_catalog` has an `enum` on its `verb` argument.',
        'That is correct, because it is not a loop tool.',
      ],
    ],
  },
  'runnable-not-required': {
    title: 'An execute tool’s schema requires neither the program nor the reference',
    reason:
      'An execute tool runs programs, and a call to it carries either the program itself or `program_ref`, the name of a program that the Server has saved, and never both. Requiring `program_ref` would therefore shut out every newly written program, just as requiring the program shuts out every saved one. Callers of the excluded kind could form no acceptable request.',
    cases: [
      [
        'A Server has no saved programs, so it marks `flow` as required.',
        'The rule is still broken. It makes no exception for such a Server.',
      ],
      [
        'A call carries neither `flow` nor `program_ref`.',
        'It passes the schema, and the tool’s own code refuses it with `invalid_request`.',
      ],
      [
        'The tool `validate_flow`, which only checks programs, requires `flow`.',
        'That is correct. The rule covers only execute tools.',
      ],
    ],
    scene:
      'The tool `run_flow` takes either a program in `flow`, or the name of a saved one in `program_ref`. The correct call `{"program_ref": "auto_dim_the_lobby", "mode": "immediate", "input": {"percent": 40}}` passes the first schema, and fails the second because it has no `flow`.',
  },
  'program-ref-declared': {
    title: 'With promoted programs, an execute tool lists program_ref',
    reason:
      'The manifest has no capability for promoted programs, those that the Server has saved under a name. The schema of the execute tool, which runs programs, is therefore where a Client sees that it can send such a name as `program_ref`. Nor can the argument show up under `required`, since a caller sends either it or a program. If it is missing from `properties` too, a Model that finds a tested closing-time routine in the catalog sees no way to run it, and may write an untested one.',
    cases: [
      [
        'The Server’s saved programs are installed by an administrator, and no tool lets a Client save one.',
        'It must list `program_ref`. What counts is that its catalog, the list of names that programs can use, exposes them.',
      ],
      [
        'The Server has a tool of its own, `run_saved`, so its execute tool does not list `program_ref`.',
        'The rule is broken. A Client with no special code for this Server knows only the execute tool.',
      ],
      [
        'The schema mentions `program_ref` only inside a `oneOf`, as the alternative to `flow`.',
        'The rule is broken. Both go side by side under `properties`, and the tool’s own code checks that just one was sent.',
      ],
    ],
    scene:
      'The program `auto_dim_the_lobby` was promoted earlier. The second call runs it by that name, and both Servers accept the call, so both support promoted programs.',
  },
  'program-schema-permissive': {
    title: 'The schema of a program argument should be broad',
    reason:
      'Loop tools check and run programs, and the program argument is the one that carries the program. A schema can only turn a bad program away, whereas the validator can say what is wrong, where, and how to mend it. If the schema lists the allowed kinds of step, a program with one misspelt step never reaches the validator. The Model then gets a protocol error in place of the advice that it needs.',
    cases: [
      [
        'Programs are SQL text, and the argument has the schema `{"type": "string"}`.',
        'That follows the rule, as `{"type": "object"}` does for programs written in JSON.',
      ],
      [
        'The Server adds `"pattern": "^SELECT"` to that schema.',
        'That goes against the rule. The misspelt `SELCT 1` would be rejected with no word on how to mend it.',
      ],
      [
        'A Server wants the Model to know the grammar in advance.',
        'It teaches the grammar in its guides, the documents that it serves for that purpose, and keeps the schema broad.',
      ],
    ],
    scene:
      'Harborview’s own schema lists every JSON type, which admits any value just as `{}` does. The other schema turns away a flow without `steps` before the validator can say how to mend it.',
  },
  'program-declaration': {
    title: 'A tool that takes a program declares its argument and its Language',
    reason:
      'One Server takes a program in an argument called `flow` and another in `query`, so each tool has to say which it uses. The program declaration does that, and also names the Language, the program language in which it is written. Without it, a Client cannot tell where to put a program, or recognise one that needs checking.',
    cases: [
      [
        'The Server’s own extra tool, `promote_flow`, takes a program and saves it for reuse.',
        'It needs the declaration too, such as `{"argument": "flow", "language": "buildingflow/1"}`.',
      ],
      [
        'A tool’s description says “put the program in `flow`”, and it has no `_meta`.',
        'The rule is broken, because a Client reads the declaration only from that key.',
      ],
      ['The tool `trace_run` takes only the id of an earlier execution, and no program.', 'It needs no declaration.'],
    ],
    scene:
      'The tool `run_flow` runs programs. The declaration on `validate_flow`, which checks them, does not carry over to it.',
  },
  'multi-language-declaration': {
    title: 'A shared tool declares a different argument for each Language',
    reason:
      'When a second Language, or program language, joins a tool, the tool’s declaration changes shape: the single pair in its `_meta` moves into a `languages` array, beside the new one. A loop tool has no `language` argument, so the name of the argument that carries the program is all that selects the Language. Naming the tool in the manifest is not enough, because only the pair tells a Client what that name is.',
    cases: [
      [
        'For the sake of older Clients, the first Language stays in `argument` and `language`, and only the second goes in `languages`.',
        'The rule is broken. The array needs a pair for each Language, the first included.',
      ],
      [
        'Two versions, `logquery/1` and `logquery/2`, both use `query`, since the Server can tell them apart by their syntax.',
        'The rule is broken. Each version is a Language of its own, and needs its own argument.',
      ],
      [
        'Two Languages share a validate tool, and have separate execute tools.',
        'Only the shared tool needs the array. Each execute tool declares a single pair.',
      ],
    ],
    scene:
      'The manifest names `validate_query` as the validate tool of both `logquery/1` and `logquery/2`. With the second declaration, a Client is sent to this tool with a `logquery/2` program and cannot learn that it goes in `query2`. If it tries `query`, the program is checked as `logquery/1`.',
  },
};
