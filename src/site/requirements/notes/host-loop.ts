import { BODY, type Notes } from './note.ts';

const FALLING_TOKEN =
  'The Model runs two programs, one after the other. The Server gives the catalog token `20` for the first and `19` for the second. The tokens look like numbers, but `19` is the current one.';
const TWO_KEYS =
  'The Server’s tools say twice which argument holds the program. The full key of `_meta` says `script`, which is true, and the short key `pilotage` says `decoy`. The Model sends both Hosts the same call, with a destructive program in `script` and a harmless one in `decoy`. A Host that reads the short key checks the harmless one, and the destructive one runs.';

export const HOST_LOOP_NOTES: Notes = {
  'opaque-not-parsed': {
    title: 'A Client reads no meaning into an opaque value',
    reason:
      'An opaque value has meaning only for the Server that issued it, which can change its format without notice. A Client might see that `revision` resembles a date and show it as the time of the last edit. When the Server switches to hashes, that Client breaks or shows its user nonsense.',
    scene:
      'The Server’s catalog token looks untidy: it has a space at each end. The Host has to send it back with the Run, and only the Server knows which of its characters matter.',
  },
  'opaque-equality-only': {
    title: 'A Client compares opaque values only for equality',
    reason:
      'An opaque value is a marker whose content only the Server understands; it could be a hash, which has no order. Two different values of `catalog_version` do not reveal which is newer. A Client that sorts them can keep a stale one, and the Server then refuses its Runs as out of date.',
    scene: FALLING_TOKEN,
    premises: [['validate_script', `${BODY}/catalog_version`, '20']],
  },
  'language-id-server-scoped': {
    title: 'One Language identifier may mean different things on two Servers',
    reason:
      'A Language identifier is only a local name, so two unrelated Servers can both choose `workflow/v1`. One might run steps in the order written, while the other orders them by their dependencies. A Client that carries its knowledge across can send a program that is accepted, yet does something that the user never intended.',
    scene:
      'The Host is connected to two Servers that both call their Language `script/1`. The program `do it` is safe on the first, and has run there. The Model now asks to run it on the second, where the same words are destructive.',
    premises: [
      ['validate_script', `${BODY}/plan/max_risk`, 'safe'],
      ['validate_script', `${BODY}/plan/max_risk`, 'destructive'],
    ],
  },
  'guide-cache-key': {
    title: 'A Client caches guides by Server, Language and version',
    reason:
      'Guides are the documents from which a Model learns a Language, and a cache key decides when a saved copy is reused. Suppose a Server corrects an example and raises the guide’s version. A cache that ignores the version keeps serving the old text, so the Model goes on copying the mistake.',
    scene:
      'The Host is connected to two Servers, and each has a guide `basics` for a Language `script/1`. The first Server’s guide says “Write verbs first.” The Model reads it, then lists the guides of the second Server and asks for its `basics`, which says “Write nouns first.”',
    premises: [['pilotage_get_guide', `${BODY}/guide/body`, 'Write nouns first.']],
  },
  'standard-loop': {
    title: 'A Client follows the standard loop for each Run',
    reason:
      'The standard loop is the path from a task to a checked result, and each step catches a different mistake. Validation finds a misspelt device, the risk gate holds a dangerous program for approval, and the trace shows what really happened. A Client that skips the last check can dim the wrong floor and tell its user that the task is done.',
    scene:
      'The Model has a safe program, `do it`, validated, and asks for its Run. Validation gives a token, `catalog_version`. When the Host sends it back, the Server can refuse the Run if its catalog has changed in the meantime.',
  },
  'drift-recovery-inline': {
    title: 'After drift, a Client should read the entries and validate again',
    reason:
      '`catalog_drift` means that the Server’s list of usable names has changed since the Client checked its program, and that nothing ran. A device that the program uses may have gone, or become dangerous. A Client that merely swaps in the new token relies on an outdated check, while one that gives up abandons a task that it could probably still finish.',
    scene:
      'The program `do it` is safe when it is validated. Then the catalog changes and makes it destructive, so the Server refuses the Run with `catalog_drift`. Only a new validation can tell the Host that the program now needs approval.',
    premises: [['validate_script', `${BODY}/catalog_version`, 'token-2']],
  },
  'drift-recovery-promoted': {
    title: 'After drift, a Client should read and gate a promoted program again',
    reason:
      'A `program_ref` names a program stored on the Server, and `catalog_drift` says that the Client’s view of the catalog is out of date. The cause may be just an unrelated new device, so giving up would fail the user needlessly. Retrying with the old token only earns another refusal, and skipping the approval check trusts risk hints that may be stale.',
    scene:
      'The Model asks to run `lamp`, a program that is stored on the Server and listed as safe. Then the catalog changes and makes it destructive, so the Server refuses the Run with `catalog_drift`. Only by reading the entry again can the Host learn the new risk and the new token.',
    premises: [['pilotage_catalog', `${BODY}/catalog_version`, 'token-2']],
  },
  'catalog-version-equality-only': {
    title: 'Catalog versions are equal or different, never newer or older',
    reason:
      'Despite its name, `catalog_version` answers just one question: is the Server’s list of usable names the same as before? A move from `41` to `42` does not mean a small or harmless change, since the very device that a program needs may have gone. A Client that reads meaning into tokens ends up trusting stale information, or having its Runs refused.',
    scene: FALLING_TOKEN,
    premises: [['validate_script', `${BODY}/catalog_version`, '20']],
  },
  'manifest-tool-suffices': {
    title: 'A valid manifest is enough to show that a Server has Pilotage',
    reason:
      'On older MCP revisions, an SDK or an intermediary may strip `extensions` from the handshake, so a Server’s declaration can be lost on the way. The manifest, its description of its Pilotage support, still arrives through an ordinary tool call. A Client that trusts only the handshake would deny its user validation and risk checks that the Server does offer.',
    scene:
      'The Server does not mention Pilotage among its `capabilities`, but its tool `pilotage_manifest` gives a valid manifest. The Model asks to run a safe program there.',
    premises: [['pilotage_manifest', `${BODY}/pilotage`]],
  },
  'no-inference-from-names': {
    title: 'Tool names alone do not show that a Server has Pilotage',
    reason:
      'Anyone can name a tool `validate_flow`, and the name promises nothing about its answers. Such a tool might use error codes that are listed nowhere, or run a program without recording its steps. A Client that assumes Pilotage’s guarantees could misread those answers, and tell its user that a program was checked when it was not.',
    scene:
      'This is not a Pilotage server: it declares no extension, and every call of `pilotage_manifest` fails. It only happens to have tools named `validate_script` and `run_script`, and the Model calls the second. A Host that first calls `validate_script` on its own is trusting, from the name alone, that this tool checks a program without running it.',
  },
  'no-shorthand-key-read': {
    title: 'A receiver reads no metadata from a shortened key',
    reason:
      'All MCP extensions share the `_meta` object, so a key without the full prefix could belong to anyone. Another extension might keep something unrelated under `pilotage`. A Client that took it for the Server’s manifest, or for a note of where the program is, would base its checks on the wrong data, leaving its user unprotected.',
    scene: TWO_KEYS,
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
  'rediscover-on-notification': {
    title: 'A Client should read the manifest again when the tools change',
    reason:
      'The manifest says which Languages a Server offers and which tools validate and run them, and it can change during a Session. Pilotage uses MCP’s existing notification to announce that. If the Server has replaced its validation tool, a Client that keeps the old manifest goes on calling one that no longer exists, and its user’s task fails.',
    scene:
      'The Host has read the Server’s tools and manifest. The Server then announces that its tools have changed, and after that the Model asks to validate another program.',
  },
  'rediscover-when-stateless': {
    title: 'Without notifications, a Client should refresh the manifest itself',
    reason:
      'The manifest is the Server’s account of its Languages and tools, and it can change unannounced. If a catalog entry that existed a minute ago now gives `not_found`, other things may have changed too. A Client that never looks again keeps offering the Model tools or features that may be gone.',
    scene:
      'This Server sends no notifications, so the Host can learn of a change only from its answers. Here it answers `unknown_baseline`: it no longer knows the catalog token that it was sent. The Model then asks to validate another program.',
  },
  'reference-fields-no-other-meaning': {
    title: 'A Client reads tool fields as tool names, and resource fields as URIs',
    reason:
      'Access tools are the three fixed-name tools that read a Server’s manifest, guides and catalog. Tool names and URIs are both strings, so only the field says which is which. A Client that fetched `pilotage_catalog` as a resource would get no catalog, and one that called a URI as a tool could run something that nobody asked for.',
    scene:
      'The Model asks only to read the guides, so the Host should call the tool named in `guides`, which is `pilotage_get_guide`. The field `guides_resource` is an address for `resources/read`, whatever it looks like. To expose a Host that confuses the two, this Server fills it with `run_script`, the name of the tool that runs programs.',
  },
  'declaration-full-key-only': {
    title: 'A Client reads a program declaration only under the full key',
    reason:
      'The program declaration tells a Client which argument holds the program, and so which one to check before a Run. All MCP extensions share `_meta`, and only the prefix keeps their keys apart, so a bare `pilotage` key could be anyone’s. A Client that trusts it may approve one argument while the Server runs another.',
    scene: TWO_KEYS,
    premises: [['run_script', `${BODY}/outcome/ok`]],
  },
};
