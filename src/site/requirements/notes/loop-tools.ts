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
    ],
    scene:
      'The schema of `validate_flow` says which arguments a call must have. The program goes in `flow`, and the reserved names are Pilotage’s standard arguments, such as `context`.',
  },
  'loop-tools-exist': {
    title: 'Every loop tool that the manifest names is in the tool list',
    reason:
      'In the manifest, the Server’s description of itself, each program language has a `loop` object that names its tools to check programs, run them and fetch the records of past runs. The Server chooses those names, so a Client has no other dependable way to find the tools. If `loop` says `validate_flow` and `tools/list` has no such tool, the Client has no schema to build a call from, and the Model cannot check its program.',
    cases: [
      [
        'The `loop` names `run_flow`, which answers calls but is left out of `tools/list`.',
        'The rule is broken. It is not enough that the tool works.',
      ],
      [
        'The tool appears only on the second page of `tools/list`.',
        'The rule is kept, because all the pages make one list.',
      ],
      [
        'The list has a tool `promote_flow`, which no `loop` names.',
        'The rule is kept. A Server may have other tools besides.',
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
      'Loop tools are those that check, run and trace programs, and reserved arguments are the ones whose names and meanings Pilotage fixes for every Server. Not every Server takes them all, so a Client reads the schema to see which it can send. If `input` works but is not listed, the Client and its Model see no way to pass data to a program.',
    cases: [
      [
        'A tool accepts `input`, but only its description says so, and the schema merely allows extra properties.',
        'The rule is broken. The argument must appear under `properties`.',
      ],
      [
        'A tool lists `input` under `properties`, and not under `required`.',
        'The rule is kept. Listing an argument does not make it mandatory.',
      ],
      [
        'A Server offers no test runs, and its schema has no `test_run`.',
        'The rule is kept, because only supported arguments have to be listed.',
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
        'The manifest names `run_flow`, its declaration names `flow`, and its schema lists `mode`.',
        'The Client can form `{"flow": {…}, "mode": "immediate"}` with no other knowledge, so the rule is kept.',
      ],
      [
        'Calls succeed only with a `site_code` that is mentioned in the vendor’s manual and nowhere else.',
        'The rule is broken, even though the schema requires nothing.',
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
      'An execute tool runs programs, and a trace is the record of what happened while one ran. The argument `trace_level` chooses how much of it comes back: `none`, `summary` or `full`. A Model may want a summary for routine work and everything when hunting a fault. Clients build calls from the schema, so leaving the argument out hides that choice.',
    cases: [
      [
        'A Server can give only summaries, and sees no choice to offer.',
        'It must still list `trace_level`, since a Client can ask for `none`.',
      ],
      [
        'The schema has `"trace_level": {"type": "string"}` under `properties`, and does not require it.',
        'The rule is kept. A call that leaves it out gets the most detail that the Server offers.',
      ],
      [
        'A validate tool, which only checks programs, has no `trace_level`.',
        'The rule does not apply, because nothing runs there.',
      ],
    ],
  },
  'execute-declares-catalog-version': {
    title: 'With a catalog, an execute tool lists expected_catalog_version',
    reason:
      'A catalog lists the live names that programs can use, such as devices, and its `catalog_version` changes when it does. It can change between checking a program and running it, which is called drift. By sending the version that it checked against as `expected_catalog_version`, a Client has the execute tool, which runs programs, refuse if things have moved. A Client that cannot see the argument loses that protection.',
    cases: [
      [
        'A Server’s devices hardly ever change, so it leaves the argument out.',
        'The rule is broken. Any Language with a catalog needs it.',
      ],
      [
        'The schema lists the argument under `properties`, and not under `required`.',
        'The rule is kept. The Server has to offer the argument, and need not demand it.',
      ],
      [
        'An execute tool serves only a calculator Language, which has no catalog.',
        'The rule does not apply. It would if the same tool also served a Language that has one.',
      ],
    ],
    scene: 'The Language `buildingflow/1` has a catalog of devices, and `run_flow` is its execute tool.',
  },
  'trace-requires-run-id': {
    title: 'A trace tool requires the argument run_id',
    reason:
      'A trace tool fetches the record of one earlier execution, called a Run, and `run_id` says which. Suppose that a Model runs two programs and then asks why the first failed. If the id could be left out and the Server picked the latest Run, the Model would study the wrong record.',
    cases: [
      [
        'The schema has `run_id` under `properties`, and `"required": ["run_id"]`.',
        'The rule is kept, and both parts are needed. The Client sends the id that came back when it ran the program.',
      ],
      [
        'The schema leaves `run_id` optional, but the tool’s own code refuses a call without it.',
        'The rule is broken, because the schema itself must say that it is required.',
      ],
      ['A Server returns traces only with the result of each Run, and has no trace tool.', 'The rule does not apply.'],
    ],
  },
  'validate-requires-program': {
    title: 'A validate tool for one Language requires its program argument',
    reason:
      'A validate tool checks a program without running it, and the program argument is the one that carries the program. The schema is where a Client or Model learns what a call needs, so if `flow` looks optional, a call with nothing to check looks legitimate. The mistake then slips past the schema check, which is where Pilotage expects a missing required argument to be caught.',
    cases: [
      [
        'A Client calls `validate_flow` with `{}`.',
        'The call fails the schema, and gets a JSON-RPC error in place of a verdict on a program.',
      ],
      [
        'One validate tool serves two program languages, through `flow` and `query`.',
        'The rule does not apply. Neither may be required there, since a caller sends only one.',
      ],
      [
        'The tool that runs programs, `run_flow`, does not require `flow`.',
        'That is correct, because it can be sent the name of a saved program instead. The rule covers only validate tools.',
      ],
    ],
    scene: 'The tool `validate_flow` serves only `buildingflow/1`, and takes its program in `flow`.',
  },
  'shared-validate-requires-none': {
    title: 'A shared validate tool leaves every program argument optional',
    reason:
      'A validate tool checks programs, and when several program languages share one, it has a separate argument for the programs of each, say `flow` and `query`. A caller sends just one, so requiring `flow` would lock out everyone who wants to check a query. The handler, which is the tool’s own code, does the counting instead.',
    cases: [
      [
        'A call carries only `query`.',
        'It passes the schema, and the program is checked in the Language that `query` belongs to.',
      ],
      [
        'A call carries both `flow` and `query`, or neither.',
        'It passes the schema too. The handler must then answer with the error `invalid_request`.',
      ],
      ['The tool serves just one Language.', 'The opposite holds, and its program argument must be required.'],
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
      ['The schema omits `additionalProperties`, or sets it to `true`.', 'The rule is kept either way.'],
      [
        'A schema library adds `"additionalProperties": false` without being asked.',
        'The rule is broken, and the Server must turn that off for its loop tools.',
      ],
      [
        'The Server’s own tool `set_thermostat`, which is not a loop tool, has a closed schema.',
        'The rule does not apply to that tool.',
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
      'A promoted program is one that the Server has saved under a name, so that the execute tool, which runs programs, can be sent that name as `program_ref`. A Model might find a saved closing-time routine and want to use it. If the schema does not list the argument, the Model sees no way to run it, and may write it afresh.',
    cases: [
      [
        'The tool accepts `program_ref`, but only its description says so.',
        'The rule is broken. The schema needs an entry such as `"program_ref": {"type": "string"}`.',
      ],
      [
        'A Server can save programs, but nobody has saved one yet.',
        'It must list `program_ref` already, because it supports the feature.',
      ],
      [
        'A Server lists `program_ref` under `required` as well.',
        'That goes too far, and breaks another rule, since a caller may send a program instead.',
      ],
      ['A Server cannot save programs at all.', 'The rule does not apply, and the argument can be left out.'],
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
      'A program declaration is the note in a tool’s `_meta` that says which argument takes a program, and in which Language, or program language. On a shared tool, a Client selects the Language by choosing which argument to send. If a pair is missing, Clients cannot send that Language; if two share an argument, the Server cannot tell which was meant.',
    cases: [
      [
        'A tool serves three Languages, and its `languages` array has two pairs.',
        'The rule is broken. Each Language needs a pair.',
      ],
      [
        'A shared tool declares `{"argument": "query", "language": ["logquery/1", "logquery/2"]}`.',
        'The rule is broken. It must use a `languages` array, with a different argument for each.',
      ],
      [
        'A tool serves one Language, and declares `{"argument": "flow", "language": "buildingflow/1"}`.',
        'The rule does not apply, and that single pair is the right form.',
      ],
    ],
    scene:
      'The tool `validate_query` checks programs in two Languages. With the first declaration, `{"query": "count doors"}` is in `logquery/1`, and `{"query2": "count doors"}` is in `logquery/2`. With the second, the first call could be in either.',
  },
};
