import type { Notes } from './note.ts';

export const CORRESPONDENCE_NOTES: Notes = {
  'generated-step-ids': {
    title: 'An Engine generates step ids where authors cannot name steps',
    reason:
      'Validating a program and running it are separate requests, and no handle links them: the Client simply sends the text again. So the Engine, the part of the Server that checks and runs programs, must be able to work out the same ids afresh from that text. The usual ways to make an id, a UUID or a running counter, both fail here. The preview would warn of a step `stmt-1`, the record of the execution would report on `stmt-2`, and the Client could not tell that they are one statement.',
    cases: [
      [
        'The Engine calls the statements of a SQL script `stmt-1`, `stmt-2` and `stmt-3`, counting from 1 in each script.',
        'The rule is kept. No scheme is prescribed, and an id need not be unique across programs, so every script can have a `stmt-1`.',
      ],
      [
        'The Engine draws random ids, and caches them by the text of the program.',
        'The rule is broken. The ids change after a restart, or on another instance of the Server.',
      ],
      [
        'A program is always a single statement, and the Server offers no previews.',
        'It still needs an id, since every entry in the record of an execution has one. A constant will do.',
      ],
      [
        'The Engine uses each statement’s position as a path, such as `/statements/0`.',
        'That is deterministic, but a step id must not contain `/` or `#`.',
      ],
    ],
    scene:
      'A query in this Language is plain text, with no place to name a step, so the Engine makes up the ids. The Client runs `count doors` twice. Its only statement must get the same id both times.',
  },
  'generated-step-ids-stable': {
    title: 'A program’s generated step ids are the same wherever they appear',
    reason:
      'Each half of an Engine can be deterministic and the two can still disagree. If the validator numbers statements as they were written, and the executor numbers them after it has dropped or reordered some, then `stmt-2` is one statement in the plan (the preview) and another in the trace (the record of what ran). A model told that `stmt-2` failed then repairs the wrong line. It also has to know how to count, since the ids are nowhere in its text, and so the scheme is written in the closed-sets guide, the Server’s reference page of codes and conventions.',
    cases: [
      [
        'The plan counts from `s0`, and the trace from `s1`.',
        'The rule is broken, although each is the same every time.',
      ],
      [
        'The ids always agree, but the closed-sets guide does not say how they are made.',
        'The rule is broken. A sentence such as “statements are numbered `stmt-1`, `stmt-2` and so on, as written” mends it.',
      ],
      [
        'The author only adds a comment or a blank line.',
        'The ids may change, as they would if they were line numbers. They are promised for the same text, and not for the same meaning.',
      ],
      [
        'The text is the same, but `catalog_version`, which identifies the state of the Server’s tables or devices, has changed.',
        'The ids may change, so a Client cannot match a new trace to the old plan.',
      ],
    ],
    scene:
      'A query in this Language is plain text, with no place to name a step. This Server makes no plans, so two traces are compared: the Client runs `count doors` twice against an unchanged catalog, and both must call its statement `stmt-1`.',
  },
  'reached-control-flow-traced': {
    title: 'Every branch and loop that a Run reaches is in its trace',
    reason:
      'A trace is the record of a Run, one execution of a program, and a decision in it says which way a branch or loop went. Finding nothing to do is different from never getting that far. If a branch finds the building occupied and its chosen path has no steps, its entry is the only evidence that the check was made. Without that entry, a correct decision to do nothing looks like a part of the program that was skipped.',
    cases: [
      [
        'The branch `busy` chooses `else`, which holds no steps.',
        'The trace must still have an entry for `busy`, whose decision says `"took": "else"`.',
      ],
      [
        'A loop lies in the arm that was not chosen, or after the step at which the Run failed.',
        'The Run never reached it, so it has no entry.',
      ],
      [
        'A branch `check` lies in a loop that turns three times.',
        'It is reached three times, and has the entries `check#1`, `check#2` and `check#3`. The loop has one entry.',
      ],
    ],
    scene:
      'The loop `each` visits the locks in the lobby. There are none, so the Run reaches the loop and never enters its body.',
  },
  'no-unvalidated-operation': {
    title: 'A Run performs only the operations of the validated program',
    reason:
      'An immediate Run executes a program now, and a test run evaluates it without effects; both rely on validation, the check made on that program beforehand. Suppose a program only turns off the lights, and the Engine (the part of the Server that runs it) helpfully locks the doors too. Nobody has checked or approved the locking, so approval would no longer limit what happens.',
    cases: [
      [
        'A program inserts a row into `orders`, and the Engine also deletes old orders to tidy up.',
        'The rule is broken, whether or not the deletion shows in the trace.',
      ],
      [
        'A program turns on `light.lobby`, which is offline, so the Engine turns on another light.',
        'The rule is broken. The program does not contain that operation, however close it comes.',
      ],
      [
        'A program holds an unlocking step in a branch, and the Run goes the other way.',
        'The rule is kept. It forbids extra operations, and does not ask that every step run.',
      ],
      [
        'A request installs a program to run on later events.',
        'This rule does not apply. That is a deployment, whose trace is about the installing.',
      ],
    ],
    scene:
      'The validated program has two steps, `count` and `on`. The trace lists what really ran, and on the broken side it has a third step, `notice`.',
  },
  'trace-names-calls': {
    title: 'A traced step names the catalog entry that it called',
    reason:
      'A catalog entry is something that the Server offers to programs, such as a device or a table. A step’s id is only a label: a step named `lights` could operate a door lock. Without `calls`, a Client can see that the step succeeded but cannot confirm that it touched the thing that was approved.',
    cases: [
      [
        'A step in a loop operates two lights, one on each turn.',
        'Each entry names its own: `on#1` has `"calls": "light.floor2_east"`, and `on#2` has `"calls": "light.floor2_west"`.',
      ],
      [
        'An entry is for a branch, a loop or a step that only computes a value.',
        'It invoked nothing in the catalog, so it needs no `calls`.',
      ],
      [
        'A step invokes `lock.dock_door`, and the lock reports a failure.',
        'The entry still needs `calls`. The rule is about what was invoked, and not about what succeeded.',
      ],
      [
        'A request installs a program for later, instead of running it now (`immediate`) or trying it without effects (a test run).',
        'The rule does not apply, since that trace is about the installing.',
      ],
    ],
    scene:
      'The trace is the record of the steps that ran. A `summary` is its shorter form, which drops the inputs of steps but still has to name what they called.',
  },
  'trace-matches-plan': {
    title: 'A trace corresponds to the plan',
    reason:
      'A plan previews every step that a program could take, and a trace records those that one execution, a Run, did take. The expected set narrows the plan to the arms (the paths of a branch) that were chosen and the loops that were entered. A base id drops loop counters, so `on#1` and `on#2` both match the planned step `on`. If trace and expected set still disagree, one thing was approved and another was done.',
    cases: [
      [
        'A plan has `count`, a loop `each` and its body `dim`, and the trace has `count`, `each`, `dim#1` and `dim#2`.',
        'They correspond. The loop ran, so `dim` is expected, and both numbered entries match it.',
      ],
      [
        'The same loop finds nothing to visit, and the trace has only `count` and `each`.',
        'They still correspond. With no iteration, `dim` is not in the expected set.',
      ],
      [
        'The step `evening` calls a stored program, and the trace has `evening` and `evening/lock`.',
        'Only `evening` is compared with the plan. The entry with a `/` is set aside.',
      ],
      [
        'The plan was made at one `catalog_version`, and the program runs at another, after a device was added.',
        'The rule promises nothing about that plan.',
      ],
      [
        'The trace has a step of the program that only computes or reads a value, and the plan left it out.',
        'The wording of this rule has no room for it, yet another rule lets a plan omit steps that have no outside effect (II 5.6). The checker follows that permission, and lets the entry pass.',
      ],
    ],
    scene:
      'The plan has the branch `busy`, with `on` in its `then` arm and `off` in its `else` arm. The trace says that `busy` took `then`, so the expected set is `busy` and `on`.',
  },
  'success-covers-expected': {
    title: 'The trace of a successful Run shows every expected step',
    reason:
      'A plan previews every step that a program could take, and a trace records those that one execution, a Run, did take. The expected set is the planned steps that should have run, given the branches taken and the loops entered. If the chosen path turns off a light and locks a door, a successful trace needs both. With the locking missing, the Client cannot tell whether the Server skipped it or merely failed to record it.',
    cases: [
      [
        'A loop turns twice, and its planned step `dim` is traced as `dim#1` and `dim#2`.',
        'The rule is kept, since the base id of both entries is the `dim` before the `#`. Had the loop never turned, `dim` would not be expected.',
      ],
      [
        'A branch took `then`, and the step of its `else` arm is not in the trace.',
        'The rule is kept. That step is in the plan, but not in the expected set.',
      ],
      [
        'The planned step `lock` is missing, but the trace has `evening/lock`.',
        'The rule is broken. An id with a `/` is a step of another program that this one called, and does not count.',
      ],
      [
        'The Run fails at its second step, and the third is missing.',
        'The rule does not apply, since it covers only a `success`.',
      ],
      [
        'The chosen arm holds a loop, which never turns.',
        'Read to the letter, II 5.8.4 expects the loop’s body, since it lies in the chosen arm. This edition and its checker expect a step only if every arm and loop around it was entered.',
      ],
    ],
    scene:
      'The program has no branch or loop, so its expected set is the whole plan, `count` and `on`. The step `count` only reads a sensor, but it was planned, and so it must be traced.',
  },
  'incomplete-within-expected': {
    title: 'The trace of an unfinished Run holds only expected steps',
    reason:
      'When a Run (one execution of a program) fails, that can excuse steps missing from its trace, the record of what ran, but never extra ones. The expected set is the steps of the plan, the preview of the program, that lie on the paths that the Run took. An unplanned clean-up step that unlocks a door is something that nobody approved, and leaves the Client more to recover from.',
    cases: [
      [
        'A plan has `on`, `dim` and `notify`, the Run fails at `dim`, and the trace has only `on` and `dim`.',
        'The rule is kept. `notify` was never reached, so it may be missing.',
      ],
      [
        'A branch took `then`, and after a failure the Engine tries the step of the `else` arm.',
        'The rule is broken. That step is in the plan, but not in the expected set.',
      ],
      [
        'The trace has `dim#3`, the third turn of a loop, and `evening/lock`, a step of a program that this one called.',
        '`dim#3` counts as the planned step `dim`, its base id. `evening/lock` has a `/`, and is not compared.',
      ],
      [
        'The trace has a step of the program that only computes or reads a value, and the plan left it out.',
        'The wording of this rule has no room for it, yet another rule lets a plan omit steps that have no outside effect (II 5.6). The checker follows that permission, and lets the entry pass.',
      ],
    ],
    scene:
      'The program has no branch or loop, so its expected set is the whole plan, `on` and `dim`. The Run fails at `dim`, which is given a brightness of 140 percent.',
  },
  'untaken-arms-absent': {
    title: 'A trace leaves out the arms that were not taken',
    reason:
      'An arm is one path of a branch, such as its `then` or its `else`, and a trace is the Server’s record of one execution of a program. A Client reads every trace entry as a step that was executed. If the program turned on the lights instead of unlocking the door, an entry for the door suggests otherwise, even when it is marked as skipped.',
    cases: [
      [
        'A Client wants to know why the step `off` is not in the trace.',
        'It reads the entry of the branch, which stays in the trace and says `"took": "then"`. The plan, the preview of the program, is where both arms are listed.',
      ],
      [
        'A branch in a loop takes `then` on the first turn, and `else` on the second.',
        'The trace has `on#1` and `off#2`, where the number is the turn. It must not have `off#1` or `on#2`.',
      ],
      [
        'The arm that was not chosen holds a loop or another branch.',
        'That loop or branch has no entry either, nor has any step inside it.',
      ],
    ],
    scene:
      'The branch `busy` turns the light on if anyone is in the building, and off otherwise. There are 23 people, so it takes `then`, and the step that turns the light off must have no entry. The first case learns the arms from the plan, and the second shows that the duty holds when no plan was asked for.',
  },
  'no-plan-if-divergent': {
    title: 'A Server offers no plan if its Engine can depart from it',
    reason:
      'A Server that declares `plan` promises a reliable preview of each program, from which the user’s application decides whether to allow it. Suppose the Engine, the part of the Server that runs programs, picks its resources only at run time: it could be approved for one device and then operate another. With no plan, the application knows to be more cautious; with an unreliable one, it confidently approves the wrong effects.',
    cases: [
      [
        'An Engine may merge, drop or add planned steps while it runs, to save time.',
        'Its Server must not declare `plan` for that Language, even if most Runs do keep to the plan. It can still validate and run programs.',
      ],
      [
        'Which arm of a branch runs depends on a sensor reading.',
        'That is no departure, and `plan` may be declared. The plan lists both arms, and the program itself chooses.',
      ],
      [
        'A Run stops halfway because a lock jams, or a device is removed after the plan was made.',
        'Neither is a reason internal to the Engine, so `plan` may be declared.',
      ],
    ],
    scene:
      'This Server declares `plan`, and its plan says that the step `on` calls `light.lobby`. The trace, the record of the Run, shows what the step really called. A Server whose Engine behaves as on the broken side has to stop declaring `plan`.',
  },
};
