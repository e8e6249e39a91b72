// http-server.mjs careful|careless [polled]: serves the booking tool over Streamable HTTP under every
// revision, and prints its URL. With TOKEN in the environment, it wants that as a bearer token. If it
// is polled, it closes a call's stream when the answer comes, so that the client must resume it.
import { randomUUID } from "node:crypto";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, isInitializeRequest } from "@modelcontextprotocol/server";
import { z } from "zod";

import * as servers from "./booking.mjs";

const kind = process.argv[2];
const isPolled = process.argv[3] === "polled";
const lastCalls = new Map();

/** It has a second tool, whose argument a client of 2026-07-28 must repeat in a header. */
function makeServer() {
  const server = servers[kind]();
  const inputSchema = z.object({ region: z.string().meta({ "x-mcp-header": "Region" }) });
  server.registerTool("locate", { inputSchema }, ({ region }) => ({ content: [{ type: "text", text: `In ${region}` }] }));
  return server;
}

/** Keeps every event, so that a client can resume a stream. */
function eventStore() {
  const events = [];
  return {
    storeEvent: async (stream, message) => String(events.push({ stream, message }) - 1),
    async replayEventsAfter(last, { send }) {
      const { stream } = events[Number(last)];
      for (let index = Number(last) + 1; index < events.length; index++) {
        if (events[index].stream === stream) await send(String(index), events[index].message);
      }
      return stream;
    },
  };
}

const sessions = new Map();
const serveStateless = toNodeHandler(createMcpHandler(makeServer));

async function openSession() {
  const transport = new NodeStreamableHTTPServerTransport({
    sessionIdGenerator: randomUUID,
    onsessioninitialized: (id) => void sessions.set(id, transport),
    onsessionclosed: (id) => void sessions.delete(id),
    ...(isPolled && { eventStore: eventStore(), retryInterval: 10 }),
  });
  await makeServer().connect(transport);
  return transport;
}

const listener = createServer(async (request, response) => {
  const body = request.method === "POST" ? await json(request).catch(() => null) : undefined;
  const id = request.headers["mcp-session-id"];
  if (process.env.TOKEN && request.headers.authorization !== `Bearer ${process.env.TOKEN}`) {
    response.writeHead(401, { "WWW-Authenticate": "Bearer" }).end();
  } else if (id === undefined && !isInitializeRequest(body)) {
    await serveStateless(request, response, body);
  } else if (id !== undefined && !sessions.has(id)) {
    response.writeHead(404).end();
  } else {
    const transport = sessions.get(id) ?? (await openSession());
    if (isPolled && body && body.method === undefined) {
      transport.closeSSEStream(lastCalls.get(id));
    } else if (body?.method === "tools/call") {
      lastCalls.set(id, body.id);
    }
    await transport.handleRequest(request, response, body);
  }
});
listener.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${listener.address().port}/mcp`));
