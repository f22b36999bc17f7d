import type { Notes } from './note.ts';

export const RESOURCES_NOTES: Notes = {
  'resource-language-encoded': {
    title: 'A Language identifier is percent-encoded in a resource URI',
    reason:
      'Every Language identifier contains a slash, which in a URI also separates the parts of the path. Left unencoded, `pilotage://guides/buildingflow/1` reads as the guide `1` of a Language called `buildingflow`, so a Client may look for the wrong thing. Written as `buildingflow%2F1`, the identifier stays in one piece.',
  },
  'resources-equal-tools': {
    title: 'A resource has the same content as the corresponding tool’s response',
    reason:
      'A resource is only a second route to the same information, and which route a Model gets depends on its host. If the catalog resource still lists a device that the catalog tool has dropped, a Model that reads the resource writes programs that fail validation, with no clue that its source was wrong.',
    scene:
      'The Client fetches the list of guides twice: from the tool, and then as the resource `pilotage://guides/logquery%2F1`. Compare the `title` of `logquery-basics` in the two answers.',
  },
  'tools-remain-required': {
    title: 'Resources never replace the guide and catalog tools',
    reason:
      'Some hosts never show MCP resources to their Models, so tools are the only route that every Client can count on. If a Server offered its catalog of devices as a resource alone, a Model on such a host could not look up a single name, and would have to guess.',
    scene:
      'Both Servers also offer their guides as the MCP resource `pilotage://guides/buildingflow%2F1`. The lists below show whether the tool for the same guides is still there.',
  },
};
