import type { Notes } from './note.ts';

export const TOLERANCE_NOTES: Notes = {
  'core-behavior-unchanged': {
    title: 'A Server is a plain MCP server to a Client without Pilotage',
    reason:
      'MCP in general lets a server make an extension mandatory, and turn away clients that lack it. This rule takes that choice away: a Server cannot insist on Pilotage, even if running programs is all that it does. Most MCP clients have never heard of Pilotage, and an intermediary may strip the declaration of one that has. A Server that insisted would lock out both.',
    cases: [
      [
        'A Client that declared nothing calls the Server’s ordinary `get_weather` tool.',
        'It gets the usual answer. The Server must not demand a call of `pilotage_manifest` first.',
      ],
      [
        'The Server’s `initialize` result announces Pilotage to that Client, and has Pilotage data in `_meta`.',
        'The rule is kept. MCP provides those places for extensions, and a plain client ignores them. The answers need not be identical to those of a Server without Pilotage.',
      ],
      [
        'The operator does not want programs from Clients that may never ask a user for approval.',
        'The Server may leave its Pilotage tools out of their `tools/list`, although another rule advises against it. It still has to let them connect and use the rest.',
      ],
    ],
    scene:
      'This Client is an ordinary MCP client: its `capabilities` do not declare Pilotage. The Server may still announce the extension, since such a Client ignores that. What counts is that connecting, listing and calling work as they always do.',
  },
  'tools-exposed-to-all': {
    title: 'A Server should show its Pilotage tools to every Client',
    reason:
      'The two sentences do not conflict: showing is the advice, and hiding is a choice that still conforms. Hiding costs more than it seems to, because a missing declaration does not prove that a Client lacks Pilotage. On older MCP revisions an SDK or a proxy may strip it, and the tool `pilotage_manifest` is then the Client’s one sure way to detect the extension. Even an agent that has never heard of Pilotage can use the tools, as their descriptions tell it where to start and what to call next.',
    cases: [
      [
        'An operator hides the tools, to keep out Clients that would run a dangerous program without approval.',
        'The Server still conforms, but it is no safer for that. Any Client can make the declaration, which proves nothing about its conduct.',
      ],
      [
        'A Server on the stateless revision of MCP hides the tools, and a Client declared Pilotage on an earlier request but not on `tools/list`.',
        'The Server may hide them from that request. There the declaration has to come with every request.',
      ],
      [
        'The Server hides `pilotage_manifest` from a Client that did declare the extension.',
        'The permission does not cover this. It applies only to Clients that made no declaration.',
      ],
    ],
    scene:
      'This Client is an ordinary MCP client: its `capabilities` do not declare Pilotage. The rule’s MAY allows a Server to hide its tools from such a Client, and its SHOULD advises against that, because an agent that knows nothing of Pilotage can still use the tools if it sees them.',
  },
};
