// `mcp-elicit serve` judges a host on the official client, over stdio and over HTTP.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

import { ask, formHost } from "./form-host.mjs";
import { MCP_ELICIT } from "./watched.mjs";

const CALLS = 60;
// One fault of each kind: a failed handler, a request to refuse, and a bad answer.
const OVER_HTTP_TOO = ["throws on a multiple choice", "opens any URL", "ignores a maximum"];
// Each error -32042 takes a second.
const QUICK = ["--skip", "url-error"];
const MODES = { "2025-11-25": "legacy", "2026-07-28": { pin: "2026-07-28" } };

async function use(client, transport, revision) {
  await client.connect(transport);
  assert.equal(client.getNegotiatedProtocolVersion(), revision);
  assert.deepEqual((await client.listTools()).tools.map(({ name }) => name), ["ask"]);
  for (let call = 0; call < CALLS; call++) {
    // Under 2026-07-28, the call throws if the client refuses the request.
    await ask(client).catch(() => {});
  }
  await client.close();
}

async function overStdio(client, args, revision) {
  await use(client, new StdioClientTransport({ command: MCP_ELICIT, args }), revision);
}

async function overHttp(client, args, revision) {
  const server = spawn(MCP_ELICIT, [...args, "--listen", "0"], { stdio: ["ignore", "inherit", "pipe"] });
  const closed = once(server, "close");
  try {
    const [line] = await once(createInterface(server.stderr), "line");
    const [url] = /http:\S+/.exec(line);
    await use(client, new StreamableHTTPClientTransport(new URL(url)), revision);
  } finally {
    server.kill();
  }
  return (await closed)[0];
}

/** Gives the findings, each as "SEVERITY CODE REQUEST", and the line with the verdict. */
async function judged(transport, revision, { flags = QUICK, ...host }) {
  const folder = mkdtempSync(join(tmpdir(), "elicit-"));
  const [report, transcript] = [join(folder, "report.jsonl"), join(folder, "runs.jsonl")];
  try {
    const args = ["serve", "--format", "json", "--append", "--report", report, "--record", transcript, ...flags];
    const status = await transport(formHost({ mode: MODES[revision], ...host }), args, revision);
    const lines = readFileSync(report, "utf8").trim().split("\n").map((line) => JSON.parse(line));
    const summary = lines.at(-1);
    const expected = summary.verdict === "ok" ? 0 : 1;
    assert.equal(lines.filter((line) => line.verdict).length, 1);
    assert.ok(summary.requests >= CALLS);
    assert.equal(spawnSync(MCP_ELICIT, ["judge", transcript]).status, expected);
    assert.equal(status ?? expected, expected);
    const findings = lines.flatMap(({ request, diagnostics }) =>
      diagnostics.map(({ severity, code }) => `${severity} ${code} ${request}`),
    );
    return { findings, summary };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function judgedOverBoth(revision, host) {
  const [stdio, http] = await Promise.all([judged(overStdio, revision, host), judged(overHttp, revision, host)]);
  assert.deepEqual(http, stdio);
  return stdio;
}

for (const revision of Object.keys(MODES)) {
  const failure = revision === "2026-07-28" ? "unanswered" : "client-error";
  const faults = {
    "throws on everything": [failure, "not-checked"],
    "throws on a multiple choice": [failure],
    "declines everything": ["not-checked"],
    "opens any URL": ["bad-url"],
    "forgets a required field": ["required"],
    "sends a number as text": ["type"],
    "ignores a maximum": ["maximum"],
    "ignores minLength": ["min-length"],
    "sends an option's label": ["enum"],
    "ignores formats": ["format"],
    "ticks no box": ["min-items"],
  };

  for (const [fault, codes] of Object.entries(faults)) {
    test(`${revision}: a host that ${fault} fails`, async () => {
      const { findings, summary } = await (OVER_HTTP_TOO.includes(fault)
        ? judgedOverBoth(revision, { fault })
        : judged(overStdio, revision, { fault }));
      assert.deepEqual(findings.map((finding) => finding.split(" ")[1]), codes);
      assert.equal(summary.verdict, "failed");
    });
  }

  test(`${revision}: the same host without a fault passes`, async () => {
    const whole = await judgedOverBoth(revision, { flags: [], ponders: 9 });
    const { requests, outcomes } = whole.summary;
    // Of the 60 indexes, four have a second round or a withdrawal, and three have three requests or -32042.
    const counts = revision === "2026-07-28" ? [CALLS + 4 + 2 * 3, 0, 0] : [CALLS, 1, 3];
    assert.deepEqual([whole.findings, requests, outcomes.withdrawn, outcomes.inError], [[], ...counts]);
    for (let seed = 1; seed <= 6; seed++) {
      const elicitation = seed % 2 ? { form: {} } : undefined;
      const flags = [...QUICK, "--seed", `${seed}`];
      const { findings, summary } = await judged(overStdio, revision, { elicitation, flags });
      assert.deepEqual([seed, findings, summary.verdict], [seed, [], "ok"]);
      assert.ok(summary.accepted >= CALLS / 3, `${summary.accepted} forms were accepted`);
    }
  });
}

for (const revision of ["2025-06-18", "2025-11-25", "2026-07-28"]) {
  test(`a client that probes ends up under --revision ${revision}`, async () => {
    const flags = [...QUICK, "--revision", revision];
    const { findings, summary } = await judgedOverBoth(revision, { mode: "auto", flags });
    assert.deepEqual([findings, summary.verdict], [[], "ok"]);
  });
}
