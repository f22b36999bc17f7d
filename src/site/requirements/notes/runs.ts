import type { Notes } from './note.ts';

export const RUNS_NOTES: Notes = {
  'outcome-fields': {
    title: 'An outcome has the fields ok, status and error',
    reason:
      'An outcome says how a Run (one request to execute a program), or one step of it, ended. A failed Run is an ordinary MCP result with `isError: false`, so the outcome is the only place where the failure shows. `ok` may look redundant beside `status`, but a Server can add statuses of its own, and `ok` is how a Client reads one that it has never met. `error` is not the object of JSON-RPC either. It is a plain sentence for a reader, and on success it is present and `null`.',
    cases: [
      [
        'A Run ends with `{"ok": false, "status": "timeout", "error": "No answer in 5 s."}`.',
        'The rule is kept. `timeout` is engine-defined, which means that this Server documents it. A Client that does not know it sees the failure in `ok`, and must assume that there were effects.',
      ],
      [
        'A Server writes `"error": {"code": 504, "message": "No answer."}`.',
        'The rule is broken. What a program acts on goes in `status`, and `error` is a string.',
      ],
      [
        'A Run succeeds, and the Server puts a warning, or `""`, in `error`.',
        'The rule is broken. With `"ok": true`, the only value allowed is `null`.',
      ],
      [
        'A step in the trace has `"outcome": {"ok": true}`, or `"outcome": "success"`.',
        'The rule is broken. The outcome of a step needs all three fields too, and they describe that step alone.',
      ],
    ],
    scene:
      'The Run succeeds on both sides. Many serialisers drop null members by default, but a Client that tests `outcome.error === null` takes the broken side for a failure.',
  },
  'reserved-statuses-exact': {
    title: 'The reserved statuses are used for exactly their defined conditions',
    reason:
      'The status says how a Run, one request to execute a program, ended. These four names mean the same on every Server, and all but `success` promise that nothing ran. If a Server reports `validation_error` after a message has gone out, the Client may repair the program and send the message twice. If it renames a refusal, a Client that could have recovered safely has to assume that something happened.',
    cases: [
      [
        'The program is valid, but its input is `{"percent": "half"}` where a number is needed.',
        'The status must be `validation_error`, and not a name such as `bad_input`. The same goes for a bad `context`, the settings that accompany a program.',
      ],
      [
        'The first step turns on a light, and the second fails on a value that is out of range.',
        'The status must not be `validation_error`, since execution had begun. It is `partial`, or a status that the Server documents.',
      ],
      [
        'A stored (promoted) program is run by name, and a device that it uses has a new input schema.',
        'The status must be `promotion_drift`. The baseline is what the Server recorded about those devices when it stored the program.',
      ],
      [
        'A Run succeeds, and the Server reports `"status": "ok"` or `"completed"`.',
        'The rule is broken. The name is `success`.',
      ],
    ],
    scene:
      'The catalog is the Server’s list of what programs can name, and its token, `catalog_version`, changes whenever it does. The Client sends an `expected_catalog_version` that is not the current token, as it would if the catalog had changed since its program was checked.',
  },
  'none-returns-outcome': {
    title: 'A Run without a trace still returns its id and its outcome',
    reason:
      'The level `none` does not mean “fire and forget”, and it does not switch recording off. It only keeps the trace, the step-by-step record of a Run (one execution of a program), out of this response. A Client can use that to save its model’s context: it runs at `none` with `"store": true`, reads `outcome`, and fetches the whole trace by `run_id` only if something went wrong. A Server that makes the id in its tracing code, and skips that code at `none`, leaves the Client with a failure that it cannot look into.',
    cases: [
      [
        'A program sent with `"trace_level": "none"` fails halfway.',
        'The response has just `run_id` and an `outcome` with `"ok": false`. The Server does not add a trace to be helpful.',
      ],
      [
        'The request also says `"store": false`, or the Server keeps no Runs, so nothing can be fetched later.',
        'The `run_id` is owed all the same.',
      ],
      [
        'A query succeeds at `none`, or is refused as invalid.',
        'The level takes away only `trace`. The query’s `output`, or the `diagnostics` of the refusal, come back as usual.',
      ],
    ],
    scene:
      'Neither side has a `trace`, which is right. This Server keeps its Runs, so on the kept side the Client can still fetch the trace. On the broken side it has no id to ask with.',
  },
  'execute-response-fields': {
    title: 'Every Run, even a refused one, gets an id and an outcome',
    reason:
      'A Run is any well-formed execute request that the Server takes on, even one refused before its first step. One shape of answer lets a Client handle them all alike. If a program is refused for a misspelt device and the diagnostics (the findings of validation) are left out, the Model knows that it failed but not what to repair.',
    cases: [
      [
        'A Run is refused with `validation_error`, and the only explanation is the text in `outcome.error`.',
        'The rule is broken. The response must also have `diagnostics`, each with a severity, a code, a path and a message.',
      ],
      [
        'A Run is refused with `catalog_drift`, because the available devices have changed since the program was checked.',
        'It needs `run_id` and `outcome`, but no `diagnostics`.',
      ],
      [
        'A request holds no program at all, nor the name of a stored one.',
        'It is not well formed, so it never becomes a Run. It gets a request error, `{"error": {"kind": "invalid_request", …}}`, and is owed no `run_id`.',
      ],
      [
        'A program is deployed, that is, installed to run on later events.',
        'Any `output` is the result of installing it, such as `{"ref": "auto_001"}`, and not what the program will later produce.',
      ],
    ],
    scene: 'The program misspells `light.lobby` as `light.loby`, so the Run is refused before its first step.',
  },
  'execute-trace-presence': {
    title: 'A response has a trace only if the Run started and its level is not none',
    reason:
      'The line falls between refused and started, and not between failure and success. A Run is one request to execute a program, and it is refused if it is stopped before execution begins, with `validation_error`, `catalog_drift` or `promotion_drift`. The trace, the step-by-step record, is thus evidence that execution began. It is tempting to attach it only on success, but a Run that stops after locking two doors out of three is where the Client needs it most. It is as tempting to send an empty one with a refusal, which then reads like a Run that started and recorded nothing.',
    cases: [
      [
        'A Run at the level `summary` starts, and its very first step fails.',
        'The response must have a `trace`. What counts is that execution began.',
      ],
      [
        'A Run at the level `none` fails halfway.',
        'The response must have no `trace`, useful as one would be. A missing trace therefore does not prove that nothing ran: the status says that.',
      ],
      [
        'The request has no `trace_level`.',
        'That does not mean `none`. A started Run has a trace, at the highest level that the Server offers for that language.',
      ],
      [
        'The request says `"store": false`, or the Server keeps no Runs.',
        'The trace is still in the response. Storing concerns only what can be fetched afterwards.',
      ],
    ],
    scene:
      'The program misspells `light.lobby`, so the Run is refused. It has a `run_id`, as every Run does, but it must have no `trace`, not even an empty one.',
  },
  'output-only-on-success': {
    title: 'Only a successful Run has an output',
    reason:
      'A Client takes `output` to be the program’s finished result. If a program totalling twelve months of readings fails after seven, the total so far looks just like a real answer. Returned as `output`, it could be passed on to the user as the figure for the whole year.',
    cases: [
      [
        'A Run fails at its second step, and the trace shows what the first step returned.',
        'The rule is kept. It concerns the `output` at the top of the response, and not the `output` of a step in the trace.',
      ],
      [
        'A Run is refused as invalid, and the response has `"output": null`.',
        'The rule is broken. The member must be left out.',
      ],
      [
        'A Run succeeds in a language whose programs only switch devices, and yield no result.',
        'The response has no `output`, and that is no sign of failure.',
      ],
      [
        'A query succeeds with `"output": 6`.',
        'The closed-sets guide, the Server’s reference page of codes and conventions, says what the 6 is, such as the value of the last statement.',
      ],
    ],
    scene:
      'The program turns a light on, and then fails when it tries to dim it to 140 percent. On the broken side, the result of the first step is passed off as the result of the program.',
  },
  'store-true-unsupported': {
    title: 'A Server that keeps no Runs refuses a request to store one',
    reason:
      '`store: true` is a condition for running, and not a preference. It asks the Server to keep the record of a Run (one execution of a program) for fetching later, and the retention `none` declares that the Server keeps no records. A response has no member that says whether the Run was stored, so a Client takes any Run as a yes. It may even have asked for no trace in the response, meaning to fetch one later. If the Server ignores `store`, the program has its effects and the only account of them is lost.',
    cases: [
      [
        'The Server runs the program, and adds a warning that nothing was stored.',
        'The rule is broken. A request error means that nothing ran: the tool result has `isError: true` and `{"error": {"kind": "unsupported", …}}`, and no `run_id`. The Client can then send the request again without `store`.',
      ],
      [
        'The request says `"store": false`.',
        'The program runs. It is the value `true` that is unsupported, and not the member.',
      ],
      [
        'The request asks for a more detailed trace than the Server offers.',
        'That is different. The Server runs the program and gives less, because the trace states its own level, and the Client can see what it got.',
      ],
      [
        'The request has `"store": true`, and its program is invalid too.',
        'The answer is still `unsupported`. The request is checked before the program is.',
      ],
    ],
    scene:
      'This Language declares the retention `none`. Nothing on the broken side tells the Client that its `run_id` can never be fetched.',
  },
  'runnable-selection-rejected': {
    title: 'A Server rejects a request with both a program and a reference, or neither',
    reason:
      'Neither member takes precedence, because the two are approved from different evidence. For `program`, the program itself, the user’s application reads the preview that validation gave. For `program_ref`, the name of a stored program, it reads that program’s catalog entry. Suppose a request holds a program that dims the lights and a leftover reference to one that unlocks the doors. If the application judges one and the Server picks the other, the doors open with nobody’s approval.',
    cases: [
      [
        'A request has both, and the reference names the very same program.',
        'It is still a request error. Sending both is not a way to save a program under a name, or to offer a fallback.',
      ],
      [
        'A Client has just had a program validated, and sends an execute request with neither.',
        'The Server must answer with a request error, of kind `invalid_request`. Validation does not select a program, and the Client has to send it again.',
      ],
      [
        'The Server answers with a `run_id` and the status `validation_error`.',
        'The rule is broken, since that sends a model off to repair a program that may be correct. A request error is a tool result with `isError: true` and `{"error": {"kind": …, "message": …}}`, and no `run_id`.',
      ],
    ],
    scene:
      'A Server chooses its own name for the `program` argument, and here it is `flow`. The request has both `flow` and `program_ref`.',
  },
  'accept-inline-programs': {
    title: 'A Server that executes programs accepts them inline',
    reason:
      'This rules out a common design, in which a program is first saved or prepared and then run by a handle. Pilotage has no standard operation for saving (“promoting”) a program, and validation returns no handle. The one way to run a program that a general-purpose Client can count on is to put its whole text in the call to the execute tool. A Server that demanded a saved program would let such a Client learn the language, write a program and validate it, and then leave it no way to run it.',
    cases: [
      [
        'A Server runs a program only after it has been saved with the Server’s own `save_flow` tool.',
        'The rule is broken. It may offer saved programs as well, but not instead.',
      ],
      [
        'An inline program names a device that does not exist, and the answer has the status `validation_error`.',
        'The rule is kept. To accept a program is to take it in and check it, and not to run whatever is sent.',
      ],
      [
        'A Client sends a valid inline program that it never sent to be validated.',
        'The Server must accept it, and validates it itself before running it.',
      ],
      ['A Server only checks programs, and does not declare `execute`.', 'The rule does not apply.'],
    ],
    scene:
      'This Server declares `execute`, and its tool for that is `run_flow`. The argument `flow` holds a whole, valid program, and nothing else is wrong with the request, so the Server must run it.',
  },
  'accept-program-ref': {
    title: 'A Server accepts references exactly when it has promoted programs',
    reason:
      'A promoted program is one that the Server has stored, and `program_ref` is the name by which a Client runs it. The catalog, the Server’s list of what is available, is how a Client learns which of them exist, what input they take and how risky they are. Listing one that cannot be run sends the Client down a dead end. Running one that is not listed leaves nobody an entry from which to judge what they are approving.',
    cases: [
      [
        'A Server has no stored programs at all, and a request says `"program_ref": "evening"`.',
        'The Server must answer with a request error. It is not obliged to offer stored programs.',
      ],
      [
        'A Server runs stored programs by reference, but keeps them all out of its catalog.',
        'The rule is broken. This is the “only if” half.',
      ],
      [
        'The catalog has promoted programs, but none by the name in the request.',
        'The answer is the request error `not_found`, and the rule is kept.',
      ],
      [
        'A listed program is refused with `promotion_drift`, because a device that it uses has gone.',
        'The rule is kept. The reference was accepted, and the program then failed a check.',
      ],
    ],
    scene:
      'The Client first reads the catalog entry of `auto_dim_the_lobby`, a program that was promoted earlier. It then asks to run the program by that name.',
  },
  'drift-token-honored': {
    title: 'A Server never ignores the expected catalog version',
    reason:
      'The catalog lists the live things that programs can name, such as devices, and its token, `catalog_version`, is a string that changes when it does. A Client gets the token when it has a program checked, and sends it back as `expected_catalog_version` when it runs the program. Suppose a user approves a program, and an action that it calls then becomes destructive. A Server that ignores the old token runs something that the user never agreed to, while the Client believes that it was protected.',
    cases: [
      [
        'The token is out of date, but the change was to a device that the program never uses.',
        'The Server must still refuse, with the status `catalog_drift`. It compares tokens, and does not judge whether the change matters.',
      ],
      [
        'The request names a stored program by `program_ref`, or is only a test run.',
        'The token must be compared all the same.',
      ],
      [
        'The request has no `expected_catalog_version`.',
        'There is nothing to compare, and the request goes on without this protection.',
      ],
      [
        'Two users are allowed to see different devices, and so have different tokens.',
        'Each request is compared with the current token of the user who sent it, the caller.',
      ],
    ],
    scene:
      'The answer of `validate_flow` shows the current token. The Client then sends `from-yesterday`, which stands for a token that it got before the catalog changed. The kept side has a `run_id` because a refused request gets one too, but none of its steps ran.',
  },
  'mode-required': {
    title: 'A Language that can both run and deploy requires a mode',
    reason:
      'There is no default mode, and there is no mode that is always safe to send. A Language, one of a Server’s program languages, declares whether its programs run at once (`immediate`), are installed for later (`deploy`), or `both`. Only with `both` is the argument required, and anywhere else it is an error, so a Client has to read the declaration first. A Server that guessed could unlock a door tonight for a flow meant for tomorrow morning. One that ignored `mode: "deploy"` would let the caller believe that it had installed something which had in fact already run.',
    cases: [
      [
        'The execution is `both`, and a program with a trigger comes without `mode`.',
        'The answer is `invalid_request`. The Server may not infer the mode from the program, however plain it seems.',
      ],
      [
        'The execution is `both`, and the request has `"test_run": true`, which tries the program without effects.',
        'It still needs `mode`. A test run is not a third mode, and `"mode": "test"` gets `invalid_request`.',
      ],
      [
        'The execution is `immediate`, and the request says `"mode": "immediate"`.',
        'The answer is `invalid_request`, although the two agree. Where there is no choice, the argument must be left out.',
      ],
    ],
    scene:
      'This Server declares `execution: "both"` for its program language, so a request has to say whether to run the program now (`"mode": "immediate"`) or install it for later (`"mode": "deploy"`). The request below says neither, so it must get a request error, which turns it away before anything runs.',
  },
};
