// What the two TypeScript servers share over HTTP.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

/**
 * Serves on a free port of loopback, and prints the URL. A request that names a session goes to that
 * session's transport.
 * @param {Map<string, { handleRequest: Function }>} sessions
 * @param {(request: object, response: object, body: unknown) => Promise<void>} handleWithoutSession
 */
export function listen(sessions, handleWithoutSession) {
  const listener = createServer(async (request, response) => {
    const body = request.method === "POST" ? await json(request).catch(() => null) : undefined;
    const id = request.headers["mcp-session-id"];
    if (id === undefined) {
      await handleWithoutSession(request, response, body);
    } else if (sessions.has(id)) {
      await sessions.get(id).handleRequest(request, response, body);
    } else {
      response.writeHead(404).end();
    }
  });
  listener.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${listener.address().port}/mcp`));
}

/** Returns the options of a transport that keeps itself in `sessions`. @param {() => object} transport */
export const keptIn = (sessions, transport) => ({
  sessionIdGenerator: () => crypto.randomUUID(),
  onsessioninitialized: (id) => void sessions.set(id, transport()),
  onsessionclosed: (id) => void sessions.delete(id),
});
