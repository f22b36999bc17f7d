import type { Notes } from './note.ts';

export const PROGRAMS_NOTES: Notes = {
  'catalog-for-bound-names': {
    title: 'A Language whose names depend on live state has a catalog',
    reason:
      'A Language is a kind of program that a Server accepts, and its catalog is the Server’s inventory of things that such a program can name today, such as tables or devices. No fixed documentation can say that `light.lobby` was installed this morning. Without a catalog, the Model has to guess names, and keeps writing programs that are grammatical but rejected.',
    cases: [
      [
        'A query on the table `orders` is valid today, and invalid once that table is dropped.',
        'Validity depends on live state, so the Language must have `catalog` among its `capabilities` in the manifest, the Server’s description of itself.',
      ],
      [
        'A calculator Language has only numbers and built-in functions such as `sqrt`.',
        'The grammar alone decides what is valid, so this rule asks for no catalog.',
      ],
      [
        'A program can read the built-in value `now`, so its result differs every time.',
        'That alone calls for no catalog. The test is whether live state changes the program’s validity, and not its result.',
      ],
    ],
    scene:
      'A program’s `light.lobby` is an environment-bound name: it is valid only while the building has that device. The checker asks for no proof from a Server that declares `catalog`. To the other it sends a program with the unknown `light.loby`, and the refusal shows that validity depends on live state.',
  },
  'reject-reserved-characters': {
    title: 'A Server rejects a step id that contains # or /',
    reason:
      'A step id is the name that an author gives to one step of a program. In a trace, the step-by-step record of an execution, the Server adds `#` for loop iterations and `/` for steps of called programs. A step named `lobby/on` would thus look like step `on` in a program called by `lobby`. A diagnostic, a structured finding from validation, lets the Model rename the step first.',
    cases: [
      [
        'A program has a step with `"id": "lobby/on"`.',
        'Validation must answer `valid: false`, with a diagnostic of severity `error`. A warning is not enough, since it leaves the program valid.',
      ],
      [
        'A Client skips validation, and executes a program with `"id": "on#1"`.',
        'The Server must reject it there too: the status is `validation_error`, the diagnostic is attached, and nothing runs.',
      ],
      [
        'A step named `notify` sends the text `"Door #2 is open"`.',
        'The rule does not apply. The two characters are reserved only in step ids.',
      ],
      [
        'A trace has the id `on#2` for the second iteration of the step `on`.',
        'The rule is kept. The Server added that suffix, and the id in the program is still `on`.',
      ],
    ],
  },
  'catalog-obligation': {
    title: 'A Server declares a catalog when validity depends on live state',
    reason:
      'A Language is a kind of program that a Server accepts, and it has environment-bound names if its programs must name things that exist on the Server now. The catalog is where a Client looks those names up. A query on `orders` is valid today and invalid once that table is renamed, although its text is unchanged. Without a catalog, the Model has no dependable way to find the new name and repair the query.',
    cases: [
      [
        'A Server lists its current tables in its written guide, and leaves `catalog` out of its `capabilities`.',
        'The rule is broken. Prose does not replace a catalog that a Client can query.',
      ],
      [
        'One Server has a query Language over live tables, and a calculator Language that has only built-in functions.',
        'It must declare `catalog` for the query Language. This rule asks for none for the calculator.',
      ],
      [
        'A Server only validates queries against its live tables, and never executes them.',
        'It must still declare `catalog`, because the rule depends on what makes a program valid.',
      ],
    ],
    scene:
      'A program’s `light.lobby` is an environment-bound name: it is valid only while the building has that device. The checker asks for no proof from a Server that declares `catalog`. To the other it sends a program with the unknown `light.loby`, and the refusal shows that validity depends on live state.',
  },
  'constraint-fallback': {
    title: 'A finding with no code of its own has the code constraint',
    reason:
      'A diagnostic is one finding about a program, and its `code` comes from a fixed list that the Server publishes. Nobody foresees every way in which a program can be wrong, so every such list has the catch-all `constraint`. A new quota check can use it and explain itself in the message. Borrowing `unknown_device` instead would send the Model off to correct a name that was right.',
    cases: [
      [
        'A program sends more notices than a quota allows, and no listed code covers quotas.',
        'The code must be `constraint`, and the `message` can name the quota. The Server may not make up an unlisted `quota_exceeded`.',
      ],
      [
        'A program names the missing device `light.loby`, and the list has `unknown_device`.',
        'A specific code fits, so the fallback does not come into play.',
      ],
      [
        'Another Server has `out_of_range` in its list, and uses it for a brightness of 140.',
        'The rule is kept. What counts as more specific depends on each Server’s own list.',
      ],
    ],
    scene:
      'A brightness of 140 percent is out of range, and this Server has no code for that. Its `type_error` does not fit, because 140 is a number, which is the right type.',
  },
  'error-status-fallback': {
    title: 'A failure that no other status describes gets the status error',
    reason:
      'A Run is one execution of a program, and its `outcome.status` says in one word how it ended. The status `error` tells a Client the least, so it is the last resort. If a Server uses it for an invalid program, the Client misses the `validation_error` that would have told it to repair the program and that nothing ran. If each Server invents its own word for a plain failure, Clients have no common name to recognise.',
    cases: [
      [
        'A program names a table that does not exist, and the Server answers with the status `error`.',
        'The rule is broken, because `validation_error` describes that case.',
      ],
      [
        'A program switches a light on, and then fails at its second step.',
        'The status is `partial`, which means that execution began and did not finish, or a more specific one that the Server documents.',
      ],
      [
        'A Run takes too long, and the Server documents its own status `timeout`.',
        'It answers `timeout`. A Server may define such statuses, and `error` is only for what none of them describes.',
      ],
    ],
    scene:
      'The query is valid, but no row matches, so there is nothing to average. This Server has no more specific status for such a failure, and `failed` is not among the statuses that it documents.',
  },
  'trace-flat-order': {
    title: 'A trace lists each execution of a step once, in order',
    reason:
      'A trace is the Server’s record of the steps that one execution of a program went through. Programs nest, but a trace is a single list that reads from top to bottom. If its entries were merged, nested or shuffled, a Client could not reliably tell which step failed or what had already happened by then.',
    cases: [
      [
        'The loop `each` runs its step `on` for three lights.',
        'The trace lists `each`, `on#1`, `on#2` and `on#3` side by side, where `#2` marks the second iteration. The loop itself was entered once, so it has one entry.',
      ],
      [
        'A Server puts the entries for `on` in an array inside the entry for `each`.',
        'The rule is broken. Every entry must be a direct item of `trace.steps`.',
      ],
      [
        'A branch inside that loop leads to the step `dim` only in the second iteration.',
        'The trace has `dim#2`, and no entry for `dim` in the iterations that did not execute it.',
      ],
    ],
    scene:
      'In the first case, the branch `busy` is reached first and chooses its `then` side, which holds the step `on`. In the second case, three plain steps run one after another.',
  },
  'bounded-evaluation': {
    title: 'An Engine evaluates every program within limits',
    reason:
      'The Engine is the part of a Server that checks and runs programs, and anyone who can send a program can make it work. Even a short program can demand enormous work. Without limits, one such request can exhaust the Server and deny service to every other caller. The rule sets no numbers, so each Engine chooses its own.',
    cases: [
      [
        'A Client only asks to validate a program, and checking it would take an hour.',
        'The time limit applies although nothing is executed. The Server gives up with the error `bounds_exceeded`.',
      ],
      [
        'A loop doubles a string 40 times, which takes few steps but would fill the machine.',
        'A limit on steps is not enough. The limit on memory must stop it.',
      ],
      [
        'A program calls itself without end.',
        'The Engine must have a limit on the depth of recursion. An execution that reaches it ends with `ok: false`.',
      ],
      [
        'A program calls ten stored programs, each of which calls ten more, and so on.',
        'Replacing each call by the program that it stands for is expansion, and the Engine must limit how deep that goes.',
      ],
    ],
    scene:
      'This Engine limits a Run, one execution of a program, to 500 steps. The program is short and valid, but its six nested loops over the lights would take more, so the Engine must stop it. The checker’s first sentence is about a too deeply nested program that it also sent, which is not shown.',
  },
  'validation-bound-error': {
    title: 'Validation that reaches a limit answers with bounds_exceeded',
    reason:
      'A validation that stops at a limit has reached no verdict. `valid: false` would send the Model looking for a mistake that may not exist, and `valid: true` would vouch for unchecked steps. A request error is a result that holds an `error` object in place of a verdict, and the kind `bounds_exceeded` tells the Client that the check could not be finished.',
    cases: [
      [
        'The Server allows two seconds for a validation, and the time runs out.',
        'It must answer with `error.kind` set to `bounds_exceeded`, and not with `valid: false` and a finding.',
      ],
      [
        'Validation reaches its limit on memory or on steps, having found no mistake so far.',
        'The answer is the same error. It may not be `valid: true`, because the rest of the program is unchecked.',
      ],
      [
        'A program passes validation, and reaches a limit later, while it executes.',
        'This rule does not apply. The execution ends with an outcome that has `ok: false`.',
      ],
    ],
    scene:
      'This Server limits the depth of a program to 64 levels. The step `deep`, which is folded here, holds a value that is nested 100 levels deep. The kind `invalid_request` would wrongly say that the request is malformed.',
  },
  'execute-is-bounded': {
    title: 'An execute call stays within the Server’s limits',
    reason:
      'An execute call asks the Server to run a program, and the Client waits for a single response. Bounds are limits, which the Server chooses, on how much work that call may do. Without them, an endless loop leaves the Client waiting and uses up resources that other callers need.',
    cases: [
      [
        'A program has only two steps, but the second outlasts the Server’s time limit.',
        'The Server must end the call with `ok: false`. The status is `partial`, meaning begun but not finished, or one that the Server documents, such as `timeout`.',
      ],
      [
        'A loop doubles a string until it reaches the memory limit.',
        'The Server must stop the program there, however few steps it has taken.',
      ],
      [
        'A program keeps calling itself, or calls stored programs that call ever more of them.',
        'The limit on recursion stops the first. The limit on expansion, the opening out of each call into the program that it names, stops the second.',
      ],
      [
        'A program switches a light on before it reaches a limit.',
        'The rule asks only that the work stop. The light may stay on, which is what `partial` warns of.',
      ],
    ],
    scene:
      'This Server bounds a Run, one execution of a program, at 500 steps. The program is short and valid, but its six nested loops would take more. The checker’s first sentence is about a too deeply nested program that it also sent, which is not shown.',
  },
};
