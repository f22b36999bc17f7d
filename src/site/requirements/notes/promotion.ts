import type { Notes } from './note.ts';

const PROMOTED_ROPE = 'The promoted program `add_rope` uses the counter `ropes`.';

export const PROMOTION_NOTES: Notes = {
  'promoted-in-catalog': {
    title: 'A promoted program is listed in the catalog',
    reason:
      'A promoted program is one that the Server stores so that Clients can run it by reference. Such a Client sees only the catalog entry, not the program’s text. If a stored report is missing from the catalog, the Model cannot learn that it needs a date, and the Host cannot look up its risk.',
    scene:
      'The catalog lists `auto_dim_the_lobby`, a program that was promoted earlier: the Server keeps its body, and a Client runs it by that ref.',
  },
  'promoted-ref-immutable': {
    title: 'A program reference always names the same body',
    reason:
      'A `program_ref` is the identifier by which a Client runs a stored program without sending or seeing its text, or body. Suppose a user has come to trust one that dims the lights. If someone could replace the body under that reference, the very same request might unlock a door tomorrow.',
    scene:
      'A program has already been promoted under the name “Dim the lobby”, and has the ref `auto_dim_the_lobby`. The Client now promotes a different program under that name.',
  },
  'promoted-risk-honest': {
    title: 'A promoted program never looks safer than its body',
    reason:
      'A promoted program is stored on the Server and run by reference, so the Host judges it by its catalog entry and never sees a plan of its steps. Suppose nine steps only read, but the tenth deletes records. An entry with `destructive: false` would let that deletion go ahead without anyone being asked.',
    scene:
      'The flow that is validated here is the body of the promoted program `auto_dim_the_lobby`, so its plan shows the risk that the catalog entry must admit.',
  },
  'promotion-baseline-recorded': {
    title: 'Promotion records the catalog entries that the program relies on',
    reason:
      'Promoting a program stores it for reuse, and the baseline is a snapshot of the things that it depends on. Its text cannot change, but a device that it calls might later become destructive. Without the old `risk_hints` to compare, the Server would keep running it, while the Host relied on a rating that was no longer true.',
    scene: `${PROMOTED_ROPE} Since the promotion, the \`output_schema\` of that entry has changed. The Server’s own tool \`read_counters\` shows whether the program ran.`,
  },
  'promotion-baseline-excludes': {
    title: 'Renaming or describing an entry anew does not break a promoted program',
    reason:
      'The baseline is the Server’s snapshot of the catalog entries that a stored program uses, and any mismatch disables that program’s reference for good. Changing a lamp’s display name or adding a tag alters nothing that the program does. If such edits counted, tidying the catalog would break working programs for everyone who runs them.',
    scene: `${PROMOTED_ROPE} Since the promotion, only the description of that entry has been edited, which cannot change what the program does.`,
  },
  'promotion-mismatch-terminal': {
    title: 'A promoted program that has drifted must be promoted again',
    reason:
      'The baseline is a snapshot, taken when a program is stored, of the catalog entries that it uses. After a mismatch, say because a device now takes different arguments, the Client is told `promotion_drift` and can stop retrying and tell the operator. If the old reference could revive, that answer would be unreliable, and the program could resume without being promoted again.',
    scene: `${PROMOTED_ROPE} Since the promotion, the \`output_schema\` of that entry has changed. Between the two Runs, the schema is put back as it was.`,
  },
  'promotion-drift-refusal': {
    title: 'A promoted program is refused once the entries that it uses have changed',
    reason:
      'A promoted program is one that the Server stores under a name, and its baseline records the catalog entries it relied on then. It is not validated again before running. If a light that it uses has since been removed, only this comparison stops the caller from starting a program that could fail halfway, with some changes already made.',
    scene: `${PROMOTED_ROPE} Since the promotion, the \`output_schema\` of that entry has changed.`,
  },
};
