import type { Notes } from './note.ts';

export const RESOURCES_NOTES: Notes = {
  'resource-language-encoded': {
    title: 'A Language identifier is percent-encoded in a resource URI',
    scene:
      'The manifest is the Server’s list of its Languages. In it, `guides_resource` gives the URI at which a Language’s guides can be read.',
    reason:
      'A Server can offer its guides and its catalog of names as MCP resources, whose URIs say which program Language they belong to. Every Language identifier, such as `buildingflow/1`, contains a slash, which in a URI also separates the parts of the path. Left unencoded, `pilotage://guides/buildingflow/1` reads as the guide `1` of a Language called `buildingflow`. Written as `buildingflow%2F1`, the identifier stays in one piece.',
    cases: [
      [
        'The Server offers the single guide `quickstart` as a resource.',
        'The URI is `pilotage://guides/buildingflow%2F1/quickstart`. The slash before the guide’s id is a real separator, and stays.',
      ],
      [
        'The Server offers the catalog of `sql/postgres-15`.',
        'The same holds: `pilotage://catalog/sql%2Fpostgres-15`.',
      ],
      [
        'A Client passes the identifier to a tool, as `"language": "buildingflow/1"`.',
        'It is not encoded there. The rule is only about URIs.',
      ],
    ],
  },
  'resources-equal-tools': {
    title: 'A resource has the same content as the corresponding tool’s response',
    reason:
      'Guides teach a Server’s program Language, and its catalog lists the names that programs can use. Both always come from tools, and a resource is only a second route to the same information. If the catalog resource still lists a device that the tool has dropped, a Model that reads the resource writes programs that fail validation, with no clue that its source was wrong.',
    cases: [
      [
        '`light.lobby` is removed, and the catalog resource is a file that is rebuilt each night.',
        'The rule is broken until the rebuild, because `pilotage_catalog` no longer lists the light.',
      ],
      [
        'The resource of a guide is an abridged version of what `pilotage_get_guide` returns.',
        'The rule is broken, even if all that remains is true.',
      ],
      [
        'The tool hides a device from this caller, and the resource shows it.',
        'The rule is broken. The caller must get the same by both routes.',
      ],
    ],
    scene:
      'The Client fetches the list of guides twice: from the tool, and then as the resource `pilotage://guides/logquery%2F1`. Compare the `title` of `logquery-basics` in the two answers.',
  },
  'tools-remain-required': {
    title: 'Resources never replace the guide and catalog tools',
    reason:
      'Guides teach a Server’s program Language, and a catalog lists the names that programs can use, such as devices. Some hosts never show MCP resources to their Models, so tools are the only route that every Client can count on. If a Server offered its catalog as a resource alone, a Model on such a host could not look up a single name, and would have to guess.',
    cases: [
      [
        'A Server has its catalog at `pilotage://catalog/buildingflow%2F1`, and no tool `pilotage_catalog`.',
        'The rule is broken, however complete the resource is.',
      ],
      [
        'A calculator Server has guides as resources, and no catalog.',
        'It needs `pilotage_get_guide`, but not `pilotage_catalog`.',
      ],
      ['The connected Client is known to read resources.', 'The Server must offer the tools all the same.'],
    ],
    scene:
      'In both columns the Server also offers its guides as the MCP resource `pilotage://guides/buildingflow%2F1`. The lists below show whether the tool for the same guides is still there.',
  },
};
