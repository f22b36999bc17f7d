import { BODY, type Notes } from './note.ts';

export const VALIDATION_NOTES: Notes = {
  'context-schema-presence': {
    title: 'A Language has a context schema exactly when it needs a context',
    reason:
      'Some programs use variables or types defined elsewhere, which the Client sends beside the program as `context`. A Language entry, the part of the Server’s manifest that describes one program language, signals that need by having a `context_schema`. Without it, a Model can see a correct formula rejected and not know what to send. Publishing it needlessly makes the Model invent definitions that the Language has no use for.',
    cases: [
      [
        'The formula `price * qty` can be checked only if the Client says what types `price` and `qty` have.',
        'The entry must have a `context_schema` that describes how to send those types.',
      ],
      [
        'A query names tables, which the Server looks up in its own database.',
        'The entry must have none, because the Client has nothing to supply.',
      ],
      [
        'A Server would like to accept an optional context, though its programs can be checked without one.',
        'It must not declare the schema. There is no optional context: a declared one is required in every validation.',
      ],
    ],
    scene:
      'This Language needs no context: the program is sent without one, and is valid on both sides. Its entry in the manifest must therefore have no `context_schema`.',
  },
  'diagnostic-fields': {
    title: 'A diagnostic has a severity, a code, a path and a message',
    reason:
      'A diagnostic is one problem found when a program is checked; in the table, M means mandatory and O optional. An `error` with the code `unknown_device` at `/steps/0/device` tells the Model that it has to act, what is wrong and which value to change. Given only the words “invalid program”, it has to guess, and may rewrite parts that were correct. The code comes from the Language’s published list, and the dialect is its way of writing paths: JSON Pointers or text ranges.',
    cases: [
      [
        'A Language of plain text declares `text-range`, and the fault is in the first five characters.',
        'The `path` is `{"start": {"line": 1, "column": 1}, "end": {"line": 1, "column": 6}}`, and `range` is not used.',
      ],
      [
        'In a JSON program, the fault is one word inside the string at `/steps/0/when`.',
        'The `path` points at that string, and `range` may locate the word within it.',
      ],
      ['A finding concerns a JSON program as a whole.', 'It still needs a `path`, which is `""`.'],
      [
        'A diagnostic has `"severity": "info"` and no `hint`.',
        'The severity breaks the rule, since only `error` and `warning` exist. Leaving out `hint` is allowed.',
      ],
    ],
    scene:
      'The manifest, the Server’s description of itself, declares the dialect in `locator`. Here that is `json-pointer`, so the misspelt device is at `/steps/0/device`.',
  },
  'input-finding-code': {
    title: 'A finding on the input has the code input_binding',
    reason:
      '`input` is the data that a program is run with, sent beside it, and a diagnostic is the Server’s report of one problem, or finding. If the input is `{"level": "high"}` where a number is needed, `input_binding` with the path `/level` directs the Model to that value. Under another code, the Model would look for `/level` in the program itself, and might alter something that was right.',
    cases: [
      [
        'The input is `{"rooms": ["lobby", 7]}`, and every room must be a string.',
        'The code is `input_binding` and the path is `/rooms/1`. The Language’s own `type_error` would be wrong here.',
      ],
      [
        'The program is plain text, and its faults are located by line and column.',
        'A finding on the input still has a JSON Pointer, because the input is JSON.',
      ],
      [
        'The input is right, but the program misspells its own reference to it as `$.input.percnt`.',
        'The rule does not apply. That fault is in the program, so its code and its path are about the program.',
      ],
    ],
    scene:
      'The `input` inside `flow` only declares that the program takes a number called `percent`. The rule is about the request’s own `input`, at the bottom, which gives `"half"`.',
  },
  'context-finding-code': {
    title: 'A finding on the context has the code context_binding',
    reason:
      '`context` holds definitions that a Client sends beside a program, and a diagnostic is the Server’s report of one problem, or finding. This code tells the Client that the path leads into those definitions, and the empty path means the context as a whole. Reported any other way, the fault sends the Model searching a program that may be correct.',
    cases: [
      [
        'The context is `{"day": 7}`, and `day` must be a string.',
        'The code is `context_binding` and the path is `/day`, not `/context/day`.',
      ],
      [
        'The context `{"day": "2026-07-24"}` is sent to a Language that takes none.',
        'It is unexpected as a whole, so the path is `""` and not `/day`.',
      ],
      [
        'The program is plain text, and its faults are located by line and column.',
        'A finding on the context still has a JSON Pointer, because the context is JSON.',
      ],
    ],
    scene: 'Every query of this Language needs a `context` that names the day to look at, and this request has none.',
  },
  'validity-rule': {
    title: 'A program is valid exactly when no diagnostic is an error',
    reason:
      '`valid` is not a second opinion: it follows from the diagnostics, the problems that validation reports, each with the severity `error` or `warning`. So a Server has only one way to reject a program, which is to give an error that says why, and it cannot report an error and let the program pass. A Client can then branch on `valid` alone. Given `false` with nothing but warnings, a Model has no error to repair, and may rewrite a usable program again and again.',
    cases: [
      [
        'A Server has a strict setting, under which it rejects programs with unused variables.',
        'It must then report that finding as an `error`. Leaving it a `warning` and answering `false` breaks the rule, however many warnings there are.',
      ],
      [
        'The validator crashes, and the Server plays safe with `{"valid": false, "diagnostics": []}`.',
        'The rule is broken. There is no verdict, so the answer is a tool result with `isError: true` and the kind `internal`.',
      ],
      [
        'The program is faultless, but the `context` sent with it draws an `error`.',
        '`valid` must be `false`. Every error counts, whichever part of the request it concerns.',
      ],
    ],
    scene: 'The program misspells `light.lobby`, which is an error, so `valid` must be `false`.',
  },
  'context-schema-declared': {
    title: 'A Language that needs a context declares its schema',
    reason:
      'A context is a set of definitions that a Client sends beside a program, such as the types of its variables, and `context_schema` is a JSON Schema for it. The manifest, the Server’s description of itself, is where a Client learns that one is needed. Without the declaration, a Client sends a correct program, sees it fail, and has no schema from which to build the missing part.',
    cases: [
      [
        'The Server explains the context in a guide or a tool’s description, but not in the manifest.',
        'The rule is broken. A Client has to be able to build the request from the manifest alone.',
      ],
      [
        'The validator takes the types of variables in an extra argument of its own, `variables`.',
        'That is not allowed. They must travel in `context`, and `context_schema` must give their shape.',
      ],
      [
        'A Server has two Languages, and only `formula/1` needs outside definitions.',
        'Only the entry for `formula/1` has a `context_schema`.',
      ],
    ],
    scene:
      'Every query of this Language needs a `context` that names the day to look at, and both sides reject a query without one. Only the first manifest tells the Client so beforehand, and what to send.',
  },
  'context-required': {
    title: 'A missing or wrong context gets a diagnostic',
    reason:
      'A context holds outside values that a Client sends beside a program, and a Language that needs one publishes a JSON Schema for it, `context_schema`. A diagnostic is the Server’s report of one problem, and the code `context_binding` places that problem in the context. It tells the Model to fix the context and leave the program alone. A Server that guesses instead could approve a query for the wrong day.',
    cases: [
      [
        'The schema asks for an object, and the Client sends `"context": "today"`.',
        'The Server must report `context_binding`. It does so in an ordinary result with `"valid": false`, and not as a JSON-RPC error or with `isError: true`.',
      ],
      [
        'The context is `{"day": 7}`, and the schema wants a date.',
        'The Server must report `context_binding`, with the path `/day`.',
      ],
      [
        'The context is missing, but this particular program would not have used it.',
        'The Server must report it all the same. The duty comes from the Language’s schema, and not from the program.',
      ],
    ],
    scene:
      'The manifest, the Server’s description of itself, has a `context_schema` that requires the `day` to look at. The Client then validates a query with no context.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/context_schema`]],
  },
  'context-undeclared-rejected': {
    title: 'A context that the Language does not take gets a diagnostic',
    reason:
      'A context holds definitions that a Client sends beside a program, and a Language that takes one publishes a `context_schema` for it. A diagnostic is the Server’s report of one problem, and the code `context_binding` places that problem in the context. Suppose a Client supplies variable types to a Language that has no use for them. If the Server drops them silently and answers that the program is valid, the Client believes that it was checked against those types when it never was.',
    cases: [
      [
        'A Client always sends `"context": {}`, to be on the safe side.',
        'The Server must report `context_binding`, with the path `""`. An empty context is still a context, so the Client has to leave the member out.',
      ],
      [
        'The Server rejects the unwanted context with a JSON-RPC error, or with `isError: true`.',
        'The rule is broken. The rejection must be a diagnostic in an ordinary result.',
      ],
      [
        'The context comes with a request to execute the program, and not just to check it.',
        'The same diagnostic is due. The status is `validation_error`, and nothing runs.',
      ],
    ],
    scene: 'This Language takes no context: its entry in the manifest has no `context_schema`.',
  },
  'references-without-plan': {
    title: 'Without a plan, a Server should list the entries that a program uses',
    reason:
      'A Host, the application around the Model, judges a program’s risk before letting it run, normally from the plan, the Server’s preview of its steps. A Server without plans may still have a catalog, which lists the things that programs can name and the risk of each. `references` can then show that a program uses only a temperature sensor, whose risk the Host looks up. With neither a plan nor references, every execution needs approval, however harmless it is.',
    cases: [
      [
        'A program reads `sensor.occupancy`, and unlocks `lock.dock_door` only if the building is empty.',
        '`references` should list both, whichever way the condition would go today.',
      ],
      ['The program is invalid.', 'No `references` are asked for.'],
      [
        'The Server declares `plan`.',
        'The advice does not apply, because the plan already names what each step calls.',
      ],
    ],
    scene:
      'This Server has a catalog of tables, and offers no plans. The Client validates `count doors` and then runs it. The run is shown only as proof that the query uses the entry `doors`, which `references` should have named.',
  },
  'promoted-input-checked': {
    title: 'The input of a promoted program is checked against its schema',
    reason:
      'A promoted program is one that the Server has stored, so that a Client can run it by its id, the `program_ref`, with an `input` of values. The Client does not validate it first, and learns what to send from the `input_schema` in its entry in the catalog, the Server’s list of usable names. If that asks for a number and the Client sends `"half"`, an unchecked program could fail midway or use a value that nobody chose. A refusal lets the Model correct it before anything changes.',
    cases: [
      [
        'The schema requires `percent`, and the request has `"input": {}`.',
        'The Server must refuse before any step runs. The status is `validation_error`, with a diagnostic whose code is `input_binding`.',
      ],
      [
        'The schema asks only for a number, and the input has 140, which the lamp cannot do.',
        'The input passes this check. The program starts, and fails at that step.',
      ],
      [
        'The request carries the program itself, and no `program_ref`.',
        'This rule does not apply, since there is no entry. The Language’s guide says how such a program takes input.',
      ],
    ],
    scene:
      'The Client looks up the promoted program `auto_dim_the_lobby`, whose `percent` must be a number. It then runs the program with `"half"`.',
  },
  'execute-context-checked': {
    title: 'The context of an execute request is checked against its schema',
    reason:
      'A context is extra data sent beside a program, such as the day that a query concerns, and a Language that takes one publishes a JSON Schema for it, `context_schema`. A Client can ask to execute a program without validating it first, so the Server has to check the context again here. If it quietly drops or replaces a context, the Model believes that its data shaped the result. It may then report an answer for the wrong day.',
    cases: [
      [
        'The Client validated with a good context, and leaves it out when it executes.',
        'The Server must refuse. Each request has to carry its own context.',
      ],
      [
        'The Language has no `context_schema`, and the request has `"context": {}`.',
        'The Server must refuse, although the context is empty.',
      ],
      [
        'The Server refuses for either of those reasons.',
        'No step runs. The answer is an ordinary result, with the status `validation_error` and a diagnostic whose code is `context_binding`.',
      ],
    ],
    scene:
      'The manifest, the Server’s description of itself, has a `context_schema` that allows two dates. The Client sends `someday` straight to `run_query`, without validating first. Both answers have a `run_id`, because a refused request gets one too. It is the status `validation_error` that says that no step ran.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/context_schema`]],
  },
};
