// 2026-07-28: the official client and a server on @modelcontextprotocol/server.
import assert from "node:assert/strict";
import { test } from "node:test";

import { EVERY_CAPABILITY, ROOTS, SAMPLE, near, use, watched } from "./watched.mjs";

/**
 * Makes one call for each answer, all at once. The server must take every answer as it is.
 *
 * @param {object[]} answers
 */
function findingsFor(...answers) {
  const left = [...answers];
  const session = {
    server: [process.execPath, near("scale-server.mjs")],
    revision: "2026-07-28",
    capabilities: EVERY_CAPABILITY,
    handlers: {
      "elicitation/create": ({ params }) =>
        params.mode === "url" ? { action: "accept" } : { action: "accept", content: left.shift() },
      "sampling/createMessage": () => SAMPLE,
      "roots/list": () => ROOTS,
    },
  };
  return watched(session, async (client) => {
    const taken = await Promise.all(answers.map(() => use(client, "scale")));
    assert.deepEqual(taken.sort(), answers.map((answer) => JSON.stringify(answer)).sort());
  });
}

test("good answers in overlapping calls draw nothing", async () => {
  assert.deepEqual(await findingsFor({ replicas: 8, birthdate: "2000-02-29" }, { replicas: 1 }), []);
});

test("9 of at most 8, and a day that never was, pass the SDK and are caught", async () => {
  assert.deepEqual(await findingsFor({ replicas: 9, birthdate: "2001-02-29" }), [
    "error maximum /params/inputResponses/size/content/replicas",
    "error format /params/inputResponses/size/content/birthdate",
  ]);
});
