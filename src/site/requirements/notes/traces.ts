import type { Notes } from './note.ts';

export const TRACES_NOTES: Notes = {
  'trace-fields': {
    title: 'A trace has a Run id, a level and steps',
    reason:
      'The demanding word is “unique”. A `run_id` names one execution of a program, a Run, and not the program, the request or the connection. A Client uses it to fetch that Run’s trace, the record of its steps, later on, and an id that comes back a second time tells it that a retry was answered from memory and did not run again. A Server that makes ids from a hash of the request, or from the JSON-RPC `id`, gives two Runs one name. The Client then fetches the wrong record, or believes that a message went out once when it went out twice.',
    cases: [
      [
        'A Server numbers its Runs from `run-1` again for each new connection, or for each user.',
        'The rule is broken. The id is unique among all the Runs of the Server, whoever asked for them.',
      ],
      [
        'The response already has a `run_id` beside `trace`.',
        'The trace repeats it, with the same value. A trace has no id of its own.',
      ],
      [
        'A retry has the same `idempotency_key` as the first request, and is answered with the same `run_id`.',
        'The rule is kept. Nothing ran again, so there is still only one Run.',
      ],
      [
        'The Client asked for `full`, and the Server offers only summaries.',
        '`level` is `summary`. It describes this trace and does not echo the request, so it tells the Client why the steps have no inputs.',
      ],
    ],
    scene:
      'The Client runs the same query twice, with no idempotency key. Those are two Runs, so they need two ids. On the broken side every field is present and well typed, and the rule is still broken.',
  },
  'trace-step-fields': {
    title: 'A traced step has an id, an outcome and any decisions',
    reason:
      'A trace, the record of one execution of a program, has no field that says what kind of step an entry is for. It is `decisions` that marks a branch or a loop, the control-flow steps, and a Client reads it to work out which other steps should have run. An `outcome` cannot stand in for it, because a branch ends in `success` whichever way it goes. The table also understates `calls`: it is optional only because some steps invoke nothing, and II 5.8.4 requires it of those that do.',
    cases: [
      [
        'A branch finds its condition false, and the Server records that as `"ok": false`.',
        'That is wrong. The branch worked, and its decision says `"took": "else"`.',
      ],
      [
        'The trace is only a `summary`.',
        'Every entry keeps its `id` and `outcome`, and every branch or loop its `decisions`. A summary saves on inputs and outputs.',
      ],
      [
        'The step `dim` runs twice in a loop, and fails the second time.',
        'There are two entries, `dim#1` and `dim#2`, each with its own `outcome`. The loop has one entry, which holds all of its decisions.',
      ],
      [
        'A step takes 12.4 milliseconds.',
        'The Server may write `"t_ms": 12`, or leave the field out. `12.4` and a timestamp are both wrong.',
      ],
    ],
    scene:
      'The step `busy` is a branch, and decides only once. Its `decisions` is an array all the same, as it is for a loop, which decides on every turn. A Client that reads `decisions[0].took` finds nothing on the broken side.',
  },
  'trace-step-input': {
    title: 'A step’s input appears in a full trace, and never in a summary',
    reason:
      '`input` is the value that went into a step on this execution, which the program’s text often does not show. If the text says “dim to the percentage given” and the light went to 5 instead of 50, this is where a reader sees the 5 arrive. A trace, the step-by-step record of an execution, is either `full` or a `summary`. A summary may hold a step’s `output`, whole or shortened, but it may not hold any part of its `input`.',
    cases: [
      [
        'A step is written with `{"percent": "$.input.percent"}`, and the program is run with 40.',
        'Its `input` shows the 40. Copying the expression would only repeat the program.',
      ],
      [
        'In a `full` trace, a step was given `0`, `false` or `{}`.',
        'Its entry must have that as its `input`. A value that looks empty is no reason to drop the field.',
      ],
      [
        'A `summary` trace has `"input": null`, or `"input": "(omitted)"`.',
        'The rule is broken. Any JSON value can be an input, so a placeholder reads as the real thing.',
      ],
      [
        'A step fails while its arguments are being worked out.',
        'The rule makes no exception, and the specification does not say what `input` then holds. The checker therefore does not judge a failed step of a `full` trace.',
      ],
    ],
    scene:
      'The trace is `full`, and `busy` is a branch. What it tested is already in the `because` of its decision, which a summary keeps too. Only the step that it chose, `on`, has an `input`.',
  },
  'trace-step-output': {
    title: 'A full trace has the output of each step but branches and loops',
    reason:
      'A Client can rely on a step’s `output` only when the trace, the step-by-step record of an execution, is `full`. In a `summary` the same field may be whole, cut short or missing, and no standard flag says which. A model that counts five rows there may be looking at the first five of 500. That is why `full` allows no shortening and no gaps. Branches and loops have no output even in a language where they yield a value, because each value is recorded at the step that produced it.',
    cases: [
      [
        'In a `full` trace, a step fails, and so has produced nothing.',
        'The rule makes no exception, and the specification names no value to use. This site’s Server writes `"output": null`, and the step’s `outcome` tells that apart from a real `null`. The checker does not judge a failed step.',
      ],
      [
        'In a `full` trace, a step succeeds with `0`, `false`, `[]` or no value at all.',
        'The field must be there. A serialiser that drops empty or null members breaks the rule.',
      ],
      [
        'A step returns 500 rows, and the Server keeps the first five.',
        'That is allowed only in a `summary`, and the Server’s reference guide must say how it shortens outputs. A Server that always shortens them offers `summary` as its highest level.',
      ],
    ],
    scene:
      'The trace is `full`. The loop `each` turns off two lights, and their results belong to the entries `do#1` and `do#2`, one for each turn. The fault is an `output` too many.',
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
      '“At least” does not mean that a richer trace will do. A trace is the record of running a program: a `summary` lists every executed step with its id, its outcome and any decisions, and `full` adds the inputs and whole outputs. A Server that offers `full` must also be able to give a real summary, since a Client that asks for one may have no room in its model’s context for every row that a query read. A Client may ask for no trace of one Run, with the level `none`, but that choice is the Client’s alone: a Server that runs programs must be able to give a summary whenever one is asked for.',
    cases: [
      [
        'A Server offers only summaries, and a Client asks for `"trace_level": "full"`.',
        'The rule is kept, since `full` is optional. The program runs, and its trace says `"level": "summary"`.',
      ],
      [
        'A Server wraps a tool that reports only success or failure, and wants to declare `"trace": "none"`.',
        'It cannot. `none` is something that a Client asks for, and never a Server’s highest level.',
      ],
      [
        'A Server’s summary is the sentence “10 steps ran”, or lists only the steps that failed.',
        'The rule is broken. A summary says less about each step, but has every step that ran.',
      ],
    ],
    scene:
      'The Client asks for a `summary`. The broken side runs the program and gives more than was asked for, inputs included, and that does not count as supporting the level.',
  },
  'effective-level-stated': {
    title: 'A trace states the level at which it was really given',
    reason:
      'A Client that asks for more detail than the Server offers gets no error and no warning. `trace.level` is the only sign that it got less. The trace is the record of running a program, and the ceiling is the most detailed level that the Server declares for that language. At `full` a step’s output is whole, while at `summary` it may be cut short. So if a summary is labelled `full`, a model takes the first five rows of a result for all of it.',
    cases: [
      [
        'The ceiling is `summary`, and the request says `"trace_level": "full"`.',
        'The program runs, and the trace says `"level": "summary"`. Echoing `full` would break the rule.',
      ],
      [
        'The ceiling is `full`, the request names no level, and the Server defaults to `summary` to save space.',
        'The rule is broken, even if the label is honest. The default is the ceiling, and is not the Server’s choice.',
      ],
      [
        'The Client asks for `full`, which is the ceiling, but the trace is large, so the Server sends a summary and says so.',
        'The rule is broken. The level follows from the request and the ceiling alone.',
      ],
    ],
    scene:
      'The levels are, from least to most detail, `none`, `summary` and `full`. This Language’s ceiling is `summary` and the request names no level, so the effective level is `summary`.',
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
