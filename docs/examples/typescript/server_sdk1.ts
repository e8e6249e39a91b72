// A guarded server on version 1 of the official SDK. It serves one tool over stdio.
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { compile, guard } from "mcp-elicit";

const form = compile({
  type: "object",
  properties: {
    email: { type: "string", format: "email" },
    guests: { type: "integer", minimum: 1, maximum: 8 },
    seating: { type: "string", enum: ["inside", "terrace"] },
  },
  required: ["email", "guests"],
});

const say = (text: string) => ({ content: [{ type: "text" as const, text }] });

const server = new McpServer({ name: "booking", version: "1.0.0" });
guard(server);

server.registerTool("book", { description: "Book a table" }, async ({ requestId, signal }) => {
  const { action, content } = await server.server.elicitInput(
    { message: "Book a table", requestedSchema: form.schema },
    { relatedRequestId: requestId, signal },
  );
  return say(action === "accept" ? `Booked for ${content?.guests}` : "Nothing was booked");
});

await server.connect(new StdioServerTransport());
