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
      '“The same content” cannot mean the same message, since a tool answers in `structuredContent` and a resource in `text`, and the specification fixes no format for that text. The harness reads it as the same data: the text is parsed as JSON, and each guide or catalog entry must equal the tool’s, field for field. Spacing and order do not count. A Client reads by one route and never compares, so a stale resource misleads it without any sign. The safe design builds both answers with one function.',
    cases: [
      [
        'The resource of one guide is its bare Markdown, while the tool wraps that text in `{"guide": {"body": …}}`.',
        'The harness accepts that, if the text equals `body` exactly. It accepts the whole JSON too, but not an abridged text.',
      ],
      [
        'The catalog, the Server’s list of usable names, is long, and its resource holds only the first page.',
        'The specification is silent on paging. The harness accepts the page if it has a `next_cursor`, and so does not pass for the whole.',
      ],
      [
        'The catalog resource is one file for everybody, and the tool hides a device from this caller.',
        'The rule is broken, and the name has leaked. The comparison is with what the tool would tell this caller now.',
      ],
    ],
    scene:
      'The Client fetches the list of guides twice: from the tool, and then as the resource `pilotage://guides/logquery%2F1`, whose `text` holds the JSON as a string. Compare the `topics` of `logquery-basics`. A Client that reads the broken resource finds no guide on `context`.',
  },
  'tools-remain-required': {
    title: 'Resources never replace the guide and catalog tools',
    reason:
      'In plain MCP, read-only documents belong in resources, and a tool that duplicates them looks like clutter. Here the tool is the part that cannot be dropped. The host decides whether its Model ever sees a resource, and a Server cannot tell from the handshake whether it will. On a host that passes on only tools, the Model could read no guide to the program Language, and look up no name in the catalog of devices or tables.',
    cases: [
      [
        '`pilotage_get_guide` is listed, but answers with nothing but a link to the resource.',
        'The resource has still replaced the tool, which must return the guide’s `body` itself. The check of this rule reads only the tool list, and would not notice.',
      ],
      [
        'The manifest has `"guides": "pilotage://guides/buildingflow%2F1"`.',
        'That field must name the tool. The URI goes beside it, in `guides_resource`.',
      ],
      [
        'A calculator Server has guides as resources, and no catalog.',
        'It needs `pilotage_get_guide`, and must not have `pilotage_catalog`.',
      ],
    ],
    scene:
      'In both columns the Server also offers its guides as the MCP resource `pilotage://guides/buildingflow%2F1`. The lists below show whether the tool for the same guides is still there.',
  },
};
