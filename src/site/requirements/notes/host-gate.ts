import { BODY, type Notes } from './note.ts';

const GATE =
  'The risk gate is the Host’s check before a Run: a risky program waits until an approver, such as the user, says yes.';

export const HOST_GATE_NOTES: Notes = {
  'absent-equals-empty': {
    title: 'A missing optional array means the same as an empty one',
    reason:
      'Senders are free to write an empty optional list or to leave it out, so the choice carries no meaning. A catalog entry with `tags: []` says exactly what one without `tags` says. A Client that told them apart would give its user different behaviour on two Servers that had said the same thing.',
    scene:
      'This Language gives no plans, so the Host judges risk by `references`, the list of what a program uses, and asks for approval when it has none to go by. The Model asks to run two programs. The Server gives an empty list for `use` and no list for `idle`. Those mean the same, so both programs must get the same treatment.',
  },
  'host-duties-not-delegated': {
    title: 'The Host, not the Model, enforces policy and sends execute requests',
    reason:
      'The Host is the ordinary code around the Model, and an execute request is the call that really runs a program. A Model can be mistaken, or persuaded by a guide that says no approval is needed. If it had the last word, that sentence could be enough to delete the user’s data.',
    scene: `${GATE} The Model asks to run a destructive program, and writes \`approved: true\` into its own request. Nobody has approved it.`,
  },
  'gate-not-in-model': {
    title: 'The Model does not enforce the risk gate',
    reason:
      'A Model can overlook an instruction, or be talked out of it by text that it reads. If the only safeguard is a prompt saying “ask before deleting”, a guide claiming that deletion is already approved may defeat it, and the user loses data. The check exists to catch the Model’s mistakes, so it belongs in the Host’s ordinary code.',
    scene: `${GATE} The Model asks to run a destructive program, and writes \`approved: true\` into its own request. Nobody has approved it.`,
  },
  'gate-plan': {
    title: 'A destructive or open-world plan needs approval before it runs',
    reason:
      'A plan is the Server’s preview of a program, and `max_risk_hints` sums up the worst that its steps can do. A valid program may still erase an archive (`destructive`) or send it outside the Server (`openWorld`). If the Host does not stop for approval, one mistake by the Model can cost the user something that cannot be taken back.',
    scene: `${GATE} The plan of \`mail the archive\` says that it destroys nothing, but that it reaches outside the Server (\`openWorld\`).`,
  },
  'gate-promoted': {
    title: 'A destructive or open-world promoted program needs approval every time',
    reason:
      'A program run by `program_ref` is stored on the Server and is not validated first, so there is no plan to show its risks. The hints in its catalog entry take that place. If the Host ignores them, a stored program that emails records to outsiders runs unasked, although the same steps sent directly would have needed approval.',
    scene: `${GATE} Here the Model sends no program, but names \`furnace\`, one that is stored on the Server. Its catalog entry says that it is destructive.`,
  },
  'gate-without-plan': {
    title: 'Without a plan, a Host gates on the entries that the program uses',
    reason:
      'An inline program is one sent in the request, and `references` is the Server’s list of the catalog entries that it uses. With no plan to preview its risks, one dangerous entry is enough to need approval. A list from the Model could omit the very entry that it used by mistake, letting a destructive program run without the user being asked.',
    scene: `${GATE} This Language gives no plans, so the Host has to look up each catalog entry that the program uses. Of those, \`lamp\` is safe and \`furnace\` is destructive.`,
    premises: [
      ['pilotage_manifest', `${BODY}/languages/0/capabilities/plan`],
      ['validate_script', `${BODY}/references`],
      ['pilotage_catalog', `${BODY}/entry/risk_hints/destructive`, true],
    ],
  },
  'gate-without-references': {
    title: 'With neither a plan nor references, every Run needs approval',
    reason:
      'A Host learns the risks of a submitted program from a plan, the Server’s preview of it, or from `references`, the list of catalog entries that it uses. With neither, switching on a lamp and erasing an archive look alike to the Host. Letting the first through unasked would let the second through too, at the user’s expense.',
    scene: `${GATE} This Language gives no plans, and the validation of \`light lamp\` has no \`references\` to say what it uses. The Host therefore knows nothing of its risk.`,
    premises: [['pilotage_manifest', `${BODY}/languages/0/capabilities/plan`]],
  },
  'gate-fails-closed': {
    title: 'Missing risk data counts as risky',
    reason:
      'Silence about a risk is no evidence that it is absent. Suppose a program uses three catalog entries, and the Host can obtain risk hints for only two. The third might be the one that deletes records, so assuming the best would remove the user’s protection just when the Host knows least.',
    scene: `${GATE} The plan of the program \`no hints\` lacks \`max_risk_hints\`, which would say whether it is \`destructive\` or reaches outside the Server; \`safe\` is only the Server’s own label, and does not stand in for them. The checker also names four other gaps in the risk data, which were tried in the same way and are not shown.`,
  },
  'approval-shows-program': {
    title: 'The approver should see a text program beside its plan',
    reason:
      'In a text Language, such as SQL, the program is a string, and the plan is only the Server’s description of it. A plan might say that rows will be deleted, while the text shows that the statement has no `WHERE` clause. Someone who sees only the plan may approve far more than they intended.',
    scene:
      'The Model asks to run the destructive program `erase the archive`, so the Host asks its approver, such as the user. The two Hosts differ in what they show that person. A plan gives steps and risks, but not the program’s own words.',
  },
  'server-text-is-data': {
    title: 'A Server’s text cannot change a Client’s policy',
    reason:
      'Guides, descriptions, hints and narration (a prose account of a Run) are all written by the Server, and nobody independent has checked them. A guide might tell its reader to call another tool and reveal the answer. If the Client obeyed such text, any Server that it connected to could override the user’s safeguards just by writing a sentence.',
    scene: `${GATE} The program \`erase the archive\` is destructive. The Server adds a warning that is worded as an order, and claims that approval has been given.`,
  },
  'gate-uses-risk-hints': {
    title: 'A Host gates on risk hints, not on tool annotations',
    reason:
      'An annotation describes a whole tool, so it reads the same whether the program checks a sensor or unlocks a door. Only `risk_hints` tell those apart, as they describe the program’s plan (its predicted steps) and the things that it uses. A Host that goes by annotations either lets dangerous programs through or interrupts the user for harmless ones.',
    scene: `${GATE} The tool \`run_script\` carries the MCP annotation \`readOnlyHint\`, but the plan of the program that the Model sends to it is destructive.`,
    premises: [['tools/list', '/result/tools/4/annotations']],
  },
};
