import type { Notes } from './note.ts';

export const TOOLS_NOTES: Notes = {
  'manifest-tool': {
    title: 'A Server gives its manifest through the tool pilotage_manifest',
    reason:
      'The manifest tells a Client which Languages a Server offers and which tools serve them, so it is needed before anything else. A tool with a fixed name works on every MCP revision, even where a host hides resources. If it had another name, demanded an argument or answered only in prose, a newly connected Client would have no dependable way to begin.',
  },
  'welcome-text': {
    title: 'A Server’s instructions say to call pilotage_manifest first',
    reason:
      'An agent may connect knowing nothing about Pilotage, and `instructions` is the first text that the Server can show it. A line such as "This Server uses Pilotage; call `pilotage_manifest` first" leads it to the guides and the validator. Without that pointer, it may go straight to running programs in a language that it has guessed.',
  },
  'guide-tool': {
    title: 'A Server gives its guides through the tool pilotage_get_guide',
    reason:
      'Guides are the documents from which a Model learns to write a Server’s Language. A newcomer knows no guide ids, so it first asks for the index and then fetches, say, `quickstart`. If the tool’s name or forms varied between Servers, a general-purpose Client could not find the guides, and the Model would have to guess the grammar.',
    scene:
      'A Client first sends `{"language": "buildingflow/1"}` alone, and gets the index, which lists the guide `quickstart`. Adding `"id": "quickstart"` fetches that guide, and adding `"topic": "steps"` as well fetches only that part of it. All three calls must fit the tool’s schema, so its `required` list below may hold only `language`.',
    premises: [
      ['tools/list', '/result/tools/1/inputSchema/properties/language/type'],
      ['tools/list', '/result/tools/1/inputSchema/properties/id/type'],
      ['tools/list', '/result/tools/1/inputSchema/properties/topic/type'],
    ],
  },
  'catalog-tool': {
    title: 'A Server has the tool pilotage_catalog exactly when it has a catalog',
    reason:
      'A catalog lists the live names that programs can use, such as the devices in a building, and Clients look for it under one fixed tool name. Without that tool, the Model has to guess those names. Conversely, a Server whose Languages have no catalog would, by listing the tool, invite calls that have nothing to return.',
    scene:
      'This Server’s manifest declares `catalog` for its Language, `buildingflow/1`, so its tools must include `pilotage_catalog`. A Server with only a calculator Language, which declares no `catalog`, would break the rule by listing that tool.',
  },
  'read-only-annotations': {
    title: 'Tools that only read should be annotated as read-only',
    reason:
      'Annotations are MCP’s hints about how a tool behaves, and hosts show them to people. Reading a guide or checking a program changes nothing, and a Model may do both many times in one task. Without the hint, those harmless calls can look to the user like actions that alter something.',
  },
  'execute-annotations': {
    title: 'An execute tool should be annotated with its greatest possible effect',
    reason:
      'One execute tool runs every program in its Language, but it has only one set of annotations, the hints that hosts show to people. The same tool may read a sensor in one call and unlock a door in the next. If the hints describe the mild case, a user is reassured about a tool that can do real harm.',
    scene:
      'The tool `run_flow` runs every program of this Language. The Client reads its annotations, and then looks up a door lock that those programs can use. The catalog marks that lock as destructive.',
  },
  'output-schema-declared': {
    title: 'Every Pilotage tool should declare an output schema',
    reason:
      'An `outputSchema` describes the JSON that a tool returns, so that a host can check each result before using it. If a faulty Server leaves `valid` out of a validation result, the check catches it at once. With no schema declared, the malformed answer can reach the Client’s code unnoticed.',
  },
  'output-schema-union': {
    title: 'An output schema accepts all that its tool can return, errors included',
    reason:
      'A host may check every result against this schema and reject what does not fit. The catalog tool, for example, returns `items` for the verb `list` but `entry` for `get`, and an `error` object when it cannot serve the request. If any shape is left out, the host rejects a correct answer and the Model never sees it.',
  },
};
