import { BODY, type Notes } from './note.ts';

export const PLANS_NOTES: Notes = {
  'step-id-reserved-characters': {
    title: 'A step id contains no # and no /',
    reason:
      'These are the two characters with which a trace, the record of one execution of a program, extends ids: `send#2` is the second turn of `send` in a loop, and `dock/open` is the step `open` of another program that the step `dock` called. There is no way to escape them. A Client that compares a trace with the program’s preview sets aside every id with a `/`, so a step that its author named `dock/open` could unlock a door and seem never to have run.',
    cases: [
      [
        'An author names a step `lobby/on`, and the Server quietly renames it `lobby_on`.',
        'That does not mend it. The Server must reject the program with a diagnostic, a finding that says what is wrong and where.',
      ],
      [
        'A Client makes step ids from file paths or JSON Pointers, such as `reports/june`.',
        'The Client breaks the rule, which binds the sender of a program as well as the Server.',
      ],
      [
        'A trace has entries with the ids `send#1` and `send#2`.',
        'The rule is kept. The program’s step is `send`, and the Server added the numbers.',
      ],
      [
        'A step has the id `dock.open` or `dock:open`, and sends the message `Dock #2 is open 24/7`.',
        'The rule is kept. It reserves just these two characters, and only in ids. A Language may have stricter rules of its own.',
      ],
    ],
    scene:
      'The Client has a program checked, and the answer holds a plan, which lists the program’s steps by id. In a trace, `dock/open` would be read as the step `open` of another program, called by a step `dock` that does not exist.',
  },
  'risk-both-forms': {
    title: 'A risk is stated both as a level and as hints',
    reason:
      'The hints look like MCP’s tool annotations, but unlike those they are not optional and have no defaults: `readOnly`, `destructive` and `openWorld` are all written out, even when false. The Host, the application that lets a program run, must count missing risk data as risky, and it cannot fall back on `risk`, since a word such as `amber` is the Server’s own and is there for people to read. So a Server that omits `"destructive": false` makes its users approve even the reading of a sensor.',
    cases: [
      [
        'A light sensor has `"risk": "safe"` and `"risk_hints": {"readOnly": true}`, since the rest seems to follow.',
        'The rule is broken, and the rest does not follow. Fetching a web page is read-only and also open-world, which means that it reaches outside the Server.',
      ],
      [
        'A plan step, one step in the preview of a program, has no risk fields, because the catalog entry (the device or table) that it calls has them.',
        'The rule is broken. A door’s entry is destructive because some program could unlock it, while a step that only locks it is not. Nothing is inherited.',
      ],
      ['A plan step is a branch or a loop, and calls nothing.', 'It needs both fields too.'],
    ],
    scene:
      'The Client reads the catalog entry of a door lock. The broken side looks as if it said the same in fewer words, but an absent hint is unknown, and not false.',
  },
  'risk-aggregation': {
    title: 'Risks are combined by their hints, never by their level names',
    reason:
      'Risk names are each Server’s own, so a stranger cannot know whether `external` outranks `write`. If one step deletes a file and another sends an email, the whole program is both destructive and open-world, meaning that it reaches outside the Server. Picking either step as the worst would hide the other danger from whoever approves the Run.',
    cases: [
      [
        'Nine steps only read a table, and a tenth updates a row.',
        'The combined `readOnly` is `false`. One step that writes is enough.',
      ],
      [
        'One step has only `destructive` set, and another has only `openWorld` set.',
        'The result is `{"readOnly": false, "destructive": true, "openWorld": true}`, although no single step has those hints.',
      ],
      [
        'A Client ranks the levels `low`, `medium` and `high`, and takes the hints of the step that ranks highest.',
        'The rule is broken, however obvious the order looks. It binds a Client as much as a Server.',
      ],
    ],
    scene:
      'The answer holds a plan, a preview of the program, whose `max_risk_hints` combine the hints of its steps. The step `count` only reads, while `open` is destructive, so together they are not read-only (true AND false) and are destructive (false OR true).',
    premises: [
      ['validate_flow', `${BODY}/plan/steps/0/risk_hints/readOnly`],
      ['validate_flow', `${BODY}/plan/steps/1/risk_hints/readOnly`],
    ],
  },
  'plan-when-valid': {
    title: 'A Server that declares plans returns one for every valid program',
    reason:
      'Leaving out the plan, the preview of a program’s steps and risks, is no way to say “nothing to worry about”. It says the opposite: the Host, the application that lets a program run, must count missing risk data as risky. There is also no separate request for a plan, so the validate response is the only place to get one. A Server that skips it for harmless programs, or returns early at the first warning, makes the user approve a program with no preview to judge it by.',
    cases: [
      [
        'A validator returns as soon as its list of findings is not empty, and the only finding is a warning.',
        'The rule is broken. Only a finding of severity `error` makes a program invalid, so the response needs `"valid": true`, the warning and the plan together.',
      ],
      [
        'The Client has the same program validated a second time, and the Server omits the plan that it has already sent.',
        'The rule is broken. Every response for a valid program has the plan.',
      ],
      [
        'The Server can plan most programs of a Language, but not those that pick their devices in ways that it cannot foresee.',
        'It cannot call such a program valid and omit the plan. `plan` is declared for the whole Language or not at all.',
      ],
      ['A program gets `"valid": false`.', 'No plan is owed, not even for the steps that were in order.'],
    ],
    scene:
      'This Server declares `plan`. The program reads a sensor and turns on a light, and on the kept side its plan shows that it is neither destructive nor open-world, so it can run without approval. On the broken side the Host has to ask.',
  },
  'plan-fields': {
    title: 'A plan has its steps and its maximum risk',
    reason:
      'A plan is a preview of a program, and it states its maximum twice because it has two readers. The risk gate, the code in the user’s application that decides whether to ask for approval, reads only `max_risk_hints`. The person who is asked reads `max_risk`. The two are worked out differently: the level is the highest in the Server’s own ranking, while the hints are combined one by one over all the steps. “Informative” does not mean that the level may be wrong, or a user will approve an unlocking that is labelled `safe`.',
    cases: [
      [
        'One step deletes a file, and another sends an email. The Server ranks deleting highest, and copies that step’s level and hints.',
        'The level is right, and the hints are wrong. They must have both `destructive` and `openWorld`, although no single step does.',
      ],
      [
        'The only dangerous step lies on a path of a branch that would not be taken today.',
        'It is in `steps`, and counts towards both maxima. A plan covers all that could run.',
      ],
      [
        'Every step of a program only reads, so the Server omits `max_risk_hints`.',
        'The rule is broken, and the gate has to ask for approval, since missing risk data counts as risky.',
      ],
    ],
    scene:
      'The step `count` has the level `safe`, and `open`, which unlocks a door, has `destructive`. Levels are the Server’s own words, and their spelling says nothing about their rank.',
  },
  'plan-step-fields': {
    title: 'A plan step states its id, its risk, what it calls and where it lies',
    reason:
      'A plan previews a program, and an arm is one alternative of a branch, such as its `then` or `else`. A step that sends a message once is very different from one inside a loop over all customers. Without `loop`, `arm` and `calls`, whoever approves cannot see what may repeat, what is conditional or what is touched.',
    cases: [
      [
        'A step outside any branch or loop only computes a value.',
        'It has `id`, `risk` and `risk_hints`, and no `arm` or `loop`. Its `calls` must be absent, and not `null`.',
      ],
      [
        'A step lies in the loop `rooms`, which itself lies in the loop `floors`.',
        'It has `"loop": "rooms"`, the innermost loop only. The step for `rooms` has `"loop": "floors"`.',
      ],
      [
        'A step locks `lock.dock_door`, whose catalog entry is destructive because the door can also be unlocked.',
        'The step has `"calls": "lock.dock_door"` and the risk of locking alone, which need not be destructive. That is what “this use” means.',
      ],
    ],
    scene:
      'The step `on` lies in the `then` arm of the branch `busy`. Its `arm` must name both, since a program can have several branches that each have a `then`.',
  },
  'plan-control-flow-steps': {
    title: 'Each branch and each loop is a step of the plan',
    reason:
      'A plan is a flat list of the steps that a program could take, made by the Engine, the part of the Server that checks and runs programs. Steps point by id to the branch or loop that holds them, so if the loop `each` is not listed, `"loop": "each"` leads nowhere. The field `calls` names the device or other catalog entry that a step invokes. A branch or loop only steers, so `calls` on it would announce an operation that never happens.',
    cases: [
      [
        'A branch `busy` chooses between the steps `on` and `off`.',
        'The plan has three steps: `busy`, `on` and `off`. Listing only the two that touch a device breaks the rule.',
      ],
      [
        'A loop `each` holds one step, `dim`, which calls a light.',
        'The plan has `each` without `calls`, and `dim` with `calls` and `"loop": "each"`. The loop does not take on the calls of its body.',
      ],
      [
        'A branch lies inside a loop.',
        'Both are plan steps, and neither has `calls`. The branch has a `loop` field, like any other step of the body.',
      ],
    ],
    scene:
      'The branch `busy` turns the lobby light on or off. It is the first step of the plan on both sides, and only its `calls` differs.',
  },
  'plan-all-arms': {
    title: 'A plan includes every arm of a branch',
    reason:
      'An arm is one of the paths that a branch can take, and a plan is made before anyone knows which will be chosen. Suppose one arm turns on a light and the other unlocks a door. If the plan shows only the light, the Host approves a harmless-looking program that may unlock the door.',
    cases: [
      [
        'The `else` arm of the branch `busy` unlocks a door, but the building is occupied, so today the program would take `then`.',
        'The unlocking step must still be in the plan, with `"arm": {"branch": "busy", "label": "else"}`. It makes the whole plan destructive.',
      ],
      [
        'A plan lists the steps of both arms, with no `arm` fields.',
        'The rule is broken. A Client would expect both steps to run every time.',
      ],
      [
        'A branch has a `then` arm with one step, and an empty `else` arm.',
        'The plan has the branch and that one step. An empty arm has nothing to list.',
      ],
    ],
    scene:
      'The branch `busy` turns the lobby light on or off. `validate_flow` returns the plan, and `run_flow` returns the trace, the record of the steps that really ran.',
  },
  'plan-loop-body-once': {
    title: 'A plan lists the body of a loop once',
    reason:
      'A plan, the preview of a program, never says how often a step will run, even when the Engine could count. It has one step for each step that was written, and the `loop` field means “any number of times, perhaps none”. A Client relies on that when it compares the plan with what ran: it matches the turns `dim#1` and `dim#2` to the one planned `dim`, and excuses a missing `dim` only if its loop never turned. Without `loop`, it would report a lost step whenever there were no lights.',
    cases: [
      [
        'A loop goes over a fixed list of three lights, so the Engine plans `dim#1`, `dim#2` and `dim#3`.',
        'The rule is broken, although the count is certain. Numbered turns belong in the trace, the record of what ran.',
      ],
      ['The loop would find no lights at all today.', 'Its body is still listed once, and its risk still counts.'],
      [
        'The one step calls a different device on each turn, and `calls` has room for one.',
        'It is still one plan step. The specification does not say which device to name. This site’s Server names the first, lists them all in `calls_each`, and gives a risk that covers them all.',
      ],
      [
        'The step lies in the loop `rooms`, inside the loop `floors`.',
        'It is listed once, with `"loop": "rooms"`. The step for `rooms` has `"loop": "floors"`.',
      ],
    ],
    scene:
      'The loop `each` turns off the two lights of a floor, and its body is one step, whose `id` happens to be `do`. That step will run twice, but the plan must list it once, with `"loop": "each"`. The member `calls_each` is this Server’s own addition, and the rule does not ask for it.',
    premises: [['validate_flow', `${BODY}/plan/steps/1/loop`]],
  },
};
