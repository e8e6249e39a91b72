// The ways in which the installed package is loaded, and its command.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import * as imported from "mcp-elicit";
import workerd from "workerd";

import { MCP_ELICIT, tool } from "./support.mjs";

const PACKAGE = "node_modules/mcp-elicit";
const STATUSES = `["é😀", "x"].map((id) =>
  compile({ type: "object", properties: { id: { type: "string", pattern: "^é.$" } } }).validate({ id }).status).join()`;

/** @param {string} program @param {string[]} args */
function output(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
  return stdout + stderr;
}

test("require gives what import does, also where it cannot load an ES module", () => {
  assert.deepEqual(Object.keys(createRequire(import.meta.url)("mcp-elicit")).sort(), Object.keys(imported).sort());
  const program = `const { compile } = require("mcp-elicit"); ${STATUSES}`;
  assert.equal(output(process.execPath, "--no-experimental-require-module", "--print", program), "ok,invalid\n");
});

test("a CommonJS program compiles under module node16, with typed answers", () => {
  output(tool("tsc"), "--strict", "--module", "node16", "consumer.cts");
  assert.equal(output(process.execPath, "consumer.cjs"), "3 undefined\n");
});

test("it loads in Jest, whose objects are from another realm", () => {
  mkdirSync("jest");
  writeFileSync("jest/package.json", "{}");
  writeFileSync(
    "jest/form.test.js",
    `const { compile } = require("mcp-elicit");
     test("objects", () => expect(${STATUSES}).toBe("ok,invalid"));
     test("bytes", () => expect(compile(Buffer.from('{"type":"object","properties":{}}')).validate(Buffer.from("{}")).ok).toBe(true));`,
  );
  assert.match(output(tool("jest"), "--rootDir", "jest", "--no-cache", "--no-watchman", "--config", "{}"), /2 passed, 2 total/);
});

test("it runs in workerd, bundled as Wrangler does it", () => {
  writeFileSync(
    "worker.js",
    `import { compile } from "mcp-elicit";
     const statuses = ${STATUSES};
     export default { test: () => console.log("statuses", statuses, ${STATUSES}) };`,
  );
  const flags = ["--bundle", "--format=esm", "--conditions=workerd,worker,browser", "--loader:.wasm=copy", "--asset-names=[name]"];
  output("esbuild", "worker.js", ...flags, "--outdir=worker");
  writeFileSync(
    "worker/config.capnp",
    `using Workerd = import "/workerd/workerd.capnp";
     const config :Workerd.Config = (services = [(name = "main", worker = (
       compatibilityDate = "${workerd.compatibilityDate}",
       modules = [(name = "worker.js", esModule = embed "worker.js"), (name = "elicit.wasm", wasm = embed "elicit.wasm")]))]);`,
  );
  assert.match(output(workerd.default, "test", "worker/config.capnp"), /statuses ok,invalid ok,invalid/);
});

test("the library has no native code, dependency or install script, and its WebAssembly is under 250 KB gzipped", (t) => {
  const { dependencies, optionalDependencies, scripts } = JSON.parse(readFileSync(`${PACKAGE}/package.json`));
  assert.deepEqual([dependencies, optionalDependencies, scripts], [undefined, undefined, undefined]);
  const others = readdirSync(PACKAGE, { recursive: true }).filter((path) => !/\.(c?js|c?ts|json|md)$|^LICENSE/.test(path));
  assert.deepEqual(others.sort(), ["bin", "lib", "workerd", "workerd/elicit.wasm"]);
  const { length } = gzipSync(readFileSync(`${PACKAGE}/workerd/elicit.wasm`));
  t.diagnostic(`${length} bytes gzipped`);
  assert.ok(length < 250_000);
});

test("npx runs the command, which speaks HTTP and gets its signals", async (t) => {
  const server = spawn(MCP_ELICIT, ["serve", "--listen", "0"], { stdio: ["ignore", "ignore", "pipe"] });
  t.after(() => server.kill());
  const [line] = await once(createInterface(server.stderr), "line");
  assert.match(output("npx", "--offline", "mcp-elicit", "test", "--list", "--url", /http:\S+/.exec(line)[0]), /ask/);
  server.kill();
  assert.deepEqual(await once(server, "exit"), [1, null]); // The verdict on a host that was asked nothing
});

test("without its platform's package, the command says what to install", () => {
  const alone = mkdtempSync(`${tmpdir()}/elicit-`);
  cpSync(PACKAGE, alone, { recursive: true });
  const { status, stderr } = spawnSync(process.execPath, [`${alone}/bin/mcp-elicit.js`], { encoding: "utf8" });
  rmSync(alone, { recursive: true });
  assert.deepEqual([status, stderr.includes(`mcp-elicit-${process.platform}-${process.arch}`)], [2, true]);
});
