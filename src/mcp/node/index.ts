export { serveHttp, type HttpOptions, type HttpServer } from './http.ts';
export { TRANSPORT_LIMITS, type TransportLimits } from './limits.ts';
export { ListenError } from './listen.ts';
export { serveStdio } from './stdio.ts';
