import type { Notes } from './note.ts';

export const PROGRAMS_NOTES: Notes = {
  'catalog-for-bound-names': {
    title: 'A Language whose names depend on live state has a catalog',
    reason:
      'Ask whether the very same text could be valid today and invalid tomorrow, with no change to the grammar. If so, the Language, a kind of program that the Server accepts, needs a catalog: a list of the tables, devices or other things that a program can name now. Reading live data does not decide it, and nor does how seldom the names change. Without the list, a Model has to guess `light.lobby`, and can learn the real names only from one rejected draft after another.',
    cases: [
      [
        'A database has had the same three tables for years, and its validator looks them up in the live schema.',
        'It needs a catalog. Dropping a table would make a valid query invalid, however unlikely that is.',
      ],
      [
        'A program can read the built-in value `now`, so its result differs every time.',
        'That calls for no catalog. Live state changes the program’s result, and not its validity.',
      ],
      [
        'A filter names the field `price` of a JSON document that the Client sends along with it.',
        'That calls for no catalog either. The name is bound to the request, and not to the state of the Server.',
      ],
      [
        'A calculator has only built-ins such as `sqrt`. A new release lets users save functions on the Server, and call them by name.',
        'It needs a catalog from that release on. One sort of live name is enough. Before it, the Server was advised not to declare one.',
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
      'Making the names available somewhere is not enough. A Client that has never met this Server looks for `catalog` among the capabilities of a Language, a kind of program, and takes its absence to mean that there are no names to look up. It also gets no `catalog_version`, the token by which a Server refuses to run a program if the tables or devices have changed since it was checked. The two sentences state one duty: “environment-bound names” means just that validity depends on live state.',
    cases: [
      [
        'A Server already has its own `list_tables` tool, or lists its tables in a guide or as MCP resources, and so omits `catalog`.',
        'The rule is broken. Those may stay, but nothing in the manifest leads a Client to them as the list of names, and they carry no token.',
      ],
      [
        'A Server omits `catalog` while its database is still empty.',
        'The rule is broken. `count orders` is invalid only because of today’s state, so the Server declares a catalog, whose list is empty for now.',
      ],
      [
        'A Server only validates queries against its live tables, and never executes them.',
        'It must still declare `catalog`, because the rule depends on what makes a program valid.',
      ],
      [
        'One Server has a query Language over live tables, and a calculator Language that has only built-in functions.',
        'Only the query Language needs a catalog. It may declare `catalog` itself, or inherit it from the capabilities that the Server declares for all its Languages.',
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
      '`error` is not the status for whatever lands in a `catch` block. A Run is one execution of a program, and a Client reads its `outcome.status` to learn whether anything may have happened: `validation_error` says that nothing ran, and `partial` that some steps may have taken effect. By itself, `error` says neither, and the Client has to look in the Server’s guide. “Keep” thus works both ways: use `error` for nothing that another status describes, and invent no undocumented word for what is left.',
    cases: [
      [
        'A program names a table that does not exist, and the Server passes on the database’s exception as `error`.',
        'The rule is broken. That is `validation_error`, which comes with the findings that the Model needs for a repair.',
      ],
      [
        'A program switches a light on, and then its second step throws an exception.',
        'The status is `partial`, or a more specific one that the Server documents, such as `timeout`. It is not `error`.',
      ],
      [
        'A query that can change nothing starts, and fails. It too “did not finish”, so is it `partial`?',
        'The specification leaves this line unclear. Logbook, one of this site’s servers, answers `error` if the first statement fails, and `partial` if a statement had already been completed.',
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
      'A limit on the size of a request is not enough, and nor is a timeout on execution alone. Six nested loops fit in a few lines. Validation needs no approval and can be repeated at will, so it is the easiest way to keep the Engine, the part of a Server that checks and runs programs, busy at every other caller’s expense. Each of the five limits stops a program that the others can miss. The rule sets no numbers, so each Engine chooses its own.',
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
      'This version of Pilotage has no background jobs. An execute call is one `tools/call` with one response, and the Run, the execution of the program, has to end within it. So the bounds, whose values the Server chooses, must stop the work itself and not just the waiting. A Server that answers “timed out” while the program carries on leaves the Model with a record that is already false: doors go on unlocking after it has been told where the Run stopped.',
    cases: [
      [
        'The Server races the program against a timer, answers when the timer wins, and never cancels the program.',
        'The rule is broken. The answer came in time, but the work went on beyond the bound.',
      ],
      [
        'A program needs an hour, so the Server returns a `run_id` at once for the Client to poll.',
        'That is no way round the bound. The Run must end in the call, with `ok: false` if it could not finish.',
      ],
      [
        'The bound is reached while the Server is still checking the program, before its first step.',
        'Nothing has run. The servers on this site answer with an `error` of kind `bounds_exceeded`, and no outcome.',
      ],
      [
        'The bound is reached after the program has switched a light on.',
        'The outcome has `ok: false` and the status `partial`, or one that the Server documents, such as `timeout`. Nothing has to be undone, so the light may stay on.',
      ],
    ],
    scene:
      'This Server bounds a Run, one execution of a program, at 500 steps. The program is short and valid, but its six nested loops would take more. The checker’s first sentence is about a too deeply nested program that it also sent, which is not shown.',
  },
};
