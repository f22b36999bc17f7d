import { BODY, type Notes } from './note.ts';

export const PLANS_NOTES: Notes = {
  'step-id-reserved-characters': {
    title: 'A step id contains no # and no /',
    reason:
      'A trace, the Server’s record of one execution of a program, adds `#` to a step’s id to number the turns of a loop, and `/` to mark steps inside a called program. If an author could name a step `send#2`, it would look like the second turn of `send`. Whoever reads the trace could then blame the wrong step.',
    cases: [
      [
        'An author names a step `send#2` or `lobby/on`.',
        'Both break the rule, and the Server must reject the program with a diagnostic, a finding that says what is wrong and where. The ids `send_2` and `lobby_on` keep it.',
      ],
      [
        'A trace has entries with the ids `send#1` and `send#2`.',
        'The rule is kept. The program’s step is `send`, and the Server added the numbers to tell two turns of a loop apart.',
      ],
      [
        'A step with the id `tell` sends the message `Dock #2 is open 24/7`.',
        'The rule is kept, since it restricts ids and no other text.',
      ],
    ],
    scene:
      'The Client has a program checked, and the answer holds a plan, which lists the program’s steps by id. In a trace, `dock/open` would be read as the step `open` of another program, called by a step `dock` that does not exist.',
  },
  'risk-both-forms': {
    title: 'A risk is stated both as a level and as hints',
    reason:
      'A Server states a risk for each catalog entry (a device, a table or another thing that programs can use) and for each step of a plan (the preview of a program). `risk` is its own word for the danger, which people read; `risk_hints` are the flags `readOnly`, `destructive` and `openWorld`, which mean the same everywhere. A Host, the application that lets a program run, cannot know whether a level called `amber` needs approval. Without hints it has to treat even a harmless step as risky, and without the level people lose the readable label.',
    cases: [
      [
        'The catalog lists a light sensor, which can do no harm.',
        'Its entry still needs both fields, such as `"risk": "safe"` and `{"readOnly": true, "destructive": false, "openWorld": false}`.',
      ],
      [
        'A step in a plan has `"risk_hints": {"destructive": true}`.',
        'The rule is broken. All three booleans must be there, even those that are false.',
      ],
      [
        'A plan step has hints and no `risk`, because the catalog entry that it calls already has one.',
        'The rule is broken. The entry states the worst that any use could do, and the step states the risk of this one use, so each needs both fields.',
      ],
      [
        'A Server calls its levels `green`, `amber` and `red`.',
        'That is allowed, since each Server chooses its own level names.',
      ],
    ],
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
      'The plan previews a program’s steps and their risks, and the Host reads it to decide whether approval is needed. Suppose a Server drops it because a harmless program drew one warning. The Host has to count missing risk data as risky, so the user is asked to approve something with no preview to judge it by.',
    cases: [
      [
        'A program draws one finding with `"severity": "warning"`, and no error.',
        'The program is valid, so the response must have `"valid": true`, the warning and the plan.',
      ],
      [
        'A program names a device that does not exist, and gets `"valid": false`.',
        'No plan is owed, since a plan previews a valid program.',
      ],
      [
        'A valid program only reads one sensor.',
        'The plan is still owed. The Client does not have to ask for it, and there is no exception for harmless programs.',
      ],
      [
        'A Server does not declare `plan` for the program’s language.',
        'The rule does not apply, and `"valid": true` comes without a plan.',
      ],
    ],
    scene:
      'This Server’s manifest, its description of what it offers, declares `plan`. The tool `validate_flow` checks a program without running it, and the program below is valid.',
  },
  'plan-fields': {
    title: 'A plan has its steps and its maximum risk',
    reason:
      'A plan is a preview of a program, made without running it. Before the program runs, the Host (the application around the model) decides whether to seek approval, and that decision is the risk gate. It reads `max_risk_hints`, the combined risk flags of all steps, while `steps` shows where the danger lies. Without that list, a user could be told that a program is destructive, but not that it unlocks the dock door.',
    cases: [
      [
        'A program reads a sensor in the step `count`, and then unlocks a door in the step `open`.',
        '`steps` lists `count` before `open`. `max_risk` is the Server’s word for the worse of the two, and `max_risk_hints` has `"readOnly": false` and `"destructive": true`.',
      ],
      [
        'Every step of a program only reads.',
        'All three fields are still required. A missing `max_risk_hints` is not a way to say that there is no risk.',
      ],
      [
        'A Host meets `"max_risk": "amber"`, a word that it does not know.',
        'Nothing is wrong: “informative” means that the level is there for people to read. The Host decides from `max_risk_hints`.',
      ],
    ],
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
      'A plan is made without running anything, so it cannot know how often a loop will turn. A step that switches on each light is one plan step, whether there are two lights or twenty. Without its `loop` field, a Client would expect that step in every Run, and wrongly find it missing when there were no lights.',
    cases: [
      [
        'A loop `each` has the two steps `read` and `dim`, and will visit twenty lights.',
        'The plan has three steps: `each`, and then `read` and `dim`, both with `"loop": "each"`.',
      ],
      ['The loop would find no lights at all today.', 'Its body is still listed once.'],
      [
        'A plan lists `dim#1` and `dim#2`, one for each turn.',
        'The rule is broken. Numbered turns belong in the trace, the record of what really ran.',
      ],
    ],
    scene:
      'The loop `each` turns off the two lights of a floor, and its body is one step, whose `id` happens to be `do`. That step will run twice, but the plan must list it once, with `"loop": "each"`. The member `calls_each` is this Server’s own addition, and the rule does not ask for it.',
    premises: [['validate_flow', `${BODY}/plan/steps/1/loop`]],
  },
};
