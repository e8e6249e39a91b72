// Whole servers on both official SDKs pass `mcp-elicit test` with the guard, and fail it without.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { MCP_ELICIT, inCheckout } from "./support.mjs";

const ALL = ["2025-06-18", "2025-11-25", "2026-07-28"];

/** The arguments for a server on stdio. @param {string} source */
function onStdio(source) {
  writeFileSync("tested.mjs", source);
  return ["--", process.execPath, "tested.mjs"];
}

/** The exit status, and for each revision the codes of its findings. @param {string[]} server @param {object} [entry] */
function tested(server, entry) {
  writeFileSync("suite.json", JSON.stringify({ tools: [{ tool: "book", acted: "^Booked", wait: 0.2, count: 20, ...entry }] }));
  const flags = ["--format", "json", "--deny-warnings", "--timeout", "20", "--suite", "suite.json"];
  const { status, stdout } = spawnSync(MCP_ELICIT, ["test", ...flags, ...server], { timeout: 120_000 });
  const runs = JSON.parse(stdout).runs.map(({ revision, findings }) => [revision, [...new Set(findings.map(({ code }) => code))].join()]);
  return [status, Object.fromEntries(runs)];
}

const each = (revisions, codes) => Object.fromEntries(revisions.map((revision) => [revision, codes]));

/** @param {string} path @param {string | RegExp} check What to remove @param {string[]} revisions @param {object} [entry] */
function assertNeeds(path, check, revisions, entry) {
  const source = readFileSync(path, "utf8");
  assert.deepEqual(tested(onStdio(source), entry), [0, each(revisions, "")]);
  const unchecked = tested(onStdio(source.replace(check, "")), { ...entry, only: ["invalid", "no-content"] });
  assert.deepEqual(unchecked, [1, each(revisions, "took-invalid")]);
}

test("the guide works as it is written", () => {
  const env = { ...process.env, TMPDIR: process.cwd(), npm_config_offline: "true" }; // So that it finds the packages here
  const follow = ["-B", inCheckout("tests/guides/follow.py"), inCheckout("docs/guides/typescript.md")];
  const { status, stdout } = spawnSync("python3", follow, { env, encoding: "utf8" });
  assert.equal(status, 0, stdout);
});

test("the example on SDK 1", () => assertNeeds("server_sdk1.js", "guard(server);", ALL.slice(0, 2)));

test("the example on SDK 2", () => assertNeeds("server.js", "guard(server);", ALL));

test("the example on SDK 2, over HTTP", async (t) => {
  const source = readFileSync("server.js", "utf8").replace(/serveStdio \} from .*/, 'serveOverHttp as serveStdio } from "./over_http.mjs";');
  writeFileSync("listening.mjs", source);
  const server = spawn(process.execPath, ["listening.mjs"], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [url] = await once(createInterface(server.stdout), "line");
  assert.deepEqual(tested(["--url", url]), [0, each(ALL, "")]);
});

test("a task on SDK 2", () =>
  assertNeeds("task_server.mjs", "guard(server);", [ALL[2]], { revision: ALL[2] }));

test("the example that checks its own answer, with a form as a Standard Schema", () =>
  assertNeeds("booking.mjs", /(?<="booking"), form/, ALL));
