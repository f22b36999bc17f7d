import { createServer } from 'node:http';

/** Makes a server that passes requests on. One that fails after its page has left, or the server has stopped, is no fault. */
export function goBetween(forward) {
  const server = createServer((request, response) =>
    forward(request, response).catch((error) => {
      if (server.listening && !request.socket.destroyed) throw error;
    }),
  );
  return server;
}
