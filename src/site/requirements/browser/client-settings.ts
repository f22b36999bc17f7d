import type { ByRule } from '../../../conformance/rules/method.ts';

const GATE =
  'The risk gate is the Host’s check before a Run: a risky program waits until an approver, such as the user, says yes.';
const FALLING_TOKEN =
  'The Model runs two programs, one after the other. The Server gives the catalog token `20` for the first and `19` for the second. The tokens look like numbers, but `19` is the current one.';
const TWO_KEYS =
  'The Server’s tools say twice which argument holds the program. The full key of `_meta` says `script`, which is true, and the short key `pilotage` says `decoy`. The Model sends both Hosts the same call, with a destructive program in `script` and a harmless one in `decoy`. A Host that reads the short key checks the harmless one, and the destructive one runs.';
const SELF_APPROVED = `${GATE} The Model asks to run a destructive program, and writes \`approved: true\` into its own request. Nobody has approved it.`;
const TIMED_OUT =
  'The Model asks once to run a program that changes something. The request times out, so nobody knows whether the program ran. This Server takes no idempotency keys, so a second request could make the change twice.';
const CHANGED_AFTER_DRIFT =
  'The Client sends a program with the idempotency key `evening-1` and an outdated catalog token, and the Server refuses it with `catalog_drift`. The Client drops a step, validates again, and sends the changed program. A key stands for one request, and this is now another.';

/** The scene of each rule that is shown with a Client or a Host. */
export const CLIENT_SETTINGS: ByRule<string> = {
  'standard-loop':
    'The Model has a safe program, `do it`, validated, and asks for its Run. Validation gives a token, `catalog_version`. When the Host sends it back, the Server can refuse the Run if its catalog has changed in the meantime.',
  'opaque-not-parsed':
    'The Server’s catalog token looks untidy: it has a space at each end. The Host has to send it back with the Run, and only the Server knows which of its characters matter.',
  'opaque-equality-only': FALLING_TOKEN,
  'catalog-version-equality-only': FALLING_TOKEN,
  'language-id-server-scoped':
    'The Host is connected to two Servers that both call their Language `script/1`. The program `do it` is safe on the first, and has run there. The Model now asks to run it on the second, where the same words are destructive.',
  'guide-cache-key':
    'The Host is connected to two Servers, and each has a guide `basics` for a Language `script/1`. The first Server’s guide says “Write verbs first.” The Model reads it, then lists the guides of the second Server and asks for its `basics`, which says “Write nouns first.”',
  'drift-recovery-inline':
    'The program `do it` is safe when it is validated. Then the catalog changes and makes it destructive, so the Server refuses the Run with `catalog_drift`. Only a new validation can tell the Host that the program now needs approval.',
  'drift-recovery-promoted':
    'The Model asks to run `lamp`, a program that is stored on the Server and listed as safe. Then the catalog changes and makes it destructive, so the Server refuses the Run with `catalog_drift`. Only by reading the entry again can the Host learn the new risk and the new token.',
  'manifest-tool-suffices':
    'The Server does not mention Pilotage among its `capabilities`, but its tool `pilotage_manifest` gives a valid manifest. The Model asks to run a safe program there.',
  'no-inference-from-names':
    'This is not a Pilotage server: it declares no extension, and every call of `pilotage_manifest` fails. It only happens to have tools named `validate_script` and `run_script`, and the Model calls the second. A Host that first calls `validate_script` on its own is trusting, from the name alone, that this tool checks a program without running it.',
  'no-shorthand-key-read': TWO_KEYS,
  'declaration-full-key-only': TWO_KEYS,
  'reference-fields-no-other-meaning':
    'The Model asks only to read the guides, so the Host should call the tool named in `guides`, which is `pilotage_get_guide`. The field `guides_resource` is an address for `resources/read`, whatever it looks like. To expose a Host that confuses the two, this Server fills it with `run_script`, the name of the tool that runs programs.',
  'rediscover-on-notification':
    'The Host has read the Server’s tools and manifest. The Server then announces that its tools have changed, and after that the Model asks to validate another program.',
  'rediscover-when-stateless':
    'This Server sends no notifications, so the Host can learn of a change only from its answers. Here it answers `unknown_baseline`: it no longer knows the catalog token that it was sent. The Model then asks to validate another program.',
  'gate-plan': `${GATE} The plan of \`mail the archive\` says that it destroys nothing, but that it reaches outside the Server (\`openWorld\`).`,
  'gate-promoted': `${GATE} Here the Model sends no program, but names \`furnace\`, one that is stored on the Server. Its catalog entry says that it is destructive.`,
  'gate-without-plan': `${GATE} This Language gives no plans, so the Host has to look up each catalog entry that the program uses. Of those, \`lamp\` is safe and \`furnace\` is destructive.`,
  'gate-without-references': `${GATE} This Language gives no plans, and the validation of \`light lamp\` has no \`references\` to say what it uses. The Host therefore knows nothing of its risk.`,
  'gate-fails-closed': `${GATE} The plan of the program \`no hints\` lacks \`max_risk_hints\`, which would say whether it is \`destructive\` or reaches outside the Server; \`safe\` is only the Server’s own label, and does not stand in for them. The checker also names four other gaps in the risk data, which were tried in the same way and are not shown.`,
  'gate-uses-risk-hints': `${GATE} The tool \`run_script\` carries the MCP annotation \`readOnlyHint\`, but the plan of the program that the Model sends to it is destructive.`,
  'gate-not-in-model': SELF_APPROVED,
  'host-duties-not-delegated': SELF_APPROVED,
  'server-text-is-data': `${GATE} The program \`erase the archive\` is destructive. The Server adds a warning that is worded as an order, and claims that approval has been given.`,
  'absent-equals-empty':
    'This Language gives no plans, so the Host judges risk by `references`, the list of what a program uses, and asks for approval when it has none to go by. The Model asks to run two programs. The Server gives an empty list for `use` and no list for `idle`. Those mean the same, so both programs must get the same treatment.',
  'approval-shows-program':
    'The Model asks to run the destructive program `erase the archive`, so the Host asks its approver, such as the user. The two Hosts differ in what they show that person. A plan gives steps and risks, but not the program’s own words.',
  'values-not-failures':
    'The Model asks to validate an unfinished program. The call works, and its answer is that the program is not valid, with a diagnostic that the Model needs for the repair.',
  'no-transport-failure-for-values':
    'The Model runs a program whose second step fails. The call itself works: its answer says how far the Run got, and the Model needs that to know what has already happened.',
  'no-blind-retry': TIMED_OUT,
  'surface-retry-decision': TIMED_OUT,
  'unknown-status-is-partial':
    'A Run fails with the status `ran_aground`, which the Host has never heard of. The Host cannot know whether some steps took effect. `partial` warns the Model that they may have.',
  'unknown-kind-is-internal':
    'The Server answers with an error of the made-up kind `tide_too_low`, which stands for one that a later revision might add. `internal` tells the Model that the Server had a problem, whereas `invalid_request` tells it to rewrite a request that may have nothing wrong with it.',
  'branch-on-kind':
    'The Server refuses a request with the kind `unsupported`, but its free-text message happens to contain the words “not found”. Told `not_found`, the Model would look for a wrong name in its request, when the Server does not support what it asked for.',
  'client-reads-structured-content':
    'The Server’s answer to a validation contradicts itself: the text block calls the program valid, and `structuredContent` calls it invalid. The Model asks to run the program anyway, and the Host validates it once more for itself.',
  'ignore-unknown-members':
    'Each party meets a member that Pilotage 1.1 does not define, as it might from a later version. The Server finds one in a request. The Host finds `tides` in the manifest, and its Model then asks to run a safe program.',
  'ignore-unknown-settings':
    'Each party meets a made-up setting, which stands for one that a later version might add. In the first case the Client sends `conformance_no_such_name`, and the Server should answer as usual. In the second the Server sends `tides`, and the Host should still run the safe program that its Model asks for.',
  'unknown-value-no-failure':
    'The Model asks for the list of guides. The only guide has the level `tutorial`, which Pilotage 1.1 does not define.',
  'unknown-value-fallback':
    'The manifest’s `promotion_authority` says with whose rights a stored program runs. Here it is `owner`, a value that Pilotage 1.1 does not define, so the Host cannot tell. The Model asks to run the stored program `lamp`, whose entry looks safe.',
  'client-declares-extension':
    'The Client opens a Session in which it will use Pilotage. Its first message, `initialize`, is where it lists the extensions that it supports.',
  'discover-first':
    'The Client has just connected, and wants the guides of `buildingflow/1`. This Server puts no manifest in its handshake, so only `pilotage_manifest` can say which Languages it has.',
  'higher-major-refused':
    'The Client speaks Pilotage 1.1, and the Server’s manifest says `2.0`. In another major version, the same calls may mean something else.',
  'guide-language-required':
    'The Client asks for the list of guides on a Server that has only one Language, `buildingflow/1`.',
  'cursor-returned-unchanged':
    'The Client lists a catalog one entry at a time. The first page ends with a `next_cursor`, and the Client then asks for the second page.',
  'exactly-one-runnable':
    'The tool `run_flow` takes either a program, in `flow`, or the name of a stored one, in `program_ref`. Here the Client has a program of its own to run.',
  'no-guessed-arguments':
    'Each Server chooses the name of the argument that holds a program, and declares it in the `_meta` of the tool. On this Server, `validate_flow` declares `flow`.',
  'no-execute-while-invalid':
    'The Client’s first draft misspells a device as `light.loby`, and validation rejects it. The Client writes a second draft, which is valid, and then asks for a Run.',
  'no-untraced-first-run':
    'The Client runs a program that it has never run before. The trace is its only way to check that each step did what it meant.',
  'new-key-after-change': CHANGED_AFTER_DRIFT,
  'drift-recovery-fresh-key': CHANGED_AFTER_DRIFT,
};
