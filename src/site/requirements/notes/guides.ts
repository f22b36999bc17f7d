import type { Notes } from './note.ts';

const CLOSED_SETS =
  'The closed-sets guide is the guide in which a Language lists every value that it can use, so that a Client meets none that it was not told of.';

export const GUIDES_NOTES: Notes = {
  'engine-set-closed': {
    title: 'An Engine’s own sets of values are fixed for each Language version',
    reason:
      'The Engine, the software that checks and runs programs, picks its own words for such things as how a Run ended. A Client learns those words once for a Language version. If a new status such as `paused` appeared without a new version, the Client could not tell what it meant or whether anything had been changed.',
    scene:
      'The Client reads the closed-sets guide, in which a Language lists every value that it can use. That guide gives one kind of entry, `table`. The Client then looks up `doors`, whose `kind` must come from that list for as long as the Language is `logquery/1`.',
  },
  'engine-set-enumerated': {
    title: 'An Engine lists its own sets of values in the closed-sets guide',
    reason:
      'Each Engine, the software that checks and runs programs, has its own vocabulary: a database has tables and views, while a building has lights and locks. The specification cannot list these words. If a Run ends with a status that the guide omits, the Model has nowhere to learn what happened or whether retrying is safe.',
    scene:
      'The Client reads the closed-sets guide, in which a Language lists every value that it can use, and then looks up `doors`, whose `risk` is `read`. Compare the line “Risk levels”: only the first guide names `read`.',
  },
  'guide-fields': {
    title: 'A guide states its id, title, level, topics, Language, version and size',
    reason:
      'A guide is a document that teaches a Language, and these fields let a Client choose one before loading its text. A Model that needs help with loops can look at `topics` and `size_bytes` to find a short, relevant guide. Without them, it spends its limited context window on material that it does not need.',
    scene:
      'The `body` of this guide, which is folded away, is the same 737 bytes of UTF-8 on both sides. That number belongs in `size_bytes`, and an estimate such as 184 tokens belongs in `tokens_estimate`.',
  },
  'guide-topics-stable': {
    title: 'A guide keeps its topic ids within one version',
    reason:
      'A topic id names one subject within a guide, and a Client can use it to ask for just that part. Suppose the Client has noted the topic `loops`, and the Server renames it `iteration` under the same version. The Client’s next request names a topic that has gone, with no sign that its list was stale.',
    scene:
      'The Client fetches one guide twice, and all four answers carry the same `version`, which is folded away. Compare the first of the `topics`: a Client that noted `grammar` cannot ask for it once it is called `syntax`. Under a new `version`, that renaming would be allowed.',
  },
  'guide-version-changes': {
    title: 'A guide’s version changes whenever its content does',
    reason:
      'Clients save copies of guides, and use `version` to decide whether a copy is still good. Suppose a Server fixes an example that had two arguments reversed, but leaves the version alone. Clients with a saved copy have no reason to fetch it again, so their Models keep learning the wrong order.',
    scene:
      'The Client fetches one guide twice, and the first `body`, which is folded away, teaches `count TABLE` on both sides. In the broken side’s second answer, that line has become `tally TABLE`, yet `version` is the same. A Client with a saved copy would go on teaching `count`.',
  },
  'core-guide-exists': {
    title: 'Every Language has a core guide',
    reason:
      'A `core` guide is the introduction that a Model reads first, before it writes anything in a Language. Faced with twelve guides all marked `reference`, a newcomer cannot tell where to begin. It either fills its context window by reading them all, or picks one and misses the basics.',
  },
  'core-guide-size': {
    title: 'A core guide should fit in 8192 bytes',
    reason:
      'A core guide is the introduction that a Model reads first, so its size is a cost for every newcomer to the Language. At 8192 bytes, it fits even late in a long conversation. A whole manual in its place takes up the context window that the Model needs for the user’s task.',
  },
  'closed-sets-guide-exists': {
    title: 'Every Language has exactly one closed-sets guide',
    reason:
      'This guide is a Language’s glossary of fixed values, such as its error codes, risk levels and Run statuses, and Clients find it by its topic. A Model that meets `unknown_device` looks there for the meaning. With no such guide it has to guess, and with two it cannot tell which list is complete.',
  },
  'reserved-diagnostic-codes': {
    title: 'Every Language has the three reserved diagnostic codes',
    reason:
      'A diagnostic code names a kind of problem found in validation, and these three mean the same on every Server. Even a Language that takes no `context`, the definitions sent alongside a program, can receive one by mistake. Without `context_binding` in its set, the Server would have no listed code to tell the Client where that mistake lies.',
    scene: CLOSED_SETS,
  },
  'diagnostic-code-closed': {
    title: 'A Server uses only the diagnostic codes that its guide lists',
    reason:
      'A diagnostic code names a kind of problem, and Clients choose their next move by it, using the list in the closed-sets guide. If a library upgrade starts leaking `E1042`, the Model has nowhere to look it up. The Client may also conclude, wrongly, that its copy of the guide is out of date.',
    scene: CLOSED_SETS,
  },
  'engine-statuses-listed': {
    title: 'An Engine lists its own statuses, and whether each can have effects',
    reason:
      'An Engine, the software that runs programs, may add statuses such as `timeout`. The name alone does not say whether time ran out before or after a door was unlocked. Unless the guide says whether effects are possible, a Client has to assume the worst, even when nothing could have changed.',
    scene: CLOSED_SETS,
  },
  'step-statuses-listed': {
    title: 'The closed-sets guide lists every status that a step can have',
    reason:
      'A trace records how each step of a Run ended, and a closed set is a complete list known in advance. Suppose a step that locks a door ends as `deferred`, a word that no guide explains. The Model checking the Run cannot tell whether the door is locked, and may report the task done when it is not.',
    scene: CLOSED_SETS,
  },
  'learn-index-supported': {
    title: 'A Server can list a Language’s guides without their bodies',
    reason:
      'Guides are the documents that teach a Model how to write a Language, and `learn` is the operation that delivers them. A Client new to a Server knows none of their ids. Without the index, it cannot find the guide that it needs, or choose what to read before loading long texts into the Model’s context.',
  },
  'learn-unknown-not-found': {
    title: 'An unknown Language, guide or topic gets the error not_found',
    reason:
      'A request error is a tool result with `isError: true` and a `kind` that code can act on. If a Model misspells a topic, `not_found` tells it to check the name. An empty body or a substitute guide looks like success, so the Model believes that it has read what it asked for.',
    scene:
      'This Language has the guides `quickstart`, `reference` and `examples`, of which `quickstart` is the core guide, the one to read first. The Client asks for `tutorial`, which does not exist.',
  },
};
