export { serveHttp, type HttpOptions, type HttpServer } from './http.ts';
export { TRANSPORT_LIMITS, type TransportLimits } from './limits.ts';
export { ListenError } from './listen.ts';
export { guardRequests, type GuardOptions } from './origin-guard.ts';
export { readRequest } from './read-request.ts';
export { serveStdio, stdioTransport, type StdioOptions } from './stdio.ts';
export type { OAuthOptions } from './oauth.ts';
