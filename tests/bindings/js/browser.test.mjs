// The package's files as they are, in headless Chromium, under a policy that forbids eval.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

const LIB = "node_modules/mcp-elicit/lib";
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const FLAGS = `--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync`.split(/\s+/);

const SCRIPT = `
let report;
try {
  const { compile } = await import("/index.js");
  const form = compile({ type: "object", properties: { id: { type: "string", pattern: "^é.$" } } });
  report = [form.validate({ id: "é😀" }).status, form.validateJson('{"id":"x"}').diagnostics[0].code];
} catch (error) {
  report = String(error);
}
await fetch("/report", { method: "POST", body: JSON.stringify(report) });`;

test("it runs in a browser", async () => {
  const files = new Map(readdirSync(LIB).map((name) => [`/${name}`, readFileSync(`${LIB}/${name}`)]));
  files.set("/page.js", SCRIPT).set("/", '<!doctype html><script type="module" src="/page.js"></script>');
  const server = createServer(async (request, response) => {
    if (request.url === "/report") server.emit("report", await json(request));
    const type = request.url === "/" ? "text/html" : "text/javascript";
    response.writeHead(200, { "content-type": type, "content-security-policy": POLICY }).end(files.get(request.url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const flags = [...FLAGS, `--user-data-dir=${resolve(mkdtempSync("profile-"))}`];
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const browser = spawn(process.env.CHROMIUM ?? "chromium", [...flags, url], { stdio: "ignore" });
  const exit = once(browser, "exit");
  try {
    const [report] = await Promise.race([once(server, "report"), exit]);
    assert.deepEqual(report, ["ok", "pattern"]);
  } finally {
    browser.kill();
    server.close().closeAllConnections();
    await exit;
  }
});

test("the WebAssembly is under 250 KB gzipped", async (t) => {
  const code = Buffer.from((await import(resolve(LIB, "wasm.js"))).default, "base64");
  t.diagnostic(`${gzipSync(code).length} bytes gzipped`);
  assert.ok(gzipSync(code).length < 250_000);
});
