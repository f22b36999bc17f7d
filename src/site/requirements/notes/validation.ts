import type { Notes } from './note.ts';

const NEEDS_CONTEXT = 'Every query of this Language needs a `context` that names the day to look at.';

export const VALIDATION_NOTES: Notes = {
  'context-schema-presence': {
    title: 'A Language has a context schema exactly when it needs a context',
    reason:
      'Some programs use variables or types defined elsewhere, which the Client supplies as `context`; `context_schema` describes their shape and signals that they are needed. Without it, a Model can see a correct formula rejected and not know what to send. Publishing it needlessly makes the Model invent definitions that the Language has no use for.',
    scene: NEEDS_CONTEXT,
  },
  'diagnostic-fields': {
    title: 'A diagnostic has a severity, a code, a path and a message',
    reason:
      'A diagnostic is one problem found when a program is checked. An `error` with the code `unknown_device` at `/steps/0/device` tells the Model that it has to act, what is wrong and which value to change. Given only the words “invalid program”, it has to guess, and may rewrite parts that were correct.',
  },
  'input-finding-code': {
    title: 'A finding on the input has the code input_binding',
    reason:
      '`input` is the data supplied to a program, separate from its text. If it is `{"level": "high"}` where a number is needed, `input_binding` with the path `/level` directs the Model to that value. Under another code, the Model would look for `/level` in the program itself, and might alter something that was right.',
  },
  'context-finding-code': {
    title: 'A finding on the context has the code context_binding',
    reason:
      '`context` holds definitions sent alongside a program, and this code tells the Client that the path leads into those definitions. If its `day` has the wrong type, the path is `/day`; the empty path means the context as a whole. Reported any other way, the fault sends the Model searching a program that may be correct.',
    scene: NEEDS_CONTEXT,
  },
  'validity-rule': {
    title: 'A program is valid exactly when no diagnostic is an error',
    reason:
      'A Client reads `valid` to decide whether to keep revising a program or move towards running it. If a mere warning made it `false`, the Model could go on rewriting a usable program over something that it cannot fix. If it were `true` despite an error, the Client would be encouraged to run a broken one.',
    scene:
      'The program misspells `light.lobby`, which is an error, so `valid` must be `false`. If its only diagnostic had `"severity": "warning"`, `valid` would have to be `true`.',
  },
  'context-schema-declared': {
    title: 'A Language that needs a context declares its schema',
    reason:
      'A context supplies definitions from outside a program, such as the types of its variables, and `context_schema` describes its shape. The manifest, the Server’s description of itself, is where a Client learns that one is needed. Without the declaration, a Client sends a correct program, sees it fail, and has no schema from which to build the missing part.',
    scene: NEEDS_CONTEXT,
  },
  'context-required': {
    title: 'A missing or wrong context gets a diagnostic',
    reason:
      'A context holds outside values needed to check a program, and `context_binding` is the diagnostic code for a fault in it. If a Client gives a number where the schema wants a date, that code tells the Model to fix the context and leave the program alone. A Server that guesses instead could approve a query for the wrong day.',
    scene: NEEDS_CONTEXT,
  },
  'context-undeclared-rejected': {
    title: 'A context that the Language does not take gets a diagnostic',
    reason:
      'A context holds definitions from outside a program, and `context_binding` is the diagnostic code for a fault in it. Suppose a Client supplies variable types to a Language that has no use for them. If the Server drops them silently and answers that the program is valid, the Client believes that it was checked against those types when it never was.',
    scene: 'This Language takes no context: its entry in the manifest has no `context_schema`.',
  },
  'references-without-plan': {
    title: 'Without a plan, a Server should list the entries that a program uses',
    reason:
      'A Host judges a program’s risk before letting it run, normally from the plan, a preview of its steps. Failing that, `references` can show that the program uses only a temperature sensor, whose risk the Host can look up in the catalog. With neither, every execution needs approval, however harmless it is.',
  },
  'promoted-input-checked': {
    title: 'The input of a promoted program is checked against its schema',
    reason:
      'A Client that runs a stored program by name does not validate it first, and relies on the `input_schema` in the catalog to know what to send. If that asks for a number and the Client sends `"half"`, an unchecked Run could fail midway or use a value that nobody chose. A refusal lets the Model correct it before anything changes.',
    scene:
      'The catalog lists `auto_dim_the_lobby`, a program that was promoted earlier: the Server keeps its body, and a Client runs it by that ref.',
  },
  'execute-context-checked': {
    title: 'The context of an execute request is checked against its schema',
    reason:
      'A context is extra data sent beside a program, such as the day that a query concerns. If a Client sends one to a Language that takes none, and the Server quietly drops it, the Model believes that its data shaped the result. It may then report an answer for the wrong day.',
    scene:
      'The `context_schema` of this Language asks for the day to look at, as a date such as `2026-07-24`. The Client sends `someday` straight to `run_query`, without validating first.',
  },
};
