// typescript2.mjs [--http]: a sound deploy tool on version 2 of the official TypeScript SDK. Before
// 2026-07-28, the SDK sends the tool's request itself and calls the tool again.
import { randomBytes } from "node:crypto";

import { McpServer, acceptedContent, createRequestStateCodec, inputRequired, inputResponse } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

import { serveOverHttp } from "./over_http.mjs";

const plan = z.object({
  environment: z.enum(["staging", "production"]),
  replicas: z.int().min(1).max(8),
  confirm: z.boolean(),
});
const codec = createRequestStateCodec({ key: randomBytes(32) });

/** @param {string} text */
const say = (text) => ({ content: [{ type: "text", text }] });

function makeServer() {
  const server = new McpServer({ name: "deploy", version: "1.0.0" }, { requestState: { verify: codec.verify } });
  const tool = { inputSchema: z.object({ build: z.number() }), annotations: { destructiveHint: true } };
  server.registerTool("deploy", tool, async ({ build }, { mcpReq }) => {
    // An answer counts only with the sealed state that was issued for this build.
    const response = inputResponse(mcpReq.inputResponses, "plan");
    if (mcpReq.requestState()?.build !== build || response.kind !== "elicit") {
      return inputRequired({
        requestState: await codec.mint({ build }),
        inputRequests: { plan: inputRequired.elicit({ message: `Deploy build ${build}?`, requestedSchema: plan }) },
      });
    }
    const answer = acceptedContent(mcpReq.inputResponses, "plan", plan);
    if (response.action === "accept" && answer === undefined) throw new Error("The answer does not fit the form");
    if (!answer?.confirm) return say("Nothing was deployed");
    return say(`Deployed build ${build} to ${answer.environment} with ${answer.replicas} replicas`);
  });
  return server;
}

if (process.argv.includes("--http")) {
  serveOverHttp(makeServer);
} else {
  serveStdio(makeServer);
}
