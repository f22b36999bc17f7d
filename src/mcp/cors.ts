const REQUEST_HEADERS = 'Content-Type, Authorization, Mcp-Session-Id, MCP-Protocol-Version, Mcp-Method, Mcp-Name';

/** Gives the headers that let the pages of one origin call an MCP endpoint. Send them with every response. */
export function corsHeaders(origin: string, moreRequestHeaders: readonly string[] = []): Record<string, string> {
  return {
    'Access-Control-Allow-Origin': origin,
    'Access-Control-Allow-Methods': 'GET, POST, DELETE',
    'Access-Control-Allow-Headers': [REQUEST_HEADERS, ...moreRequestHeaders].join(', '),
    'Access-Control-Expose-Headers': 'Mcp-Session-Id, WWW-Authenticate',
    Vary: 'Origin',
  };
}
