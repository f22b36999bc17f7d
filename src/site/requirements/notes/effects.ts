import type { Notes } from './note.ts';

export const EFFECTS_NOTES: Notes = {
  'risk-consistent': {
    title: 'A risk level agrees with the hints beside it',
    reason:
      'People read the `risk` label, while the Host acts on the true-or-false flags in `risk_hints`. Suppose that dropping a table is labelled `safe` but flagged `destructive: true`. The Host stops to ask for approval, but the user sees the reassuring word and may agree to a deletion that cannot be undone.',
  },
  'discover-no-side-effects': {
    title: 'Reading the manifest changes nothing',
    reason:
      'The manifest describes what a Server offers, and every Client has to read it before doing anything else. At that point the Client knows nothing about the Server’s risks and has approved nothing. If the read sent a notice or changed a setting, merely connecting would have consequences that no Host had a chance to prevent.',
  },
  'validate-no-side-effects': {
    title: 'Validating a program changes nothing',
    reason:
      'A Model validates draft after draft, before the Host has approved any of them to run. If checking a program that sends a message really sent it, five revisions would mean five messages. Unfinished and mistaken drafts would act on the world, bypassing the approval that is meant to come first.',
  },
  'execute-processing-order': {
    title: 'An execute request is checked in order, and the first failure decides',
    reason:
      'A request can be wrong in several ways at once, and a fixed order makes every Server report the same one. If a light is removed after validation, the program becomes invalid, but the cause is `catalog_drift`: the available names have changed. Reporting only the symptom sends the Model hunting for its own mistake, and executing before the checks finish risks unwanted effects.',
  },
  'catalog-drift-refusal': {
    title: 'A Run with a stale catalog version is refused without effects',
    reason:
      'Drift is a change in the catalog, the Server’s list of usable names, between checking a program and running it. A program that unlocks every door in the lobby is still valid after a new door is added, but now does more than the Host approved. Refusing before anything happens lets the Client check the program again safely.',
    scene:
      'A `catalog_version` is a token for one state of the catalog. The Client sends an `expected_catalog_version` that is not the current token, as it would if the catalog had changed since it validated.',
  },
  'execute-revalidates': {
    title: 'A Server validates an inline program again before it runs it',
    reason:
      'An inline program is one sent in the request itself, and the Client may have edited it since validation or never validated it. If its third step names a device that does not exist, running unchecked could carry out two steps and then fail. Checking first leaves everything untouched and gives the Model the diagnostics that it needs for a repair.',
  },
  containment: {
    title: 'A Run executes nothing outside its program',
    reason:
      'Validation and approval both examine one particular program, so they are worthless if the Engine, the software that runs it, does something else. If a `program_ref` names a stored program that dims the lobby, and the Engine runs an edited copy that also unlocks a door, the user gets an effect that nobody checked.',
  },
  'partial-failure-response': {
    title: 'An unfinished Run reports its failure and its trace so far',
    reason:
      'A Run that stops halfway may already have changed things, and its trace, the step-by-step record, shows which. If a program sends a notice and then fails to lock a door, the Model needs to see both facts. Given only a failure, it may send the notice again; given `ok: true`, it may believe that the door is locked.',
    scene:
      'The program is valid, but a step fails while it runs, because a brightness of 140 is out of range. The steps before it have already had their effects.',
  },
  'execution-mode-semantics': {
    title: 'A Server runs or installs a program as its declared mode says',
    reason:
      'Some programs act at once, while others are installed to wait for an event, such as a door opening. For those, the plan, the Server’s preview of steps and risks, is what the Host uses to decide on approval. If it described only the harmless act of installing, a program that later erases records could be installed without anyone being asked.',
    scene:
      'The mode `immediate` runs a program now, while `deploy` only installs it: deploying “unlock the door at 18:00” unlocks nothing yet, but its plan must list the unlocking. A test run, shown here, goes through the steps and must change nothing. Compare `light.lobby` before and after the test run that dims it to 40.',
  },
};
