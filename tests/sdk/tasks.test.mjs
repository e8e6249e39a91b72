// 2026-07-28: the official client and server, with their extension for tasks.
import assert from "node:assert/strict";
import { test } from "node:test";

import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";

import { EVERY_CAPABILITY, near, watched } from "./watched.mjs";

/**
 * Starts one task for each booking, all at once, and answers one request after each poll.
 *
 * @param {Record<string, string | number>[]} bookings The values, by the key of their request
 */
function findingsFor(...bookings) {
  const tasks = new TasksClientExtension();
  const session = {
    server: [process.execPath, near("task-server.mjs")],
    revision: "2026-07-28",
    capabilities: EVERY_CAPABILITY,
    handlers: {},
    extensions: [tasks],
  };
  /** @param {Record<string, string | number>} booking */
  async function book(booking) {
    const { task } = await tasks.callTool({ name: "book", arguments: {} });
    const { status } = await tasks.waitFor(task.taskId, {
      async onUpdate({ inputRequests = {} }) {
        for (const key of Object.keys(inputRequests).slice(0, 1)) {
          await tasks.update(task.taskId, { [key]: { action: "accept", content: { value: booking[key] } } });
        }
      },
    });
    assert.equal(status, "completed");
  }
  return watched(session, async () => {
    await Promise.all(bookings.map(book));
  });
}

test("two tasks that are answered in parts give no finding", async () => {
  assert.deepEqual(await findingsFor({ guests: 8, day: "2028-02-29" }, { guests: 1, day: "2027-01-01" }), []);
});

test("a day that never was passes the SDK's task and is caught", async () => {
  assert.deepEqual(await findingsFor({ guests: 2, day: "2027-02-29" }), [
    "error format /params/inputResponses/day/content/value",
  ]);
});
