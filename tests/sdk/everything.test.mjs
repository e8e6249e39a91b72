// 2025-11-25: the official client and @modelcontextprotocol/server-everything.
import assert from "node:assert/strict";
import { test } from "node:test";

import { EVERY_CAPABILITY, ROOTS, SAMPLE, near, use, watched } from "./watched.mjs";

const ENUM_NAMES =
  "warning legacy-enum-names /params/requestedSchema/properties/legacyTitledEnum/enumNames";

/** @param {object} content What the person puts in any form */
const session = (content) => ({
  server: [process.execPath, near("node_modules/.bin/mcp-server-everything"), "stdio"],
  revision: "2025-11-25",
  capabilities: EVERY_CAPABILITY,
  handlers: {
    "elicitation/create": ({ params }) =>
      params.mode === "url" ? { action: "accept" } : { action: "accept", content },
    "sampling/createMessage": () => SAMPLE,
    "roots/list": () => ROOTS,
  },
});

test("good answers to a form, a URL, sampling and roots draw no error", async () => {
  const content = {
    name: "Zoë",
    birthdate: "2000-02-29",
    email: "zoe@example.com",
    number: 2.5,
    titledMultipleSelectEnum: ["fish-1", "fish-3"],
  };
  const findings = await watched(session(content), async (client) => {
    const url = "https://example.com/connect";
    assert.match(await use(client, "trigger-elicitation-request"), /Zoë/);
    assert.match(await use(client, "trigger-url-elicitation", { url }), /completed/);
    await assert.rejects(use(client, "trigger-url-elicitation", { url, errorPath: true }), {
      code: -32042,
    });
    assert.match(await use(client, "trigger-sampling-request", { prompt: "Hi" }), /Hello/);
    assert.match(await use(client, "get-roots-list"), /srv\/calendar/);
  });
  assert.deepEqual(findings, [ENUM_NAMES]);
});

test("a day that never was, and an unsafe URL, pass the SDK and are caught", async () => {
  // The server asks for roots on a timer, which could fire just as the client leaves.
  const withoutRoots = session({ name: "Zoë", birthdate: "2001-02-29" });
  withoutRoots.capabilities = { ...EVERY_CAPABILITY, roots: undefined };
  delete withoutRoots.handlers["roots/list"];
  const findings = await watched(withoutRoots, async (client) => {
    assert.match(await use(client, "trigger-elicitation-request"), /2001-02-29/);
    await use(client, "trigger-url-elicitation", { url: "http://example.com/" });
  });
  assert.deepEqual(findings, [
    ENUM_NAMES,
    "error format /result/content/birthdate",
    "warning unsafe-url /params/url",
  ]);
});
