import type { Notes } from './note.ts';

export const LOOP_TOOLS_NOTES: Notes = {
  'validate-request-generic': {
    title: 'A validate request needs no Server-specific fields',
    reason:
      'A generic Client is one written for Pilotage in general, with no special code for this Server. It knows how to send a program and a `context`, whose shape it reads in the manifest, the Server’s description of itself. If one Server also demands a `tenant` field, that Client cannot validate anything there until someone writes code specially for it.',
    scene:
      'The Client lists the Server’s MCP tools to read the input schema of `validate_flow`. What matters is which arguments that schema requires.',
  },
  'loop-tools-exist': {
    title: 'Every loop tool that the manifest names is in the tool list',
    reason:
      'The `loop` object gives the names that the Server chose for its tools to validate programs, run them and fetch their traces. A Client has no other dependable way to find them. If it says `validate_flow` and `tools/list` has no such tool, the Client has no schema to build a call from, and the Model cannot check its program.',
    scene:
      'The Server’s `tools/list` has `validate_flow`, `run_flow` and `trace_run`, and is the same on both sides. Only the name that the manifest gives in `loop.trace` differs. A Client that wants the record of an earlier Run calls the tool of that name.',
    premises: [['tools/list', '/result/tools/5/name', 'trace_run']],
  },
  'shared-loop-tools': {
    title: 'Languages may share a tool if each has its own program argument',
    reason:
      'A loop tool validates a program, runs it or fetches its trace. When Languages share one, the name of the argument is what selects the Language: `flow` for a building automation, say, and `query` for a log search. If both used `program`, the Server would have to guess, and might check the Model’s work against the wrong grammar.',
    scene:
      'One tool, `validate_query`, serves two Languages, and its `_meta` says which argument carries the programs of each. With distinct names, `{"query": "count doors"}` is in `logquery/1` and `{"query2": "count doors"}` is in `logquery/2`. If both use `query`, the first call could be in either.',
  },
  'reserved-names-used': {
    title: 'A loop tool uses the reserved names for its arguments',
    reason:
      'Loop tools are those that validate, run and trace programs, and all their standard arguments except the program have the same names on every Server. That lets one Client drive them all. If a Server called its retry key `request_key`, a Client looking for `idempotency_key` could not use it to stop a retry from running the program twice.',
    scene:
      'This Language offers test runs, which evaluate a program without any effect. The reserved name of the argument that asks for one is `test_run`, so that is the name that a Client looks for in the schema of `run_flow`, the tool that runs programs.',
    premises: [['tools/list', '/result/tools/4/inputSchema/properties/test_run']],
  },
  'reserved-names-in-schema': {
    title: 'A loop tool’s schema lists each reserved argument that it supports',
    reason:
      'Reserved arguments are the standard ones on the tools that validate, run and trace programs, and not every Server takes them all. A Client reads the schema to see which it can send. If `input` works but is not listed, the Client and its Model see no way to pass data to a program.',
    scene:
      'On both sides, `run_flow` supports `idempotency_key`: a retry with the same key gets the first result, and the program does not run twice. Only its schema differs.',
  },
  'reserved-names-not-repurposed': {
    title: 'A reserved argument name has only its reserved meaning',
    reason:
      'A Client sends the standard arguments to any Server’s validate, execute or trace tool without asking what they mean there. It sends `mode: "deploy"`, for instance, to install a program for later. If one Server used `mode` for a heating setting, the same request would fail there, or do something that the user never intended.',
    scene:
      'The name `store` is reserved for a boolean that says whether the Server keeps the record of a Run. A Client that sends `store: false` to leave no record would have its call refused by the second schema.',
  },
  'loop-request-generic': {
    title: 'A loop tool can be called with no knowledge of the particular Server',
    reason:
      'The aim is that one Client can validate, run and trace programs on a Server that it has never met. The manifest names the tool, the tool’s declaration says where the program goes, and the standard names cover the rest. If a call also needs a value explained only on the vendor’s website, every Client needs special code for that Server.',
    scene:
      'The loop tools are those that validate, run and trace programs, and `run_flow` is the one that runs them. Its program declaration, in `_meta`, says that the program goes in `flow`. The reserved names are the standard arguments, such as `mode` and `trace_level`, and `building_id` is not among them.',
  },
  'execute-declares-trace-level': {
    title: 'An execute tool lists the argument trace_level',
    reason:
      'A trace is the record of what happened while a program ran, and `trace_level` chooses how much comes back: `none`, `summary` or `full`. A Model may want a summary for routine work and everything when hunting a fault. Clients build calls from the schema, so leaving the argument out hides that choice.',
  },
  'execute-declares-catalog-version': {
    title: 'With a catalog, an execute tool lists expected_catalog_version',
    reason:
      'The catalog of usable names can change between checking a program and running it, as when a device is replaced; this is called drift. With `expected_catalog_version`, a Client says which version it checked against, so that the Server can refuse if things have moved. A Client that cannot see the argument loses that protection.',
    scene: 'The Language `buildingflow/1` has a catalog of devices, and `run_flow` is its execute tool.',
  },
  'trace-requires-run-id': {
    title: 'A trace tool requires the argument run_id',
    reason:
      'A trace tool fetches the record of one earlier execution, called a Run, and `run_id` says which. Suppose that a Model runs two programs and then asks why the first failed. If the id could be left out and the Server picked the latest Run, the Model would study the wrong record.',
  },
  'validate-requires-program': {
    title: 'A validate tool for one Language requires its program argument',
    reason:
      'There is nothing to validate without a program, and the schema is where a Client or Model learns what a call needs. If `validate_flow` shows `flow` as optional, a call with no arguments looks legitimate. The mistake then slips past the schema check, which is where Pilotage expects a missing required argument to be caught.',
    scene: 'The tool `validate_flow` serves only `buildingflow/1`, and takes its program in `flow`.',
  },
  'shared-validate-requires-none': {
    title: 'A shared validate tool leaves every program argument optional',
    reason:
      'A shared tool has one program argument for each Language, say `flow` and `query`, and a caller sends just one. Requiring `flow` would lock out everyone who wants to check a query. The tool’s own code does the counting instead, and answers a call with both or neither with `invalid_request`.',
    scene:
      'The tool `validate_query` serves two Languages: a `logquery/1` program goes in `query`, and a `logquery/2` program in `query2`. With `query` required, the correct call `{"query2": "count doors"}` fails the schema.',
    premises: [['tools/list', '/result/tools/3/_meta/io.github.jafarsa0~1pilotage/languages']],
  },
  'context-reaches-validation': {
    title: 'An unexpected context passes the schema and gets a diagnostic',
    reason:
      'A context holds definitions from outside a program that are needed to check it. Sending `{"floor": 2}` to a Language that takes none is a slip that the Model can repair, and a diagnostic, the validator’s report of a fault, tells it what to change. Rejected earlier, the call gives the Model only an error, and its program goes unchecked.',
    scene: 'This Language takes no context: its entry in the manifest has no `context_schema`.',
  },
  'loop-schemas-permissive': {
    title: 'A loop tool’s schema rejects only missing members and wrong types',
    reason:
      'Loop tools validate, run and trace programs, and a call that fails their schema is turned away before Pilotage can explain. A fault of value is something like `trace_level: "verbose"`; one of eligibility is asking for a test run where none is offered. A strict schema turns either into a protocol error, in place of an answer that the Client can act on.',
    scene:
      'A call to `run_flow` must carry exactly one runnable: either a program in `flow`, or the name of a saved one in `program_ref`. A call with both passes the first schema, and gets an `invalid_request` that explains the mistake. The `oneOf` in the second stops that call before the tool sees it.',
  },
  'loop-schema-open': {
    title: 'A loop tool’s schema allows additional properties',
    reason:
      'With `additionalProperties: false`, any argument that the schema does not list is rejected before the tool that validates, runs or traces the program sees it. Suppose that a Client sends `test_run` to a Server without that feature. It should get an `invalid_request` that explains the problem, but a closed schema gives it a bare protocol error.',
    scene:
      'The loop tools are those that validate, run and trace programs, and `run_flow` is the one that runs them. A call that adds an unlisted argument, such as `"note": "evening"`, passes the first schema and fails the second.',
  },
  'loop-schema-types-only': {
    title: 'A loop tool’s schema limits a reserved argument only by its type',
    reason:
      'Reserved arguments are the standard ones, such as `mode`, on the tools that validate, run and trace programs. If a Model sends `mode: "later"`, the Server’s own check answers `invalid_request`, with a message that it can learn from. An `enum` stops the call before that check, and the same slip comes back as a protocol error.',
  },
  'runnable-not-required': {
    title: 'An execute tool’s schema requires neither the program nor the reference',
    reason:
      'An execute call carries either the program itself or `program_ref`, the name of a program that the Server has saved, and never both. Requiring `program_ref` would therefore shut out every newly written program, just as requiring the program shuts out every saved one. Callers of the excluded kind could form no acceptable request.',
    scene:
      'The tool `run_flow` takes either a program in `flow`, or the name of a saved one in `program_ref`. The correct call `{"program_ref": "auto_dim_the_lobby", "mode": "immediate", "input": {"percent": 40}}` passes the first schema, and fails the second because it has no `flow`.',
  },
  'program-ref-declared': {
    title: 'With promoted programs, an execute tool lists program_ref',
    reason:
      'A promoted program is one that the Server has saved under a name, so that it can be run again by sending that name as `program_ref`. A Model might find a saved closing-time routine in the catalog. If the schema does not list the argument, the Model sees no way to run it, and may write it afresh.',
    scene:
      'The program `auto_dim_the_lobby` was promoted earlier. The second call runs it by that name, and both Servers accept the call, so both support promoted programs.',
  },
  'program-schema-permissive': {
    title: 'The schema of a program argument should be broad',
    reason:
      'A schema can only turn a bad program away, whereas the validator can say what is wrong, where, and how to mend it. If the schema lists the allowed kinds of step, a program with one misspelt step never reaches the validator. The Model then gets a protocol error in place of the advice that it needs.',
    scene:
      'Harborview’s own schema lists every JSON type, which admits any value just as `{}` does. The other schema turns away a flow without `steps` before the validator can say how to mend it.',
  },
  'program-declaration': {
    title: 'A tool that takes a program declares its argument and its Language',
    reason:
      'One Server calls its program argument `flow` and another calls it `query`, so each tool has to say which it uses. This holds even for a Server’s own extra tools, such as one that saves a flow for reuse. Without the declaration, a Client cannot tell where to put a program, or recognise one that needs checking.',
  },
  'multi-language-declaration': {
    title: 'A shared tool declares a different argument for each Language',
    reason:
      'A program declaration is the note in a tool’s `_meta` that says which argument takes a program, and in which Language. On a shared tool it might pair `flow` with `buildingflow/1` and `query` with `logquery/1`. If a pair is missing, Clients cannot send that Language; if two share an argument, the Server cannot tell which was meant.',
  },
};
