// A host in headless Chromium reaches `serve --listen`, also through the proxy, but only from a
// loopback origin.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { json } from "node:stream/consumers";
import { test } from "node:test";

import { MCP_ELICIT } from "./watched.mjs";

// The browser can resolve no name but that of the foreign page, which is served on loopback too.
const FLAGS = [
  ..."--headless --disable-gpu --no-first-run --no-proxy-server --disable-background-networking".split(" "),
  "--host-resolver-rules=MAP foreign.example 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

/** Runs in the page. It holds one session, and gives the text of the tool's result. */
async function host(url) {
  const headers = { Accept: "application/json, text/event-stream", "Content-Type": "application/json" };
  const post = (message) => fetch(url, { method: "POST", headers, body: JSON.stringify({ jsonrpc: "2.0", ...message }) });
  const params = { protocolVersion: "2025-11-25", capabilities: { elicitation: {} } };
  const opened = await post({ id: "a", method: "initialize", params });
  headers["Mcp-Session-Id"] = opened.headers.get("Mcp-Session-Id");
  headers["MCP-Protocol-Version"] = params.protocolVersion;
  headers.Authorization = "Bearer none";
  const stream = await post({ id: "b", method: "tools/call", params: { name: "ask" } });
  await post({ id: 0, result: { action: "decline" } });
  const reply = JSON.parse((await stream.text()).trim().split("data: ").at(-1));
  const deleted = await fetch(url, { method: "DELETE", headers });
  return `${reply.result.content[0].text} ${deleted.status}`;
}

const pageFor = (urls) => `<!doctype html><script type="module">
  ${host}
  const outcomes = await Promise.all(${JSON.stringify(urls)}.map((url) => host(url).catch(({ name }) => name)));
  await fetch("/report", { method: "POST", body: JSON.stringify(outcomes) });
  if (location.hostname !== "foreign.example") location.hostname = "foreign.example";
</script>`;

async function listen(t, ...args) {
  const command = spawn(MCP_ELICIT, [...args, "--listen", "0"], { stdio: ["ignore", "inherit", "pipe"] });
  t.after(() => command.kill());
  const [line] = await once(createInterface(command.stderr), "line");
  return /http:\S+/.exec(line)[0];
}

test("a page on a loopback origin can be a host, and a foreign one cannot", async (t) => {
  const direct = await listen(t, "serve");
  const page = pageFor([direct, await listen(t, "watch", "--url", direct)]);
  const reports = [];
  const server = createServer(async (request, response) => {
    if (request.url === "/report" && reports.push(await json(request)) === 2) server.emit("reported");
    response.writeHead(200, { "content-type": "text/html" }).end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const profile = mkdtempSync(join(tmpdir(), "elicit-"));
  const args = [...FLAGS, `--user-data-dir=${profile}`, `http://127.0.0.1:${server.address().port}/`];
  const browser = spawn(process.env.CHROMIUM ?? "chromium", args, { stdio: "ignore" });
  const exit = once(browser, "exit");
  try {
    await Promise.race([once(server, "reported"), exit]);
    assert.deepEqual(reports, [Array(2).fill("The response arrived. 200"), Array(2).fill("TypeError")]);
  } finally {
    browser.kill();
    server.close().closeAllConnections();
    await exit;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
});
