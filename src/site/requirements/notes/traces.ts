import { BODY, type Notes } from './note.ts';

export const TRACES_NOTES: Notes = {
  'trace-fields': {
    title: 'A trace has a Run id, a level and steps',
    reason:
      'A trace is the Server’s record of what a Run, one execution of a program, did, and it can be read apart from the response that first carried it. Given traces from two attempts, a Client needs `run_id` to tell which is which. Without `level`, it cannot tell whether inputs are missing because this is a summary or because the Server lost them.',
    cases: [
      [
        'A Server numbers its Runs from `run-1` again for each new connection.',
        'The rule is broken. A `run_id` must be unique among all the Runs of the Server.',
      ],
      [
        'A Client asks for the trace level `none`.',
        'There is no trace at all. `"level": "none"` never appears in one.',
      ],
      [
        'A program has a step inside a loop.',
        'Its entries stand directly in `steps`, after the entry of the loop, and are not nested in it.',
      ],
      [
        'One trace has `"stats": {"rows_scanned": 120}`, and another has no `stats`.',
        'Both keep the rule. The field is optional, and its contents are the Server’s own.',
      ],
    ],
    scene: 'The response has a `run_id` of its own, beside `trace`. The trace must repeat it.',
    premises: [['run_flow', `${BODY}/run_id`]],
  },
  'trace-step-fields': {
    title: 'A traced step has an id, an outcome and any decisions',
    reason:
      'A trace is the Server’s record of one execution of a program, and a Client checks it step by step: the id ties each entry to the program, and the outcome says whether it worked. Branches and loops, the control-flow steps, also have `decisions`, which say which way they went and why. Without them, a reader sees that a door was left unlocked but cannot find the condition to fix.',
    cases: [
      [
        'A step that only computes a value is traced with `id` and `outcome`, and has no `calls`, `t_ms` or `decisions`.',
        'The rule is kept. `calls` is owed only by a step that invoked something in the catalog, such as a device.',
      ],
      [
        'The step `dim` runs twice in a loop, and fails the second time.',
        'There are two entries, `dim#1` and `dim#2`, each with its own `outcome`.',
      ],
      [
        'A step takes 12.4 milliseconds.',
        'The Server may write `"t_ms": 12`, or leave the field out. `12.4` and a timestamp are both wrong.',
      ],
    ],
    scene:
      'The step `busy` is a branch, which turns the light on if anyone is in the building. Its entry must say which way it went.',
  },
  'trace-step-input': {
    title: 'A step’s input appears in a full trace, and never in a summary',
    reason:
      'A trace is the Server’s step-by-step record of running a program: a `full` one shows the values that each step received, and a `summary` leaves them out. If a light was dimmed to 5 instead of 50, `input` is where a reader sees the wrong number arrive. Omitting it hides the mistake, and including it in a summary burdens a Client with data that it did not ask for.',
    cases: [
      [
        'In a `full` trace, a step was given `{"percent": 0}`, or just `0` or `false`.',
        'Its entry must have that as its `input`. A value that looks empty is no reason to drop the field.',
      ],
      [
        'In a `full` trace, a branch tests whether the occupancy is above zero.',
        'Its entry must have no `input`. The condition, as it was evaluated, goes in its `decisions`.',
      ],
      [
        'A `summary` trace has `"input": null`, or a shortened input.',
        'The rule is broken, since the field must be absent. Only `output` may appear in a summary in shortened form.',
      ],
    ],
  },
  'trace-step-output': {
    title: 'A full trace has the output of each step but branches and loops',
    reason:
      'A trace is the Server’s step-by-step record of running a program, and comes either `full` or as a shorter `summary`. If a step reads a temperature and the heating then stays off, a reader needs that reading to judge whether the program behaved correctly, and a `full` trace promises it. Branches and loops produce no value of their own, so their entries record decisions instead.',
    cases: [
      [
        'A step returns 500 rows, and the trace is a `summary`.',
        'The entry may have a shortened `output`, such as the first five rows, or none. The Server’s reference guide must say how it shortens outputs.',
      ],
      ['In a `full` trace, a step returns `0`, `false` or `[]`.', 'Its entry must have that value as its `output`.'],
      [
        'A Server puts the collected results of a loop in the `output` of the loop’s own entry.',
        'The rule is broken, at either level. Each result belongs to the entry of the step that produced it, such as `read#1` or `read#2`.',
      ],
    ],
  },
  'decision-shape': {
    title: 'A decision says where it was made, which way it went and why',
    reason:
      'A decision records which way a branch or loop went. For a branch on occupancy, `took` might be `else`, with `because` showing that the count was zero. The Client uses that label to find which planned steps should have run, and without the reason the Model cannot tell a mistaken condition from an empty building.',
    cases: [
      [
        'A loop `each` visits two lights.',
        'Its one entry has three decisions, each with `"at": "each"`, whose `took` is `continue`, `continue` and then `exit`.',
      ],
      [
        'A loop turns 10,000 times, and the Server records only `{"iterations": 10000}`.',
        'That is allowed if the closed-sets guide, the Server’s reference page of codes and conventions, describes the form. A branch has no such shortcut.',
      ],
      [
        'A branch records `{"at": "busy", "took": "else"}`.',
        'The rule is broken, since `because` is missing. It gives the condition as it was evaluated, such as `occupancy (0) > 0 is false`.',
      ],
    ],
    scene:
      'The plan, a preview of the program, labels the two arms (paths) of the branch `busy` as `then` and `else`. The trace, the record of what ran, must use the same label in `took`.',
  },
  'summary-supported': {
    title: 'A Server that executes programs offers at least summary traces',
    reason:
      'A trace is the Server’s record of running a program, and a `summary` lists the steps that ran, how they ended and which way branches went, without their inputs. It is the least that a Client can count on from any Server that declares `execute`, that is, offers to run programs. Without it, a Client that only wants to confirm that ten doors were locked must take every step’s data, or have no evidence at all.',
    cases: [
      [
        'A Server offers only summaries, and a Client asks for `"trace_level": "full"`.',
        'The rule is kept, since `full` is optional. The program runs, and its trace says `"level": "summary"`.',
      ],
      [
        'A Server runs programs, and only ever reports whether they succeeded.',
        'The rule is broken. It must be able to list each executed step, with its id, its outcome and any decisions.',
      ],
      [
        'A Server only checks programs, and does not declare `execute`.',
        'The rule does not apply, since nothing runs that could be traced.',
      ],
    ],
  },
  'effective-level-stated': {
    title: 'A trace states the level at which it was really given',
    reason:
      'A trace, the record of running a program, has a level of detail, and the ceiling is the highest level that the Server offers for that programming language. Asking for more is not an error: the Client gets the ceiling, and `trace.level` tells it so. If a summary were labelled `full`, the Client would look for step inputs that were never going to be there.',
    cases: [
      [
        'The ceiling is `summary`, and the request says `"trace_level": "full"`.',
        'The program runs, and the trace says `"level": "summary"`. Echoing `full` would break the rule.',
      ],
      [
        'The request has no `trace_level`.',
        'The level is the ceiling: `full` where the Language declares `"trace": "full"`, and `summary` where it declares `"trace": "summary"`.',
      ],
      ['The request says `"trace_level": "none"`.', 'The response has no trace, and so no level to state.'],
    ],
    scene:
      'The levels are, from least to most detail, `none`, `summary` and `full`. This Language’s ceiling is `full` and the Client asks for `summary`, so the effective level is `summary`.',
  },
  'trace-step-identity': {
    title: 'A trace id names the step, its iterations and its sub-program',
    reason:
      'A trace is a flat list with one entry for each time that a step ran, so the ids have to carry the nesting. `on#2#4` means the step `on` in the second turn of an outer loop and the fourth of an inner one, while `call1/on` belongs to another program that `call1` invoked. With any other scheme, a Client could blame the wrong turn or fail to match entries to the program.',
    cases: [
      [
        'The loop `floors` holds the loop `rooms`, which holds the step `on`, and each loop turns twice.',
        'The ids are `floors`, `rooms#1`, `on#1#1`, `on#1#2`, `rooms#2`, `on#2#1` and `on#2#2`. The inner count starts again, and a loop has no number for its own turns.',
      ],
      ['A loop around the step `on` turns only once.', 'The id is still `on#1`.'],
      [
        'On the second turn of a loop, the step `evening` calls a stored program (a sub-program) that has a step `lock`.',
        'If the Server traces the inside of such calls, which is what “expanded” means, the id is `evening#2/lock`.',
      ],
      [
        'That stored program has a step `alarm`, which calls a third program with a step `arm`.',
        'The prefixes add up, to `evening#2/alarm/arm`.',
      ],
    ],
    scene:
      'The step inside the loop happens to have the id `do`. A trace adds the number of the iteration after a `#`, counting from 1, so the first entry for that step must be `do#1`.',
  },
};
