import type { Notes } from './note.ts';

export const TOLERANCE_NOTES: Notes = {
  'core-behavior-unchanged': {
    title: 'A Server is a plain MCP server to a Client without Pilotage',
    reason:
      'Many MCP clients have never heard of Pilotage, and expect operations such as `initialize` and `tools/list` to work as usual. Someone might use such a client only to call a Server’s ordinary weather tool. If adding Pilotage made that call fail or behave differently, the person would lose a working service over an extension that they never asked for.',
    cases: [
      [
        'A Client that declared nothing calls the Server’s ordinary `get_weather` tool.',
        'It gets the usual answer. The Server must not demand a call of `pilotage_manifest` first.',
      ],
      ['The same Client sends `ping` or `resources/list`.', 'Each works as it would if the Server had no Pilotage.'],
      [
        'The Server lists its Pilotage tools to that Client, or leaves them out.',
        'Either keeps this rule. They are ordinary MCP tools, and another rule advises showing them.',
      ],
    ],
    scene:
      'This Client is an ordinary MCP client: its `capabilities` do not declare Pilotage. The Server may still announce the extension, since such a Client ignores that. What counts is that connecting, listing and calling work as they always do.',
  },
  'tools-exposed-to-all': {
    title: 'A Server should show its Pilotage tools to every Client',
    reason:
      'Pilotage tools are ordinary MCP tools, whose descriptions tell a newcomer to start at `pilotage_manifest` and where to go next. A general chat agent can follow them to learn a Language and check its program. Hiding them denies its user that help, and also shuts out a Pilotage Client whose declaration was stripped on the way.',
    cases: [
      [
        'A chat application that knows nothing of Pilotage sends `tools/list`.',
        'It should see `pilotage_manifest`, the guide and catalog tools, and the tools that validate and run programs.',
      ],
      [
        'An operator hides those tools from such Clients, to keep their tool lists short.',
        'The Server still conforms. It has set aside advice, as the second sentence allows.',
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
