import type { Notes } from './note.ts';

const PLAN_AND_TRACE =
  'The plan, which validation returns, says which steps a Run will take. The trace, which the Run returns, says which it took. A Host approves a Run by its plan, so the two must agree.';

export const CORRESPONDENCE_NOTES: Notes = {
  'generated-step-ids': {
    title: 'An Engine generates step ids where authors cannot name steps',
    reason:
      'The plan, which previews a program, and the trace, which records its Run, both refer to steps by id. SQL statements have no ids, so the Engine supplies them, always in the same way for the same program. If the second statement got a random id each time, the Client could not match its result to its preview.',
    scene:
      'A query in this Language is plain text, with no place to name a step, so the Engine makes up the ids. The Client runs `count doors` twice. Its only statement must get the same id both times.',
  },
  'generated-step-ids-stable': {
    title: 'A program’s generated step ids are the same wherever they appear',
    reason:
      'A Client compares the plan, a preview of a program, with the trace, the record of its Run, by step id. The closed-sets guide documents the Engine’s conventions, such as whether `s1` means the first statement or the second. Without that explanation, a Model told that `s1` failed could rewrite the wrong statement.',
    scene:
      'A query in this Language is plain text, with no place to name a step, so the Engine makes up the ids. The Client runs `count doors` twice against an unchanged catalog, so both traces must call its statement `stmt-1`. A plan of that query would have to say `stmt-1` too, or the Client could not match it to the trace.',
  },
  'reached-control-flow-traced': {
    title: 'Every branch and loop that a Run reaches is in its trace',
    reason:
      'Finding nothing to do is different from never getting that far. If a branch finds the building occupied and its chosen path has no steps, its entry is the only evidence that the check was made. Without that entry, the Model cannot tell a correct decision to do nothing from a part of the program that was skipped.',
    scene:
      'The loop `each` visits the locks in the lobby. There are none, so the Run reaches the loop and never enters its body.',
  },
  'no-unvalidated-operation': {
    title: 'A Run performs only the operations of the validated program',
    reason:
      'An immediate Run executes a program now, and a test run evaluates it without effects; both rely on the checks made on that program. If a program only turns off the lights, and the Engine helpfully locks the doors too, nobody has checked or approved the locking. The Host’s approval would then no longer limit what happens.',
  },
  'trace-names-calls': {
    title: 'A traced step names the catalog entry that it called',
    reason:
      'A catalog entry is something that the Server offers to programs, such as a device or a table. A step’s id is only a label: a step named `lights` could operate a door lock. Without `calls`, a Client can see that the step succeeded but cannot confirm that it touched the thing that was approved.',
  },
  'trace-matches-plan': {
    title: 'A trace corresponds to the plan',
    reason:
      'A plan lists everything that could run, so the expected set narrows it to the paths actually taken. A base id drops loop counters, so `on#1` and `on#2` both match the planned step `on`; ids with `/` belong to called programs and are set aside. If the two still disagree, the Host approved one thing and got another.',
    scene:
      'Suppose that a plan has a branch `busy`, with `on` in its `then` arm and `off` in its `else` arm: if the Run takes `then`, the expected set is `busy` and `on`. The program below has no branch or loop, so its expected set is the whole plan, `count` and `on`.',
  },
  'success-covers-expected': {
    title: 'The trace of a successful Run shows every expected step',
    reason:
      'The expected set is the planned steps that should have run, given the branches taken and the loops entered. If the chosen path turns off a light and locks a door, a successful trace needs both. With the locking missing, the Client cannot tell whether the Server skipped it or merely failed to record it, so `success` proves little.',
    scene: `${PLAN_AND_TRACE} A step \`dim\` in a loop is traced as \`dim#1\`, \`dim#2\` and so on, and its base id is the \`dim\` before the \`#\`. An id with a \`/\` is a step inside a program that this one calls, which the plan does not list.`,
  },
  'incomplete-within-expected': {
    title: 'The trace of an unfinished Run holds only expected steps',
    reason:
      'Failure can excuse missing steps, but never extra ones. The expected set is the planned steps on the paths that the Run took: if there are three and the second fails, the third may be absent. An unplanned clean-up step that unlocks a door, however, is something the Host never approved, and leaves the Client more to recover from.',
    scene:
      'The program has no branch or loop, so its expected set is the whole plan, `on` and `dim`. The Run fails at `dim`, which is given a brightness of 140 percent. An entry’s base id is its id without loop counters, so `dim#2` would count as `dim`.',
  },
  'untaken-arms-absent': {
    title: 'A trace leaves out the arms that were not taken',
    reason:
      'An arm is one path of a branch, and a Client reads every trace entry as a step that was executed. If the Run turned on the lights instead of unlocking the door, an entry for the door suggests otherwise, even when marked as skipped. The Client’s comparison with the plan then finds a step that should not have run.',
    scene:
      'The branch `busy` turns the light on in its `then` arm if anyone is in the building, and off in its `else` arm otherwise. There are 23 people, so the Run takes `then`. A plan lists both arms, but the trace must have no entry for the step that turns the light off.',
  },
  'no-plan-if-divergent': {
    title: 'A Server offers no plan if its Engine can depart from it',
    reason:
      'Declaring `plan` promises that the preview can be relied on. An Engine that picks its resources only at run time could be approved for one device and then operate another. With no plan, the Host knows to be more cautious; with an unreliable one, it confidently approves the wrong effects.',
    scene: PLAN_AND_TRACE,
  },
};
