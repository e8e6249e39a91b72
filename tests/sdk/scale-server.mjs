// A server on the official SDK, whose one tool asks for all four kinds of input in one round.
import { McpServer, acceptedContent, inputRequired } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

const requestedSchema = {
  type: "object",
  properties: {
    replicas: { type: "integer", minimum: 1, maximum: 8 },
    birthdate: { type: "string", format: "date" },
  },
  required: ["replicas"],
};

function scale({ mcpReq }) {
  const answer = acceptedContent(mcpReq.inputResponses, "size");
  if (answer !== undefined) {
    return { content: [{ type: "text", text: JSON.stringify(answer) }] };
  }
  const messages = [{ role: "user", content: { type: "text", text: "Hi" } }];
  return inputRequired({
    requestState: "round/1",
    inputRequests: {
      size: inputRequired.elicit({ message: "How many?", requestedSchema }),
      login: inputRequired.elicitUrl({ message: "Sign in", url: "https://example.com/" }),
      greeting: inputRequired.createMessage({ messages, maxTokens: 10 }),
      folders: inputRequired.listRoots(),
    },
  });
}

serveStdio(() => {
  const server = new McpServer({ name: "scale", version: "1.0.0" });
  server.registerTool("scale", { description: "Scale the service" }, scale);
  return server;
});
