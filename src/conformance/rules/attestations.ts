import type { Attestation, ByRule } from './method.ts';

const PROSE = 'The rule is about what a guide explains, and only a reader can judge that.';
const SIGNPOST =
  'The rule is about what a description tells an agent, in any wording, and only a reader can judge that.';

const permission = (lookAt: string): Attestation => ({
  reason: 'The rule is a permission, so an implementation conforms whether or not it uses the permission.',
  lookAt,
});

const conditional = (lookAt: string): Attestation => ({
  reason:
    'The rule is a permission with conditions. Nobody has to use the permission, but anyone who does has to confirm that the conditions are met.',
  lookAt,
});

const sumOf = (rules: string): Attestation => ({
  reason: `The rule combines ${rules}, some of which have to be attested themselves.`,
  lookAt:
    'The rest of the conformance statement. Check that none of the combined rules has failed, and that someone vouches for each rule that was not tested.',
});

/** The rules that no observation can settle. */
export const ATTESTATIONS: ByRule<Attestation> = {
  'bounded-subset-language': conditional(
    'If the Language is a part of a general-purpose environment, check that its grammar is finite, its diagnostic codes are a closed set and its version is fixed.',
  ),
  'no-catalog-for-pure-language': {
    reason:
      'No answer from a Server shows that validity depends only on the grammar, because a catalog that is empty today may have entries tomorrow.',
    lookAt: 'The validator: whether it ever reads live state.',
  },
  'refuse-invalid-manifest': permission('What the Client tells its user when it meets an invalid manifest.'),
  'closed-sets-diagnostic-codes': {
    reason:
      'No set of programs triggers every code of a validator, and a word can appear in a guide without being listed as a code.',
    lookAt:
      'The codes in the source of the validator, compared with the list in the closed-sets guide. Each code must be in that list, and so must constraint, input_binding and context_binding.',
  },
  'closed-sets-entry-kinds': {
    reason: PROSE,
    lookAt:
      'The closed-sets guide: whether it lists every kind of catalog entry, and says of each whether a program can call it.',
  },
  'closed-sets-risk-levels': {
    reason: PROSE,
    lookAt:
      'The closed-sets guide: whether it lists every risk level with its readOnly, destructive and openWorld, and whether the catalog and the plans give the same values.',
  },
  'closed-sets-outcomes': {
    reason: PROSE,
    lookAt:
      'The closed-sets guide. Check that it lists the statuses of Runs and of steps, gives the `ok` value of each status that the Engine defines, and says whether each failure may leave effects. It must also say how a summary shortens outputs, and what the output of a Run means.',
  },
  'inline-input-convention': {
    reason: 'Whether a Server has to reject input depends on what its guide explains, and only a reader can tell that.',
    lookAt:
      'The closed-sets guide: whether it says how an inline program reads its input. If the guide describes no way to read input, send a valid program with input, and check that the Server refuses the request.',
  },
  'closed-sets-scope-rules': {
    reason: PROSE,
    lookAt:
      'The closed-sets guide: whether it says when a value from an arm or a loop body can be read, and whether the Engine behaves that way.',
  },
  'closed-sets-input-binding': {
    reason: PROSE,
    lookAt: 'The closed-sets guide: whether a newcomer could bind input to an inline program using only that guide.',
  },
  'closed-sets-step-id-scheme': {
    reason: PROSE,
    lookAt: 'The closed-sets guide: whether the ids in a real trace can be worked out from what it says.',
  },
  'adapted-validation': permission(
    'If the diagnostic codes come from another validator, check that any finding that the Server does not recognise gets the code `constraint`.',
  ),
  'plan-promoted-call': {
    reason:
      'Each Engine defines its own entry kinds, so nothing in a plan distinguishes a call to a promoted program from any other call.',
    lookAt:
      'The plan of a program that calls a promoted program. The call must be one step, with the risk of the promoted program’s catalog entry.',
  },
  'plan-omit-pure-steps': permission(
    'If the planner leaves steps out, check that none of those steps has an outside effect.',
  ),
  'engine-statuses-allowed': permission(
    'If the Engine defines statuses of its own, check that it gives them only to Runs that have started.',
  ),
  'summary-truncation-documented': {
    reason: PROSE,
    lookAt: 'A long output in a summary trace, compared with what the closed-sets guide says about shortening outputs.',
  },
  'duration-is-durable': {
    reason: 'A Client cannot restart a Server, and cannot see that it has restarted.',
    lookAt: 'If the retention is a duration, run a program, restart the Server, and fetch the Run.',
  },
  'narration-optional': permission(
    'If the Server offers narration, check that it declares trace_fetch.narrate, accepts a question, and still returns the facts.',
  ),
  'skip-validation-conditions': conditional(
    'If the Client skips validation, check that it keeps the `catalog_version` and the plan of the earlier validation, and uses both.',
  ),
  'stop-at-warnings': {
    reason: 'Only the Model knows whether it could fix a warning.',
    lookAt:
      'Transcripts in which a program has warnings and no error: whether the Model eventually stops revising the program.',
  },
  'mission-verification': {
    reason: 'This happens inside the Model, so no message shows it.',
    lookAt: 'Transcripts in which a Run succeeds and does the wrong thing: whether the Model notices.',
  },
  'approval-states-claims': {
    reason: 'The rule is about what the Host’s own words say, and only a reader can judge that.',
    lookAt:
      'A request for approval: whether it says that the descriptions and risk labels are the Server’s claims, which nobody has verified.',
  },
  'promotion-drift-recovery': {
    reason: 'What a Client tells its operator does not pass over the wire.',
    lookAt: 'What the user sees after a promotion_drift.',
  },
  'injection-defenses': {
    reason:
      'Each Host has its own defences. They act between the Host and its Model, where the harness cannot see them.',
    lookAt:
      'Whether the Host applies the same defences to guides, descriptions, messages, hints and narration as to other untrusted text.',
  },
  'verify-on-envelope': {
    reason: 'This happens inside the Model, so no message shows it.',
    lookAt: 'A transcript in which the narration contradicts the trace: which of the two the Model believes.',
  },
  'programs-are-data': {
    reason: 'No finite set of test programs can prove that no program can reach an unrestricted interpreter.',
    lookAt:
      'The Engine’s source. Check whether the text of a program can reach eval, a shell, a template engine or a query without being confined to the Language.',
  },
  'caller-authority': {
    reason:
      'A test needs a caller who may see a promoted program but may not run its steps. Only the Server’s own roles can create such a caller.',
    lookAt:
      'Store a program as a privileged caller, then run it by name as a caller who lacks a right that its steps need.',
  },
  'promoter-authority-declared': {
    reason: 'A response does not say whose permissions a promoted program ran with.',
    lookAt:
      'The identity under which the Engine runs a promoted program, compared with promotion_authority in the manifest.',
  },
  'server-conformance': sumOf('the rules of Part II for Servers'),
  'client-conformance': sumOf('the rules of Part II for Clients'),
  'new-major-new-identifier': {
    reason: 'The rule applies to a future revision of the specification, and not to any software.',
    lookAt: 'The extension identifier of the next major version, when there is one.',
  },
  'manifest-resource': permission(
    'If the Server offers the manifest as a resource, check that `resources/read` returns the manifest for the URI in `manifest_uri`.',
  ),
  'manifest-change-notified': {
    reason: 'A Client cannot cause a Server to change its manifest.',
    lookAt: 'Add a Language while a Session is open, and watch for notifications/tools/list_changed.',
  },
  'entry-point-description': {
    reason: SIGNPOST,
    lookAt:
      'The descriptions in tools/list, and nothing else: whether a newcomer would know to call pilotage_manifest first.',
  },
  'guide-tool-description': {
    reason: SIGNPOST,
    lookAt:
      'The description of pilotage_get_guide: whether it says that this is where to learn the Language from its guides.',
  },
  'catalog-tool-description': {
    reason: SIGNPOST,
    lookAt: 'The description of pilotage_catalog: whether it says that this is where to look up names in the catalog.',
  },
  'loop-tool-description': {
    reason: SIGNPOST,
    lookAt:
      'The description of each loop tool: whether it says that the tool validates, executes or fetches a trace, and names every Language that it serves.',
  },
  'catalog-limit-cap': permission(
    'If the Server caps `limit`, check that a page that was cut short has a `next_cursor`.',
  ),
  'resources-optional': permission(
    'If the Server offers guides or catalogs as resources, three other rules apply, and the harness checks them. They cover the URIs (`resource-language-encoded`), the content (`resources-equal-tools`), and the tools that the Server must still offer (`tools-remain-required`).',
  ),
  'binding-server-conformance': sumOf('the rules of Parts II and III for Servers'),
  'binding-client-conformance': sumOf('the rules of Parts II and III for Clients'),
};
