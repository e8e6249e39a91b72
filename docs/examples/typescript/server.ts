// A guarded server on version 2 of the official SDK. It serves one tool over stdio.
import { McpServer, acceptedContent, inputRequired, inputResponse } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { type ContentOf, compile, guard } from "mcp-elicit";

const schema = {
  type: "object",
  properties: {
    email: { type: "string", format: "email" },
    guests: { type: "integer", minimum: 1, maximum: 8 },
    seating: { type: "string", enum: ["inside", "terrace"] },
  },
  required: ["email", "guests"],
} as const;
const requestedSchema = compile(schema).schema;

const say = (text: string) => ({ content: [{ type: "text" as const, text }] });

serveStdio(() => {
  const server = new McpServer({ name: "booking", version: "1.0.0" });
  guard(server);

  server.registerTool("book", { description: "Book a table" }, ({ mcpReq }) => {
    if (inputResponse(mcpReq.inputResponses, "booking").kind === "missing") {
      const booking = inputRequired.elicit({ message: "Book a table", requestedSchema });
      return inputRequired({ inputRequests: { booking } });
    }
    const answer = acceptedContent<ContentOf<typeof schema>>(mcpReq.inputResponses, "booking");
    return say(answer === undefined ? "Nothing was booked" : `Booked for ${answer.guests}`);
  });
  return server;
});
