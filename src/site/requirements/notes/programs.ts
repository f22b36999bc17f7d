import type { Notes } from './note.ts';

export const PROGRAMS_NOTES: Notes = {
  'catalog-for-bound-names': {
    title: 'A Language whose names depend on live state has a catalog',
    reason:
      'The catalog is the Server’s inventory of things that a program can name today, such as tables or devices. No guide can say that `light.lobby` was installed this morning. Without a catalog, the Model has to guess names, and keeps writing programs that are grammatical but rejected.',
    scene:
      'A program’s `light.lobby` is an environment-bound name: it is valid only while the building has that device. The checker asks for no proof from a Server that declares `catalog`. To the other it sends a program with the unknown `light.loby`, and the refusal shows that validity depends on live state.',
  },
  'reject-reserved-characters': {
    title: 'A Server rejects a step id that contains # or /',
    reason:
      'Traces, the records of Runs, use `#` for loop iterations and `/` for steps of called programs. A step named `lobby/on` would thus look like step `on` in a program called by `lobby`. A diagnostic, a structured finding from validation, lets the Model rename it; accepting it leaves the Model with a misleading trace.',
  },
  'catalog-obligation': {
    title: 'A Server declares a catalog when validity depends on live state',
    reason:
      'Environment-bound names refer to things that exist on the Server now, and the catalog is where a Client looks them up. A query on `orders` is valid today and invalid once that table is renamed, although its text is unchanged. Without a catalog, the Model has no dependable way to find the new name and repair the query.',
    scene:
      'A program’s `light.lobby` is an environment-bound name: it is valid only while the building has that device. The checker asks for no proof from a Server that declares `catalog`. To the other it sends a program with the unknown `light.loby`, and the refusal shows that validity depends on live state.',
  },
  'constraint-fallback': {
    title: 'A finding with no code of its own has the code constraint',
    reason:
      'A Language’s list of error codes is fixed, yet nobody foresees every way in which a program can be wrong, so `constraint` is the catch-all. A new quota check can use it and explain itself in the message. Borrowing `unknown_device` instead would send the Model off to correct a name that was right.',
    scene:
      'A brightness of 140 percent is out of range. The device and the action both exist, and this Language has no code of its own for a number out of range.',
  },
  'error-status-fallback': {
    title: 'A failure that no other status describes gets the status error',
    reason:
      'The status `error` tells a Client the least, so it is the last resort. If a Server uses it for an invalid program, the Client misses the `validation_error` that would have told it to repair the program and that nothing ran. If each Server invents its own word for a plain failure, Clients have no common name to recognise.',
    scene:
      'The query is valid and starts to run, but no row matches, so there is nothing to average. It was not refused, and this Server has no more specific status for such a failure.',
  },
  'trace-flat-order': {
    title: 'A trace lists each execution of a step once, in order',
    reason:
      'Programs nest, but a trace is a single list that reads from top to bottom. A loop over three lights gives an entry for the loop, then three entries for the step inside it. If these were merged, nested or shuffled, a Client could not reliably tell which light failed or what had already happened by then.',
  },
  'bounded-evaluation': {
    title: 'An Engine evaluates every program within limits',
    reason:
      'Anyone who can send a program can make the Engine work, even by asking only for validation. A short program can call stored programs that each call several more, and grow enormously when those calls are opened out, which is what expansion means. Without limits, one such request can exhaust the Server and deny service to every other caller.',
    scene:
      'This Engine limits a Run to 500 steps, one of the five limits that the rule asks for. The program is short and valid, but its six nested loops over the lights would take more, so the Engine must stop it. The checker also mentions an oversized program that it sent for validation, which is not shown.',
  },
  'validation-bound-error': {
    title: 'Validation that reaches a limit answers with bounds_exceeded',
    reason:
      'A validation that stops at a limit has reached no verdict. If a deeply nested program exhausts the Server’s allowance, `valid: false` would send the Model looking for a mistake that may not exist, and `valid: true` would vouch for unchecked steps. `bounds_exceeded` tells the Client that the check itself could not be finished.',
    scene: 'The program is deliberately larger than the 64 KiB that this Server accepts. Only its start is shown.',
  },
  'execute-is-bounded': {
    title: 'An execute call stays within the Server’s limits',
    reason:
      'The Client waits for a single response, so a program has to finish within the call that started it. Bounds are the Server’s limits on how much work that call may do. Without them, an endless loop or a program that keeps calling itself leaves the Client waiting and uses up resources that other callers need.',
    scene:
      'This Server bounds a Run at 500 executed steps. The program is short and valid, but its six nested loops would take more steps than that. The checker also mentions an oversized program that it tried first, which is not shown.',
  },
};
