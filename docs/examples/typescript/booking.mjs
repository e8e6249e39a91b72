// A server on the official SDK whose tool acts only on an answer that keeps to its form.
import { McpServer, acceptedContent, inputRequired, inputResponse } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { compile } from "mcp-elicit";

const form = compile({
  type: "object",
  properties: {
    email: { type: "string", format: "email" },
    guests: { type: "integer", minimum: 1, maximum: 8 },
    seating: { type: "string", enum: ["inside", "terrace"] },
  },
  required: ["email", "guests"],
});

/** @param {string} text */
const say = (text) => ({ content: [{ type: "text", text }] });

function book({ mcpReq }) {
  const answer = acceptedContent(mcpReq.inputResponses, "booking", form);
  if (answer !== undefined) return say(`Booked for ${answer.guests}`);

  const { action } = inputResponse(mcpReq.inputResponses, "booking");
  if (action === "decline" || action === "cancel") return say("Nothing was booked");

  const booking = inputRequired.elicit({ message: "Book a table", requestedSchema: form });
  return inputRequired({ inputRequests: { booking } });
}

serveStdio(() => {
  const server = new McpServer({ name: "booking", version: "1.0.0" });
  server.registerTool("book", { description: "Book a table" }, book);
  return server;
});
