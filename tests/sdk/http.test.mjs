// The official client and server, with `mcp-elicit watch` as the proxy between them.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

import { MCP_ELICIT, near, use } from "./watched.mjs";

const GOOD = { name: "Ada", email: "ada@example.com", guests: 2, day: "2030-05-01", seating: "inside", confirm: true };

/**
 * Starts a program whose first line has its URL.
 *
 * @param {import("node:test").TestContext} context
 * @param {"stdout" | "stderr"} stream
 * @param {string[]} command
 */
async function start(context, stream, [program, ...args]) {
  const child = spawn(program, args);
  const lines = [];
  const reader = createInterface(child[stream]).on("line", (line) => lines.push(line));
  context.after(() => child.kill("SIGKILL"));
  await once(reader, "line");
  return { child, lines, url: lines[0].match(/http:\S+/)[0] };
}

/**
 * @param {string} url
 * @param {string} revision
 * @param {number} guests
 */
async function book(url, revision, guests) {
  const mode = revision === "2026-07-28" ? { pin: revision } : "legacy";
  const options = { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode } };
  const client = new Client({ name: "interop", version: "1.0.0" }, options);
  const transport = new StreamableHTTPClientTransport(new URL(url));
  client.setRequestHandler("elicitation/create", () => ({ action: "accept", content: { ...GOOD, guests } }));
  await client.connect(transport);
  assert.equal(client.getNegotiatedProtocolVersion(), revision);
  assert.equal(await use(client, "book"), `Booked for ${guests}`);
  assert.equal(await use(client, "locate", { region: "Zürich" }), "In Zürich");
  await transport.terminateSession();
  await client.close();
}

/**
 * One client books for each number, all at once. Gives the proxy's exit status and its errors.
 *
 * @param {import("node:test").TestContext} context
 * @param {string[]} serverArgs
 * @param {string} revision
 * @param {number[]} numbers
 */
async function verdictOf(context, serverArgs, revision, numbers) {
  const server = await start(context, "stdout", [process.execPath, near("http-server.mjs"), ...serverArgs]);
  const flags = ["--format", "json", "--fail-on", "warning", "--allow", "extra-constraint", "--listen", "0", "--url", server.url];
  const proxy = await start(context, "stderr", [MCP_ELICIT, "watch", ...flags]);
  await Promise.all(numbers.map((guests) => book(proxy.url, revision, guests)));
  proxy.child.kill("SIGINT");
  const [status] = await once(proxy.child, "close");
  const found = proxy.lines.filter((line) => line.startsWith("{")).flatMap((line) => JSON.parse(line).diagnostics);
  return [status, ...found.map(({ code, pointer }) => `${code} ${pointer}`)];
}

const WAYS = [
  ["2025-11-25", ["careless"], "/result"],
  ["2025-11-25", ["careless", "polled"], "/result"],
  ["2026-07-28", ["careless"], "/params/inputResponses/booking"],
];

for (const [revision, serverArgs, answer] of WAYS) {
  test(`${revision}, ${serverArgs.join(" ")}: 50 clients with good answers pass`, async (context) => {
    const numbers = Array.from({ length: 50 }, (_, index) => 1 + (index % 8));
    assert.deepEqual(await verdictOf(context, serverArgs, revision, numbers), [0]);
  });

  test(`${revision}, ${serverArgs.join(" ")}: 9 guests of at most 8 are caught`, async (context) => {
    assert.deepEqual(await verdictOf(context, serverArgs, revision, [8, 9]), [1, `maximum ${answer}/content/guests`]);
  });
}
