// A guarded server on SDK 2, whose tool asks from a task and checks nothing itself.
import { McpServer, inputRequired } from "@modelcontextprotocol/server";
import { InMemoryTaskStore, TasksExtension } from "@modelcontextprotocol/server/ext/tasks";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { guard } from "mcp-elicit";

const requestedSchema = { type: "object", properties: { guests: { type: "integer", maximum: 8 } }, required: ["guests"] };

const store = new InMemoryTaskStore();
process.stdin.on("end", () => store.close());

/** @param {string} taskId */
async function book(taskId) {
  const task = store.handle(taskId);
  const { booking } = await task.requireInput({ booking: inputRequired.elicit({ message: "Book a table", requestedSchema }) });
  const text = booking.action === "accept" ? `Booked for ${booking.content?.guests}` : "Nothing was booked";
  await task.complete({ content: [{ type: "text", text }] });
}

serveStdio(() => {
  const tasks = new TasksExtension(store, { defaultPollIntervalMs: 10 });
  const server = new McpServer({ name: "booking", version: "1.0.0" }, { extensions: [tasks] });
  guard(server);
  server.registerTool("book", { description: "Book a table" }, async (context) => {
    const handle = await tasks.create(context);
    book(handle.taskId).catch(({ message }) => store.handle(handle.taskId).fail({ code: -32603, message }));
    return handle;
  });
  return server;
});
