import type { Notes } from './note.ts';

const STALE_TOKEN =
  'A `catalog_version` is a token for one state of the catalog. The Client sends an `expected_catalog_version` that is not the current token, as it would if the catalog had changed since it validated.';

export const RUNS_NOTES: Notes = {
  'outcome-fields': {
    title: 'An outcome has the fields ok, status and error',
    reason:
      'An outcome says how a Run (one request to execute a program), or one step of it, ended. When a door fails to lock, code tests `ok`, chooses its next move from `status`, and has `error` to explain the failure. If fields come and go, a Client must guess whether an absent `error` means success or a lost explanation.',
  },
  'reserved-statuses-exact': {
    title: 'The reserved statuses are used for exactly their defined conditions',
    reason:
      'These four names mean the same on every Server, and the three refusals promise that nothing ran. If a Server reports `validation_error` after a Run has already sent a message, the Client may repair the program and send the message twice. If it renames a refusal, a Client that could have recovered safely has to assume that something happened.',
    scene: STALE_TOKEN,
  },
  'none-returns-outcome': {
    title: 'A Run without a trace still returns its id and its outcome',
    reason:
      'The level `none` only spares the Client the step-by-step record. A Client that locks a door this way still needs `outcome` to learn whether it worked, and `run_id` to fetch the record later if the Run was stored. Without them, asking for a shorter answer would leave it unable to tell success from failure.',
  },
  'execute-response-fields': {
    title: 'Every Run, even a refused one, gets an id and an outcome',
    reason:
      'A Run is any well-formed execute request that the Server takes on, even one refused before its first step. One shape of answer lets a Client handle them all alike. If a program is refused for a misspelt device and the diagnostics (the findings of validation) are left out, the Model knows that it failed but not what to repair.',
  },
  'execute-trace-presence': {
    title: 'A response has a trace only if the Run started and its level is not none',
    reason:
      'The trace is the step-by-step record of a Run. If a Run stops after locking two doors out of three, the Client needs the trace that it asked for to learn which remains open. A refused Run executed nothing, so attaching a trace would wrongly suggest that it had started and might have changed something.',
  },
  'output-only-on-success': {
    title: 'Only a successful Run has an output',
    reason:
      'A Client takes `output` to be the program’s finished result. If a program totalling twelve months of readings fails after seven, the total so far looks just like a real answer. Returned as `output`, it could be passed on to the user as the figure for the whole year.',
  },
  'store-true-unsupported': {
    title: 'A Server that keeps no Runs refuses a request to store one',
    reason:
      'A request error turns the request away before anything runs, so the Client can still decide whether to go ahead without a stored record. Suppose it asks for no trace now, intending to fetch one later. If the Server quietly ignores `store`, the Client discovers that there is no record only when it needs one, after the program has had its effects.',
    scene: 'This Language declares the retention `none`: the Server keeps no Run after it has answered.',
  },
  'runnable-selection-rejected': {
    title: 'A Server rejects a request with both a program and a reference, or neither',
    reason:
      '`program` carries a program itself, and `program_ref` names one stored on the Server. Suppose a request holds a program that dims the lights and a leftover reference to one that unlocks the doors. A Server that picks either may run something the Host never meant to approve, whereas an error exposes the Client’s mistake before anything happens.',
  },
  'accept-inline-programs': {
    title: 'A Server that executes programs accepts them inline',
    reason:
      'An inline program is one sent in full in the request, as opposed to a promoted one, which the Server stores under a name. Pilotage has no standard operation for promoting a program. If a Server ran only stored programs, a general-purpose Client could write and validate a program there and then have no standard way to run it.',
    scene:
      'This Server declares `execute`, and its tool for that is `run_flow`. The argument `flow` holds a whole, valid program, and nothing else is wrong with the request, so the Server must run it.',
  },
  'accept-program-ref': {
    title: 'A Server accepts references exactly when it has promoted programs',
    reason:
      'The catalog is how a Client learns which stored programs it can run, what input they take and how risky they are. Listing one that cannot be run sends the Model down a dead end. Accepting references when the catalog exposes no such programs is a problem too, because the Host has no entry from which to judge what it is approving.',
    scene:
      'The catalog lists `auto_dim_the_lobby`, a program that was promoted earlier: the Server keeps its body, and a Client runs it by that ref. The promotion was made in this same Session, and is not shown.',
  },
  'drift-token-honored': {
    title: 'A Server never ignores the expected catalog version',
    reason:
      'The catalog lists the live things that programs can name, and its token changes when it does. Suppose a user approves a program, and an action that it calls then becomes destructive. A Server that ignores the old token runs something that the user never agreed to, while the Client believes that it was protected.',
    scene: STALE_TOKEN,
  },
  'mode-required': {
    title: 'A Language that can both run and deploy requires a mode',
    reason:
      'Running a program now and installing it for later are too different to guess between: a flow meant for tomorrow morning could unlock a door tonight. Likewise, if a Language that only runs programs at once ignored `mode: "deploy"`, the caller would believe that it had installed something which had in fact already run.',
    scene:
      'This Language declares `execution: "both"`, so a request has to say whether to run the program now (`"mode": "immediate"`) or install it for later (`"mode": "deploy"`). The request below says neither, and its program turns on the lobby light. `"mode": "later"` would earn the same `invalid_request`, as would any `mode` sent to a Language that only runs programs at once.',
  },
};
