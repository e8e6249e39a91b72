// The official client and docs/examples/server.c.
import assert from "node:assert/strict";
import { test } from "node:test";

import { near, watched } from "./watched.mjs";

const SERVER =
  process.env.DEPLOY_SERVER ?? near("../../build/release/docs/examples/example_server");

/** @param {string} environment */
const accept = (environment) => ({ action: "accept", content: { environment } });

// What the person answers, or null if the client cannot ask; the result; whether it is confirmed.
const OUTCOMES = [
  [accept("production"), "Deployed to production", true],
  [accept("staging"), "Deployed to staging", true],
  [{ action: "decline" }, "Not deployed: the person declined", false],
  [{ action: "cancel" }, "Not deployed: the question was cancelled", false],
  [null, "Not deployed: this client cannot ask where to", false],
];

for (const revision of ["2025-11-25", "2026-07-28"]) {
  /** @param {object | null} answer */
  const session = (answer) => ({
    server: [SERVER],
    revision,
    capabilities: answer ? { elicitation: {} } : {},
    handlers: answer ? { "elicitation/create": () => answer } : {},
    onlyRefuses: answer?.action !== "accept",
  });

  for (const [answer, text, confirmed] of OUTCOMES) {
    test(`${revision}: ${text}`, async () => {
      const findings = await watched(session(answer), async (client) => {
        const { tools } = await client.listTools();
        const result = await client.callTool({ name: tools[0].name, arguments: { build: 412 } });
        assert.deepEqual(result.content, [{ type: "text", text }]);
        assert.deepEqual(result.structuredContent, { build: 412, confirmed });
      });
      assert.deepEqual(findings, []);
    });
  }

  test(`${revision}: an answer outside the form is refused`, async () => {
    const findings = await watched(session(accept("moon")), (client) =>
      assert.rejects(client.callTool({ name: "deploy", arguments: { build: 412 } }), {
        code: -32602,
        message: /environment/,
      }),
    );
    assert.match(findings.join(), /^error enum \S+\/content\/environment$/);
  });
}
