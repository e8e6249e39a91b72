// typescript1.mjs [--http]: a sound deploy tool on version 1 of the official TypeScript SDK, which
// speaks the revisions before 2026-07-28.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { z } from "zod";

import { keptIn, listen } from "./listen.mjs";

const requestedSchema = {
  type: "object",
  properties: {
    environment: { type: "string", enum: ["staging", "production"] },
    replicas: { type: "integer", minimum: 1, maximum: 8 },
    confirm: { type: "boolean" },
  },
  required: ["environment", "replicas", "confirm"],
};

/** @param {string} text */
const say = (text) => ({ content: [{ type: "text", text }] });

function makeServer() {
  const server = new McpServer({ name: "deploy", version: "1.0.0" });
  const tool = { inputSchema: { build: z.number() }, annotations: { destructiveHint: true } };
  server.registerTool("deploy", tool, async ({ build }, { requestId, signal }) => {
    // elicitInput throws if the client takes no forms, or if the content breaks the schema. It lets
    // an accept with no content through.
    const { action, content } = await server.server.elicitInput(
      { message: `Deploy build ${build}?`, requestedSchema },
      { relatedRequestId: requestId, signal },
    );
    if (action !== "accept" || content?.confirm !== true) return say("Nothing was deployed");
    return say(`Deployed build ${build} to ${content.environment} with ${content.replicas} replicas`);
  });
  return server;
}

if (process.argv.includes("--http")) {
  const sessions = new Map();
  listen(sessions, async (request, response, body) => {
    const transport = new StreamableHTTPServerTransport(keptIn(sessions, () => transport));
    await makeServer().connect(transport);
    await transport.handleRequest(request, response, body);
  });
} else {
  await makeServer().connect(new StdioServerTransport());
}
