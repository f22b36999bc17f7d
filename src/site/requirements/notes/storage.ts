import { BODY, type Notes } from './note.ts';

export const STORAGE_NOTES: Notes = {
  'store-true-retains': {
    title: 'A Run is kept when the request says to store it',
    reason:
      'A Run is one execution of a program, and its record holds the outcome and the trace of its steps. With `store: true`, a Client asks the Engine, the part of the Server that runs programs, to keep that record under its `run_id`. If the record is gone, the evidence is lost, and running the program again would repeat its effects without showing what happened the first time.',
    cases: [
      [
        'A Run with `store: true` fails at its second step.',
        'It had started, so its record must be kept, just like that of a success.',
      ],
      [
        'A request with `store: true` is refused because its program is invalid.',
        'The answer has a `run_id`, but the Run never started, so nothing is kept.',
      ],
      [
        'The Server declares the retention `none`, meaning that it keeps no Runs.',
        'It must answer `store: true` with the error `unsupported`. It may not run the program and quietly keep nothing.',
      ],
    ],
    scene:
      'The Client runs a program with `store: true`. It takes the `run_id` from the answer, which is not shown, and asks `trace_run` for the record of that Run.',
  },
  'store-false-discards': {
    title: 'A Run is not kept when the request says not to store it',
    reason:
      'A Run is one execution of a program, and its record can hold the values that went into and came out of each step, such as the text of a private message. `store: false` is how a Client says that this record should not outlast the response. If the Engine, the part of the Server that runs programs, keeps it anyway, that data stays on the Server while the Client believes that it has gone.',
    cases: [
      [
        'The Engine answers `not_found` to every fetch, but archives the record for debugging.',
        'The rule is broken. Hiding the record is not the same as discarding it.',
      ],
      [
        'The response to a request with `store: false` has a `run_id` and a full trace of the steps.',
        'The rule is kept. `store` decides only what remains afterwards.',
      ],
      [
        'The program inserts a row into a table.',
        'The row stays. Only the record of the Run is discarded, and not its effects.',
      ],
      [
        'The request has no `store` member.',
        'That is not the same as `false`. The Run is kept for as long as the Server’s declared `retention` says.',
      ],
    ],
    scene:
      'The Client runs a program with `store: false`. It takes the `run_id` from the answer, which is not shown, and asks `trace_run` for the record of that Run. Here `not_found` is the right answer.',
  },
  'store-independent-of-level': {
    title: 'A stored Run is recorded even when no trace is returned',
    reason:
      'A trace is the step-by-step record of a Run, one execution of a program, and the ceiling is the most detailed trace that the Server offers for that kind of program: `summary` or `full`. A Client can ask for no trace now, to keep the response small, and fetch the stored one only if the Run fails. If the Server recorded less because of that request, the step inputs needed to explain the failure could be gone for good.',
    cases: [
      [
        'A Server rejects `store: true` with `"trace_level": "none"` as contradictory.',
        'The rule is broken. The Server must run the program, answer without a `trace`, and keep the record.',
      ],
      [
        'The ceiling is `summary`, and such a Run is later fetched at `full`.',
        'A `summary` comes back, and the rule is kept. Nothing above the ceiling has to be recorded.',
      ],
      [
        'The ceiling is `full`, and such a Run is later fetched at `summary`.',
        'A `summary` comes back, but the full record must still be there for another fetch.',
      ],
    ],
    scene:
      'The Client reads the manifest to learn how detailed a trace this Language offers. It then has a Run stored while asking for no trace in the response, and fetches the trace afterwards with `trace_run`.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/trace`]],
  },
  'retention-honored': {
    title: 'A Run can be fetched for as long as the declared retention says',
    reason:
      'A Run is one execution of a program, and `trace_fetch` means that its step-by-step record can be requested later. The `retention` in the Server’s manifest says for how long, when the request does not say whether to `store` the Run. A Client that reads a retention of one day may come back that evening to investigate. If the record has gone, it cannot recover the evidence, and running the program again would repeat its effects.',
    cases: [
      [
        'The retention is `session`, and the Client reconnects in a new Session.',
        'The Run can be fetched only in the Session that started it, so the new one gets `not_found`.',
      ],
      [
        'The retention is `"P1D"`, one day, and the Server restarts an hour after a Run.',
        'The Run must still be fetchable, for at least the rest of the 24 hours.',
      ],
      [
        'A Run starts and then fails, or is made with `"trace_level": "none"`.',
        'It must be kept like any other started Run.',
      ],
      [
        'A Run is refused before its first step, for example with `validation_error`.',
        'It has a `run_id`, but fetching that id must give `not_found`.',
      ],
    ],
    scene:
      'The manifest declares the retention `session`, so a Run must stay fetchable until the Session that started it ends. The Client runs a program with no `store` member, and then asks `trace_run` for its record in the same Session. In the second case, 33 other Runs come between the two, and are not shown.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/retention`]],
  },
  'store-true-fetchable': {
    title: 'A stored Run can be fetched by its id',
    reason:
      'A Run is one execution of a program, and `store: true` asks the Server to keep its step-by-step record. The `retention` that the Server declares says for how long: until the Client’s Session with the Server ends, or for a stated time. A Client might want the details an hour later, when a result looks odd. If the Server dropped the record early, the Client has no account of what each step did.',
    cases: [
      [
        'The retention is `session`, and the Client asks for the Run after that Session has ended.',
        'The promise has run out, so `not_found` keeps the rule. `store: true` does not mean for ever.',
      ],
      [
        'The retention is `"P7D"`, seven days, and the Client asks on the sixth day, after a restart of the Server.',
        'The Server must return the Run. It may also keep it for longer than seven days.',
      ],
      [
        'A Run with `store: true` fails at its second step.',
        'It had started, so it must be fetchable. A Run that was refused before its first step is not.',
      ],
    ],
    scene:
      'This Server’s retention is `session`. The Client runs a program with `store: true`, and then asks `trace_run` for its record in the same Session. In the second case, 33 other Runs come between the two, and are not shown.',
  },
  'store-false-not-fetchable': {
    title: 'A Run that was not to be stored cannot be fetched',
    reason:
      'A Run is one execution of a program, and its record can hold the inputs and outputs of its steps. A Client that queries salaries might send `store: false` so that they cannot be retrieved afterwards. If the `run_id` still fetches them, that data stays available against the Client’s express choice.',
    cases: [
      [
        'The Server normally keeps Runs for seven days, and a request says `store: false`.',
        'The request wins. The Run cannot be fetched, even a moment later by the caller who made it.',
      ],
      [
        'That Run failed halfway, and its record would help to explain why.',
        'It still cannot be fetched. The Client has only what came back in the execute response.',
      ],
      [
        'The execute response itself has a `run_id` and a trace of the steps.',
        'The rule is kept. It concerns only later fetches.',
      ],
    ],
    scene:
      'The Client runs a program with `store: false`. It takes the `run_id` from the answer, which is not shown, and asks `trace_run` for the record of that Run. Here `not_found` is the right answer.',
  },
  'fetch-level': {
    title: 'A fetched trace has the lower of the requested and recorded levels',
    reason:
      'A trace is the step-by-step record of a Run, one execution of a program, and a Client can fetch it afterwards. Its level is `summary` or the higher `full`, which adds each step’s input and complete output. A Client that asks for a summary of a long Run should not have its Model flooded with every detail, and asking for `full` cannot restore what was never recorded.',
    cases: [
      [
        'A Run was recorded at `summary`, and the fetch asks for `full`.',
        'The Server returns the summary, with `"level": "summary"`. Asking for too much is not an error.',
      ],
      ['A Run was recorded at `full`, and the fetch has no `trace_level`.', 'The Server returns the full trace.'],
      [
        'The fetch asks for `"trace_level": "none"`.',
        'The answer is an `error` of kind `invalid_request`. That level is allowed when executing a program, but a fetch of no trace makes no sense.',
      ],
    ],
    scene:
      'This Run was recorded at the level `full`, and the Client now fetches it at `summary`. Look at `level`, and at whether the step has an `input`.',
  },
  'fetch-no-more-than-recorded': {
    title: 'A fetched trace has no more detail than was recorded',
    reason:
      'A trace is the step-by-step record of a Run, one execution of a program, and is the Model’s evidence of what happened. Any detail that was not recorded at the time has to be reconstructed afterwards, perhaps from a sensor’s present reading. The Model would take that value for the one that the program saw, and could judge the Run wrongly.',
    cases: [
      [
        'Only a `summary`, which has no step inputs, was recorded, and a fetch asks for `full`.',
        'The Server must return the summary. It may not work the inputs out again from the program, even if they would be right.',
      ],
      [
        'A long output was recorded in shortened form, and the Server repeats the query to supply the rest.',
        'The rule is broken. The new result is no record of that Run.',
      ],
      [
        'The execute response had only a `summary`, but the Server recorded the Run in `full`.',
        'A later fetch may return the full trace. The limit is what was recorded, and not what was first shown.',
      ],
    ],
    scene:
      'The answer to `run_flow` has a `full` trace, which lists every step that ran: `count` and `on`. The Client then fetches the trace of the same Run with `trace_run`. A third step, `poll`, cannot have come from the record of that Run.',
  },
  'fetch-indistinguishable': {
    title: 'Unknown, expired, unkept and forbidden Runs all get the same error',
    reason:
      'A Run is one execution of a program, and a trace fetch asks for its record by `run_id`. Different errors would tell a caller which Runs exist. If another user’s `run_id` gave “not allowed” while an invented one gave “not found”, a caller could try ids and learn about other people’s activity without reading a single trace.',
    cases: [
      [
        'A caller fetches its own Run, whose record expired yesterday.',
        'It gets the same error as for an invented id. The Server may not say “expired”, even to the owner.',
      ],
      [
        'A caller fetches another user’s Run, which exists but is forbidden to it.',
        'It gets that same `not_found`, and no permission error.',
      ],
      [
        'The message always reads “The Run is unknown, has expired or is not yours”.',
        'The rule is kept. A message may list the possible causes, so long as it never shows which one applies.',
      ],
    ],
    scene:
      'Here the first `run_id` belongs to a Run that was made with `store: false`, and no Run ever had the id `run-0`. The answers must not reveal which of them existed.',
  },
};
