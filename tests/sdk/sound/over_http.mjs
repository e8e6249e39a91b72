// Serves a server of SDK 2 over HTTP, under every revision, and prints the URL.
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, isInitializeRequest } from "@modelcontextprotocol/server";

import { keptIn, listen } from "./listen.mjs";

export function serveOverHttp(makeServer) {
  const sessions = new Map();
  const handleStateless = toNodeHandler(createMcpHandler(makeServer));
  listen(sessions, async (request, response, body) => {
    if (!isInitializeRequest(body)) return handleStateless(request, response, body);
    const transport = new NodeStreamableHTTPServerTransport(keptIn(sessions, () => transport));
    await makeServer().connect(transport);
    return transport.handleRequest(request, response, body);
  });
}
