import type { Notes } from './note.ts';

export const RUNS_NOTES: Notes = {
  'outcome-fields': {
    title: 'An outcome has the fields ok, status and error',
    reason:
      'An outcome says how a Run (one request to execute a program), or one step of it, ended. When a door fails to lock, code tests `ok`, chooses its next move from `status`, and has `error` to explain the failure. If fields come and go, a Client must guess whether an absent `error` means success or a lost explanation.',
    cases: [
      [
        'A Run fails, with `{"ok": false, "status": "partial", "error": null}`.',
        'The rule is broken. A failure needs words, such as `"error": "The dock door did not lock."`.',
      ],
      [
        'A Run succeeds, and the Server puts a warning, or `""`, in `error`.',
        'The rule is broken. With `"ok": true`, the only value allowed is `null`.',
      ],
      [
        'A step in the trace has `"outcome": {"ok": true}`.',
        'The rule is broken. The outcome of a step needs all three fields too.',
      ],
      [
        'A Run ends with `{"ok": false, "status": "timeout", "error": "No answer in 5 s."}`.',
        'The rule is kept. `timeout` is engine-defined, a status that this Server documents beside the reserved ones, such as `success`, that all Servers share.',
      ],
    ],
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
      'The level `none` only spares the Client the trace, the step-by-step record of a Run (one execution of a program). A Client that locks a door this way still needs `outcome` to learn whether it worked, and `run_id` to fetch the record later if the Run was stored. Without them, asking for a shorter answer would leave it unable to tell success from failure.',
    cases: [
      [
        'A program sent with `"trace_level": "none"` fails halfway.',
        'The response has `run_id` and an `outcome` with `"ok": false`, and still no trace. The outcome is the only sign of the failure.',
      ],
      [
        'The request also says `"store": false`, so nothing can be fetched later.',
        'The `run_id` is owed all the same.',
      ],
      [
        'A response has `"ok": true` in its outcome, and no `trace`.',
        'The Run succeeded. A missing trace is never in itself a sign of failure.',
      ],
    ],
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
      'The trace is the step-by-step record of a Run, one request to execute a program, and `trace_level` says how much of it the Client wants. If a Run stops after locking two doors out of three, the Client needs the trace to learn which remains open. A refused Run is one stopped before execution began, so attaching a trace would wrongly suggest that it might have changed something.',
    cases: [
      [
        'A Run at the level `full` is refused with `validation_error`, because it names an unknown device.',
        'The response must have no `trace`, not even one with `"steps": []`.',
      ],
      [
        'A Run at the level `summary` starts, and its very first step fails.',
        'The response must have a `trace`. What counts is that execution began, and not that it succeeded.',
      ],
      ['A Run at the level `none` fails halfway.', 'The response must have no `trace`, useful as one would be.'],
      [
        'The request has no `trace_level`.',
        'A started Run must have a trace, at the highest level that the Server offers for that language.',
      ],
    ],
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
      '`store: true` asks the Server to keep the record of a Run (one execution of a program) for fetching later, and retention is how long the Server says that it keeps such records. A request error turns the request away before anything runs, so the Client can still decide whether to go ahead without one. If the Server quietly ignores `store`, the Client discovers that there is no record only when it needs one, after the program has had its effects.',
    cases: [
      [
        'The retention is `none`, and the Server runs the program and adds a warning that nothing was stored.',
        'The rule is broken. The answer must be `{"error": {"kind": "unsupported", …}}`, and nothing may run.',
      ],
      [
        'The retention is `none`, and the request says `"store": false`, or has no `store`.',
        'The program runs as usual, and its trace can still come back in the response.',
      ],
      [
        'The retention is `session` or a duration, and the request says `"store": true`.',
        'This rule does not apply. The Server must keep the record, so that it can be fetched by its `run_id`.',
      ],
    ],
    scene: 'This Language declares the retention `none`: the Server keeps no Run after it has answered.',
  },
  'runnable-selection-rejected': {
    title: 'A Server rejects a request with both a program and a reference, or neither',
    reason:
      '`program` carries a program itself, and `program_ref` names one stored on the Server. Suppose a request holds a program that dims the lights and a leftover reference to one that unlocks the doors. A Server that picks either may run something the Host never meant to approve, whereas an error exposes the Client’s mistake before anything happens.',
    cases: [
      [
        'A request has only `{"input": {"percent": 40}}`.',
        'The Server must answer with a request error, of kind `invalid_request`. It may not fall back on the program that it last saw.',
      ],
      ['A request has both, and the reference names the very same program.', 'It is still a request error.'],
      [
        'The Server answers such a request with a `run_id` and the status `validation_error`.',
        'The rule is broken. A request error is a tool result that holds `{"error": {"kind": …, "message": …}}`, with no `run_id` or outcome.',
      ],
    ],
    scene:
      'A Server chooses its own name for the `program` argument, and here it is `flow`. The request has both `flow` and `program_ref`.',
  },
  'accept-inline-programs': {
    title: 'A Server that executes programs accepts them inline',
    reason:
      'A Server that declares `execute` offers a tool that runs programs. An inline program is one sent in full in the call to that tool, as opposed to a promoted one, which the Server has stored and a Client runs by name. Pilotage has no standard operation for promoting a program. If a Server ran only stored programs, a general-purpose Client could write and validate a program there and then have no standard way to run it.',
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
      'The answer of `validate_flow` shows the current token. The Client then sends `from-yesterday`, which stands for a token that it got before the catalog changed.',
  },
  'mode-required': {
    title: 'A Language that can both run and deploy requires a mode',
    reason:
      'Running a program now and installing it for later are too different to guess between: a flow meant for tomorrow morning could unlock a door tonight. Likewise, if a Language that only runs programs at once ignored `mode: "deploy"`, the caller would believe that it had installed something which had in fact already run.',
    cases: [
      [
        'The execution is `both`, and the request says `"mode": "deploy"`.',
        'The Server must accept the mode, and installs the program instead of running it now.',
      ],
      [
        'The execution is `both`, and the request says `"mode": "later"` or `"mode": "both"`.',
        'The answer is `invalid_request`. Only `immediate` and `deploy` are values of `mode`.',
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
