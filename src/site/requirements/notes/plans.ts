import { BODY, type Notes } from './note.ts';

export const PLANS_NOTES: Notes = {
  'step-id-reserved-characters': {
    title: 'A step id contains no # and no /',
    reason:
      'A trace, the record of what a Run did, adds `#` to a step’s id to number loop iterations, and `/` to mark steps inside a called program. If an author could name a step `send#2`, it would look like an iteration of `send`. The Model checking the trace could then blame the wrong step.',
    scene:
      'The program has a branch `busy`, with a step `on` inside it, and the plan lists the steps that could run. The id `busy/on` would be read as a step `on` of another program, which `busy` calls.',
  },
  'risk-both-forms': {
    title: 'A risk is stated both as a level and as hints',
    reason:
      '`risk` is the Server’s own word for a danger, which people read; `risk_hints` are the flags `readOnly`, `destructive` and `openWorld`, which mean the same everywhere. A Host cannot know whether a level called `amber` needs approval. Without hints it has to treat even a harmless step as risky, and without the level people lose the readable label.',
  },
  'risk-aggregation': {
    title: 'Risks are combined by their hints, never by their level names',
    reason:
      'Risk names are each Server’s own, so a stranger cannot know whether `external` outranks `write`. If one step deletes a file and another sends an email, the whole program is both destructive and open-world, meaning that it reaches outside the Server. Picking either step as the worst would hide the other danger from whoever approves the Run.',
    scene:
      'The step `count` only reads, while `open` is destructive, so together they are not read-only (true AND false) and are destructive (false OR true). A third step that sent a message outside would make `openWorld` true as well, which no single step’s `risk` name would convey.',
    premises: [
      ['validate_flow', `${BODY}/plan/steps/0/risk_hints/readOnly`],
      ['validate_flow', `${BODY}/plan/steps/1/risk_hints/readOnly`],
    ],
  },
  'plan-when-valid': {
    title: 'A Server that declares plans returns one for every valid program',
    reason:
      'The plan previews a program’s steps and their risks, and the Host reads it to decide whether approval is needed. Suppose a Server drops it because a harmless program drew one warning. The Host has to count missing risk data as risky, so the user is asked to approve something with no preview to judge it by.',
    scene:
      'This Server’s manifest declares `plan`, and the program below is valid. Had it drawn a warning, `diagnostics` would hold that warning, `valid` would still be `true`, and the plan would be owed just the same.',
  },
  'plan-fields': {
    title: 'A plan has its steps and its maximum risk',
    reason:
      'A plan is a preview of a program, made without running it. The Host reads `max_risk_hints`, the combined risk flags of all steps, to decide whether to seek approval, while `steps` shows where the danger lies. Without that list, a user could be told that a program is destructive, but not that it unlocks the dock door.',
  },
  'plan-step-fields': {
    title: 'A plan step states its id, its risk, what it calls and where it lies',
    reason:
      'A plan previews a program, and an arm is one alternative of a branch, such as its `then` or `else`. A step that sends a message once is very different from one inside a loop over all customers. Without `loop`, `arm` and `calls`, whoever approves cannot see what may repeat, what is conditional or what is touched.',
  },
  'plan-control-flow-steps': {
    title: 'Each branch and each loop is a step of the plan',
    reason:
      'A plan previews what a program could do, and its steps point by id to the branch or loop that holds them. If a step says it belongs to the loop `each`, but `each` is not listed, the reference leads nowhere. The Client also cannot match that loop’s entry in the trace to anything planned.',
  },
  'plan-all-arms': {
    title: 'A plan includes every arm of a branch',
    reason:
      'An arm is one of the paths that a branch can take, and a plan is made before anyone knows which will be chosen. Suppose one arm turns on a light and the other unlocks a door. If the plan shows only the light, the Host approves a harmless-looking program that may unlock the door.',
  },
  'plan-loop-body-once': {
    title: 'A plan lists the body of a loop once',
    reason:
      'A plan is made without running anything, so it cannot know how often a loop will turn. A step that switches on each light is one plan step, whether there are two lights or twenty. Without its `loop` field, a Client would expect that step in every Run, and wrongly find it missing when there were no lights.',
    scene:
      'The loop `each` turns off the two lights of a floor, and its body is one step, whose `id` happens to be `do`. That step will run twice, but the plan must list it once, with `"loop": "each"`.',
    premises: [['validate_flow', `${BODY}/plan/steps/1/loop`]],
  },
};
