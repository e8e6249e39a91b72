// A server on the official SDK, whose one tool starts a task that asks for two forms at once.
import { McpServer, inputRequired } from "@modelcontextprotocol/server";
import { InMemoryTaskStore, TasksExtension } from "@modelcontextprotocol/server/ext/tasks";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

/** @param {object} field */
const formWith = (field) =>
  inputRequired.elicit({
    message: "Book a table",
    requestedSchema: { type: "object", properties: { value: field }, required: ["value"] },
  });

const store = new InMemoryTaskStore();
process.stdin.on("end", () => store.close());

/** @param {string} taskId */
async function book(taskId) {
  const task = store.handle(taskId);
  const responses = await task.requireInput({
    guests: formWith({ type: "integer", minimum: 1, maximum: 8 }),
    day: formWith({ type: "string", format: "date" }),
  });
  await task.complete({ content: [{ type: "text", text: JSON.stringify(responses) }] });
}

serveStdio(() => {
  const tasks = new TasksExtension(store, { defaultPollIntervalMs: 10 });
  const server = new McpServer({ name: "book", version: "1.0.0" }, { extensions: [tasks] });
  server.registerTool("book", { description: "Book a table" }, async (context) => {
    const handle = await tasks.create(context);
    book(handle.taskId).catch(console.error);
    return handle;
  });
  return server;
});
