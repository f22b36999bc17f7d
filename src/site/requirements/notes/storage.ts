import { BODY, type Notes } from './note.ts';

export const STORAGE_NOTES: Notes = {
  'store-true-retains': {
    title: 'A Run is kept when the request says to store it',
    reason:
      'The records that a Client most needs are the ones that are easiest to lose: an Engine, the part of a Server that runs programs, may save only on its path of success, or only when it builds a trace for the response. A Run is one execution of a program, and it has “started” once it is past the Server’s checks, however it ends. With `store: true`, its outcome and the trace of its steps must be kept from then on. Running the program again is no substitute, since that repeats its effects.',
    cases: [
      [
        'A Run with `store: true` throws an exception at its second step, before the code that saves it.',
        'The rule is broken. The Run had started, and its record is the evidence of what the first step did.',
      ],
      [
        'A request with `store: true` is refused because its program is invalid.',
        'Every answer with an outcome has a `run_id`, this one too. But the Run was refused and never started, so nothing is kept, and fetching that id gives `not_found`.',
      ],
      [
        'A Client sends `store: true` in order to keep a Run for good.',
        'It gets only the `retention` that the Server declares, such as the rest of the Session.',
      ],
      [
        'The Server declares the retention `none`, meaning that it keeps no Runs.',
        'It must answer `store: true` with the error `unsupported`. It may not run the program and quietly keep nothing.',
      ],
    ],
    scene:
      'The Client asks for the Run to be stored, and for no trace in the response, since it means to fetch one only if it has to. It takes the `run_id` from the answer, which is not shown, and asks `trace_run` for the record.',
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
        'The program inserts a row into a table, and the response has a `run_id` and a full trace.',
        'The row stays, and the response is as usual. Only the record of the Run is discarded, and only afterwards.',
      ],
      [
        'The request also has an `idempotency_key`, which obliges the Server to answer a repeat with the first result.',
        'The two duties conflict, and the specification does not say which wins. The servers on this site keep a copy for repeats only, which can never be fetched.',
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
      '`store: true` does not buy more time. A Run is one execution of a program, and the `retention` that the Server declares sets how long its record can be fetched, just as for a request that does not mention `store`. That time is a promise, so the store cannot be a cache that drops its oldest records when it fills. A Client that left the trace out of the response, meaning to fetch it if the result looked odd, would have no account of what each step did.',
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
      '`store` has three states, and `false` is not the same as absent. Without the member, a Run, one execution of a program, is kept for the time that the Server declares. So code such as `if (args.store || keepsByDefault)` is wrong: it keeps the very Run that a Client, having queried salaries, asked it not to keep. Its record holds the inputs and outputs of the steps, and the `run_id` that would fetch them is still in the response, and so in the conversation and its logs.',
    cases: [
      [
        'The Server normally keeps Runs for seven days, and a request says `store: false`.',
        'The request wins. The Run cannot be fetched, even a moment later by the caller who made it.',
      ],
      [
        'That caller fetches it all the same, and the Server explains that the Run was not stored.',
        'That keeps this rule and breaks another. The answer must be the same `not_found` as for an id that never existed.',
      ],
      [
        'The request also has `"trace_level": "none"`, and the Run fails halfway.',
        'No trace came back, and none can be fetched, so the Client cannot see which steps took effect. The Server may make no exception for failures.',
      ],
      [
        'The request has an `idempotency_key`, so the Server holds on to the result in order to answer a repeat.',
        'A fetch by `run_id` must not find that copy.',
      ],
    ],
    scene:
      'The Client runs a program with `store: false`. It takes the `run_id` from the answer, which is not shown, and asks `trace_run` for the record of that Run. Here `not_found` is the right answer.',
  },
  'fetch-level': {
    title: 'A fetched trace has the lower of the requested and recorded levels',
    reason:
      'The recorded level is not the level that the execute request asked for, which governs only that response. A trace is the step-by-step record of a Run, one execution of a program, at the level `summary` or the higher `full`, which adds each step’s input and complete output. So a later fetch can return more than the Client first saw, or less than it now asks for, and neither is an error. The Client has to read `level` in the answer, or it may take a missing `input` for a step that had none.',
    cases: [
      [
        'A Run was executed with `"trace_level": "summary"`, and the fetch has no `trace_level`.',
        'It gets whatever was recorded. The specification leaves that to the Server here, and the servers on this site normally record in as much detail as they offer.',
      ],
      [
        'A Run was recorded at `summary`, and the fetch asks for `full`.',
        'The Server returns the summary, with `"level": "summary"`. Asking for too much is not an error.',
      ],
      [
        'A Client wants only the outcome, and fetches with `"trace_level": "none"`, as it may when executing.',
        'The answer is an `error` of kind `invalid_request`, so the two tools cannot share one list of levels. The least that a fetch returns is a summary.',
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
