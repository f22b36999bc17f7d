import type { Notes } from './note.ts';

export const TRACES_NOTES: Notes = {
  'trace-fields': {
    title: 'A trace has a Run id, a level and steps',
    reason:
      'A trace is the Server’s record of what a Run did, and it can be read apart from the response that first carried it. Given traces from two attempts, a Client needs `run_id` to tell which is which. Without `level`, it cannot tell whether inputs are missing because this is a summary or because the Server lost them.',
  },
  'trace-step-fields': {
    title: 'A traced step has an id, an outcome and any decisions',
    reason:
      'A Client checks a Run step by step: the id ties each entry to the program, and the outcome says whether it worked. If a branch skipped the step that locks a door, its `decisions` say which way it went and why. Without them, the Model sees that the door was left alone but cannot find the condition to fix.',
  },
  'trace-step-input': {
    title: 'A step’s input appears in a full trace, and never in a summary',
    reason:
      'A `full` trace shows the values that each step received, while a `summary` leaves them out. If a light was dimmed to 5 instead of 50, `input` is where the Model sees the wrong number arrive. Omitting it hides the mistake, and including it in a summary burdens a Client with data that it did not ask for.',
  },
  'trace-step-output': {
    title: 'A full trace has the output of each step but branches and loops',
    reason:
      'Later steps often depend on what earlier ones returned. If a step reads a temperature and the heating then stays off, the Model needs that reading to judge whether the program behaved correctly, and a `full` trace promises it. Branches and loops produce no value of their own, so their entries record decisions instead.',
  },
  'decision-shape': {
    title: 'A decision says where it was made, which way it went and why',
    reason:
      'A decision records which way a branch or loop went. For a branch on occupancy, `took` might be `else`, with `because` showing that the count was zero. The Client uses that label to find which planned steps should have run, and without the reason the Model cannot tell a mistaken condition from an empty building.',
  },
  'summary-supported': {
    title: 'A Server that executes programs offers at least summary traces',
    reason:
      'A `summary` trace lists the steps that ran, how they ended and which way branches went, without their inputs. It is the least that a Client can count on from any Server that runs programs. Without it, a Client that only wants to confirm that ten doors were locked must take every step’s data, or have no evidence at all.',
  },
  'effective-level-stated': {
    title: 'A trace states the level at which it was really given',
    reason:
      'The ceiling is the most detailed trace that a Language offers, and asking for more is not an error. A Client that requests `full` where the ceiling is `summary` gets a summary, and `trace.level` tells it so. If that trace were labelled `full`, the Client would look for step inputs that were never going to be there.',
    scene:
      'The levels are, from least to most detail, `none`, `summary` and `full`. This Language’s ceiling is `full` and the Client asks for `summary`, so the effective level is `summary`. With no `trace_level` in the request, it would be `full`.',
  },
  'trace-step-identity': {
    title: 'A trace id names the step, its iterations and its sub-program',
    reason:
      'One step can run many times, so its own id cannot identify a single execution. `on#2#4` means the step `on` in the second turn of an outer loop and the fourth of an inner one, while `call1/on` belongs to another program that `call1` invoked. With any other scheme, a Client could blame the wrong iteration or fail to match entries to the plan.',
    scene:
      'The step inside the loop happens to have the id `do`. A trace adds the number of the iteration after a `#`, counting from 1, so the first entry for that step must be `do#1`.',
  },
};
