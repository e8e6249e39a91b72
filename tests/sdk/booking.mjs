// A booking tool on the official SDK, written with care and without. Any transport can serve either.
import { randomBytes } from "node:crypto";

import {
  McpServer,
  acceptedContent,
  createRequestStateCodec,
  inputRequired,
  inputResponse,
} from "@modelcontextprotocol/server";
import { z } from "zod";

const booking = z.object({
  name: z.string().min(1).max(40),
  email: z.email(),
  guests: z.int().min(1).max(8),
  day: z.iso.date(),
  seating: z.enum(["inside", "terrace"]),
  budget: z.number().min(0).max(500).optional(),
  confirm: z.boolean(),
});

const codec = createRequestStateCodec({ key: randomBytes(32) });

/** @param {string} text */
const say = (text) => ({ content: [{ type: "text", text }] });

/** @param {string} [requestState] */
const ask = (requestState) =>
  inputRequired({
    requestState,
    inputRequests: { booking: inputRequired.elicit({ message: "Book a table", requestedSchema: booking }) },
  });

/** @param {Record<string, unknown> | undefined} responses */
function isRefused(responses) {
  const response = inputResponse(responses, "booking");
  return response.kind === "elicit" && response.action !== "accept";
}

/** It checks the answer against the form, and takes one only with its sealed state. */
export function careful() {
  const server = new McpServer({ name: "booking", version: "1.0.0" }, { requestState: { verify: codec.verify } });
  server.registerTool("book", { description: "Book a table" }, async ({ mcpReq }) => {
    const responses = mcpReq.requestState() === undefined ? undefined : mcpReq.inputResponses;
    const answer = acceptedContent(responses, "booking", booking);
    if (isRefused(responses) || answer?.confirm === false) {
      return say("Nothing was booked");
    }
    return answer === undefined ? ask(await codec.mint("booking")) : say(`Booked for ${answer.guests}`);
  });
  return server;
}

/** It gives `acceptedContent` no schema, so nothing checks the answer. */
export function careless() {
  const server = new McpServer({ name: "booking", version: "1.0.0" });
  server.registerTool("book", { description: "Book a table" }, ({ mcpReq }) => {
    const answer = acceptedContent(mcpReq.inputResponses, "booking");
    if (isRefused(mcpReq.inputResponses) || answer?.confirm === false) {
      return say("Nothing was booked");
    }
    return answer === undefined ? ask() : say(`Booked for ${answer.guests}`);
  });
  return server;
}
