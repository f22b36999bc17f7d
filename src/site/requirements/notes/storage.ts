import { BODY, type Notes } from './note.ts';

export const STORAGE_NOTES: Notes = {
  'store-true-retains': {
    title: 'A Run is kept when the request says to store it',
    reason:
      'With `store: true`, a Client asks to be able to fetch a Run’s record later by its `run_id`. It may take only a brief answer now, meaning to read the details if something looks wrong. If the record is gone, the evidence is lost, and running the program again would repeat its effects without showing what happened the first time.',
  },
  'store-false-discards': {
    title: 'A Run is not kept when the request says not to store it',
    reason:
      'A Run’s record can hold the values that went into and came out of each step, such as the text of a private message. `store: false` is how a Client says that this record should not outlast the response. If the Engine keeps it anyway, that data stays on the Server while the Client believes that it has gone.',
  },
  'store-independent-of-level': {
    title: 'A stored Run is recorded even when no trace is returned',
    reason:
      'The ceiling is the most detailed trace that a Language offers. A Client can ask for no trace now, to keep the response small, and fetch the stored one only if the Run fails. If the Engine recorded less because of that request, the step inputs needed to explain the failure could be gone for good.',
    scene:
      'The Client reads the manifest to learn how detailed a trace this Language offers. It then has a Run stored while asking for no trace in the response, and fetches the trace afterwards with `trace_run`.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/trace`]],
  },
  'retention-honored': {
    title: 'A Run can be fetched for as long as the declared retention says',
    reason:
      '`trace_fetch` means that the step-by-step record of a Run can be requested later, and retention says for how long. A Client that reads a retention of one day may leave out `store` and come back that evening to investigate. If the record has gone, it cannot recover the evidence, and running the program again would repeat its effects.',
    scene:
      'The manifest declares the retention `session`, so a Run must stay fetchable until the Session that started it ends. The Client runs a program with no `store` member, and then asks `trace_run` for its record in the same Session. In the second case, 33 other Runs come between the two, and are not shown.',
    premises: [['pilotage_manifest', `${BODY}/languages/0/retention`]],
  },
  'store-true-fetchable': {
    title: 'A stored Run can be fetched by its id',
    reason:
      'With `store: true`, a Client can skip the trace, the step-by-step record, in the immediate answer and fetch it only if needed. It might do so for a routine program, and want the details an hour later when a result looks odd. If the Server dropped the record early, the Client has no account of what each step did.',
    scene:
      'This Server’s retention is `session`. The Client runs a program with `store: true`, and then asks `trace_run` for its record in the same Session. In the second case, 33 other Runs come between the two, and are not shown.',
  },
  'store-false-not-fetchable': {
    title: 'A Run that was not to be stored cannot be fetched',
    reason:
      'The record of a Run can hold the inputs and outputs of its steps, and so is as sensitive as they are. A Client that queries salaries might send `store: false` so that they cannot be retrieved afterwards. If the `run_id` still fetches them, that data stays available against the Client’s express choice.',
    scene:
      'The Client runs a program with `store: false`. It takes the `run_id` from the answer, which is not shown, and asks `trace_run` for the record of that Run. Here `not_found` is the right answer.',
  },
  'fetch-level': {
    title: 'A fetched trace has the lower of the requested and recorded levels',
    reason:
      'A trace, the step-by-step record of a Run, comes as a `summary` or in `full`. A Client that asks for a summary of a long Run should not have its Model flooded with every detail. Asking for `full` cannot restore what was never recorded, and fetching at `none` asks for no trace at all, so the Client is told of its mistake.',
    scene:
      'This Run was recorded at the level `full`, and the Client now fetches it at `summary`, which is lower. On this Server, the difference is that a full trace also gives each step’s `input`. Had the Run been recorded at `summary`, a fetch at `full` would get `summary` too.',
  },
  'fetch-no-more-than-recorded': {
    title: 'A fetched trace has no more detail than was recorded',
    reason:
      'A trace is the Model’s evidence of what happened during a Run. If only a summary was recorded, any further detail has to be reconstructed afterwards, perhaps from a sensor’s present reading. The Model would take that value for the one that the program saw, and could judge the Run wrongly.',
    scene:
      'The Run has two steps, `count` and `on`, and the trace in its answer records both. The Client then fetches the trace of the same Run with `trace_run`. A third step, `poll`, cannot have come from that record.',
  },
  'fetch-indistinguishable': {
    title: 'Unknown, expired, unkept and forbidden Runs all get the same error',
    reason:
      'Different errors would tell a caller which Runs exist. If another user’s `run_id` gave “not allowed” while an invented one gave “not found”, a caller could try ids and learn about other people’s activity without reading a single trace. One answer for every case gives nothing away.',
    scene:
      'Here the first `run_id` belongs to a Run that was made with `store: false`, and no Run ever had the id `run-0`. The answers must not reveal which of them existed.',
  },
};
