import type { Notes } from './note.ts';

const PROMOTED_ROPE = 'The promoted program `add_rope` uses the counter `ropes`.';

export const PROMOTION_NOTES: Notes = {
  'promoted-in-catalog': {
    title: 'A promoted program is listed in the catalog',
    reason:
      'Stored, or promoted, programs have no list of their own in Pilotage. They go in the same catalog as the tables and devices that programs name, and the `id` of the entry is the `program_ref` by which a Client runs one. That entry takes the place of validation: the Client never sees the program’s text, so the entry is where it learns what input to send and whether to ask the user first. A program that runs but is not listed can be used only by someone who already knows its name.',
    cases: [
      [
        'A program is promoted while another Client is between checking a program of its own and running it.',
        'The new entry changes the catalog’s version token for everyone who can see it, so that Client’s request with the old token is refused, and it checks again.',
      ],
      [
        'A promoted program takes no input.',
        'Its entry still needs an `input_schema`, for example one that describes an empty object. The Server checks each request’s `input` against it.',
      ],
      [
        'A Client looks for promoted programs by filtering on `"kind": "program"`.',
        'It may find none. The Engine, the software that runs the programs, chooses the word, which may be `automation` or `saved_query`.',
      ],
      [
        'Ana promotes a program that Ben may not see.',
        'It is in her catalog and not in his. Each caller’s catalog has only what that caller may see.',
      ],
    ],
    scene:
      'The program `auto_dim_the_lobby` has just been promoted. Both Servers return its entry to a Client that asks for it by id. Look at whether a Client that does not know the id would find it in the list.',
  },
  'promoted-ref-immutable': {
    title: 'A program reference always names the same body',
    reason:
      'A `program_ref` is the identifier by which a Client runs a stored program without sending or seeing its text, or body. Suppose a user has come to trust one that dims the lights. If someone could replace the body under that reference, the very same request might unlock a door tomorrow.',
    cases: [
      [
        'A Server hands out `report@1`, and `report@2` after an edit.',
        'The rule is kept, because each reference is specific to one version. A fresh random id for each changed body would do as well.',
      ],
      [
        'A Server offers `report@latest`, which follows every edit.',
        'The rule is broken, because one reference names different bodies over time.',
      ],
      [
        'An operator corrects a brightness from 40 to 45 in a stored program.',
        'However small the change, the corrected body needs a new reference.',
      ],
      [
        'The same reference gives different results on two days, because its `input` or the data differs.',
        'The rule is kept. Only the program’s text has to stay the same.',
      ],
    ],
    scene:
      'To promote a program is to store it, which this Server does with its tool `promote_flow`. One program has already been promoted under the name “Dim the lobby”, and has the ref `auto_dim_the_lobby`. The Client now promotes a different program under that name.',
  },
  'promoted-risk-honest': {
    title: 'A promoted program never looks safer than its body',
    reason:
      'The aggregate is taken flag by flag, and is not the hints of the “worst” step: `readOnly` may be true only if it is true of every step, while `destructive` and `openWorld` must be true if they are true of any. A promoted program is stored on the Server and run by reference, so a Client sees only its catalog entry and not its steps, or body. The entry’s `destructive` and `openWorld` then decide whether approval is needed, and `readOnly` plays no part in that.',
    cases: [
      [
        'One step deletes local records, and another sends an email. The Server copies the hints of the deletion, as the riskier step.',
        'The rule is broken. The entry needs `destructive: true` from the one step, and `openWorld: true`, for reaching outside the Server, from the other.',
      ],
      [
        'The deletion is in a branch that no execution has ever taken.',
        'The entry must still have `destructive: true`. Every step of the body counts.',
      ],
      [
        'An administrator has reviewed the program, and wants it marked read-only so that users are not asked each time.',
        'The rule is broken if any step writes. The hints say what the program can do, and not how far it is trusted.',
      ],
      [
        'Every step only reads, but the entry says `readOnly: false`.',
        'The rule is kept. An entry may look riskier than its body, but never safer.',
      ],
    ],
    scene:
      'The program that is validated here is the body of `auto_dim_the_lobby`, so `max_risk_hints` shows the combined risk of its steps. Look at `openWorld`: dimming a light stays within the building, but the step `notify` sends a message out. The checker also mentions two further programs that it promoted, which are not shown.',
  },
  'promotion-baseline-recorded': {
    title: 'Promotion records the catalog entries that the program relies on',
    reason:
      'Promoting a program stores it for reuse, and the baseline is a snapshot of the catalog entries, such as devices or tables, that it names. Its text cannot change, but a device that it calls might later become destructive. Without the old values to compare before each Run, or execution, the Server would keep running it under a rating that was no longer true.',
    cases: [
      [
        'After the promotion, a light that the program calls gains a required argument in its `input_schema`.',
        'The entry no longer matches the baseline, so the Run is refused with the status `promotion_drift`.',
      ],
      [
        'The light’s `kind`, its `risk`, its `risk_hints` or its `languages`, the kinds of program that may use it, changes instead.',
        'The result is the same. Each of the six fields counts, even if the program would still work.',
      ],
      [
        'Only the light’s `description` is reworded.',
        'The program still runs, because that field is not in the baseline.',
      ],
      [
        'A door that the program never names gets a new schema.',
        'The program still runs. The baseline holds only the entries that it refers to.',
      ],
    ],
    scene: `${PROMOTED_ROPE} Since the promotion, the \`output_schema\` of that entry has changed. The Server’s own tool \`read_counters\` shows whether the program ran.`,
  },
  'promotion-baseline-excludes': {
    title: 'Renaming or describing an entry anew does not break a promoted program',
    reason:
      'A promoted program is one that the Server stores, and its baseline is a snapshot of the catalog entries, such as devices, that it uses. Any mismatch with that snapshot is reported as `promotion_drift`, and disables the program’s reference for good. Changing a lamp’s display name or adding a tag alters nothing that the program does. If such edits counted, tidying the catalog would break working programs for everyone who runs them.',
    cases: [
      [
        'The `name` of `light.lobby` changes from “Lobby light” to “Foyer light”, and it gains a tag.',
        'The program must not be refused for that. Programs refer to the entry’s `id`, which is unchanged.',
      ],
      [
        'The entry’s `revision`, a value that changes with any edit, goes from `"7"` to `"8"`.',
        'That alone is no mismatch, so a Server cannot take the shortcut of comparing revisions.',
      ],
      [
        'The same edit also changes the entry’s `input_schema`.',
        'Now the program is refused. The schema is part of the baseline, as are `kind`, `output_schema`, `risk`, `risk_hints` and `languages`.',
      ],
    ],
    scene: `${PROMOTED_ROPE} Since the promotion, only the description of that entry has been edited, which cannot change what the program does.`,
  },
  'promotion-mismatch-terminal': {
    title: 'A promoted program that has drifted must be promoted again',
    reason:
      'To promote a program is to store it under a name, its `program_ref`, along with a baseline: a snapshot of the catalog entries, such as devices, that it uses. After a mismatch, say because a device now takes different arguments, the Client is told `promotion_drift` and can stop retrying and tell the operator. If the old reference could revive, that answer would be unreliable, and the program could resume without being promoted again.',
    cases: [
      [
        'After a mismatch, an operator promotes the very same text again.',
        'It gets a new reference and a baseline of today’s catalog. The old reference stays unusable.',
      ],
      [
        'The Server updates the old baseline, so that callers can keep their reference.',
        'The rule is broken. A new baseline comes only with a new promotion and a new reference.',
      ],
      [
        'A Client sends the program’s text in the execute request, in place of the reference.',
        'That is allowed, and the text is validated like any other. Only running by the old reference is barred.',
      ],
    ],
    scene: `${PROMOTED_ROPE} Since the promotion, the \`output_schema\` of that entry has changed. Between the two Runs, the schema is put back as it was.`,
  },
  'promotion-drift-refusal': {
    title: 'A promoted program is refused once the entries that it uses have changed',
    reason:
      'A promoted program is one that the Server stores under a name, its `program_ref`. Its baseline records how the catalog entries that it uses, such as devices, looked when it was stored. It is not validated again before a Run, or execution. If a light that it uses has since changed, only this comparison stops a program that could fail halfway, with some changes already made.',
    cases: [
      [
        'Only the device in the program’s last step has a new `input_schema`.',
        'The Server must refuse before the first step, so that nothing takes effect.',
      ],
      [
        'A device that the program uses has become less risky, and the program would still work.',
        'The Server must still refuse. Any difference from the baseline counts.',
      ],
      [
        'The Client sends the current `expected_catalog_version`, or none at all.',
        'The baseline is compared either way. That member shows only what the Client has seen, and not what the program was stored against.',
      ],
      [
        'A device that the program does not use changes, or a description is reworded.',
        'Neither is in the baseline, so this rule refuses nothing.',
      ],
    ],
    scene:
      'The promoted program `add_rope` uses the counter `ropes`, whose `output_schema` has changed since the promotion. The two statuses ask different things of a Client: after `catalog_drift` it reads the catalog again and retries, while `promotion_drift` says that this reference will never run again.',
  },
};
