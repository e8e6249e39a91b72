// The official client, connected to a server through `mcp-elicit watch`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

/** @param {string} path */
export const near = (path) => fileURLToPath(new URL(path, import.meta.url));

export const MCP_ELICIT = process.env.MCP_ELICIT ?? near("../../build/release/mcp-elicit");

/** @param {string} report */
const findingsIn = (report) =>
  report
    .split("\n")
    .filter(Boolean)
    .flatMap((line) => JSON.parse(line).diagnostics)
    .map(({ severity, code, pointer }) => `${severity} ${code} ${pointer}`);

/**
 * Runs `talk` in one session, and gives watch's findings, each as "SEVERITY CODE POINTER".
 *
 * @param {object} session
 * @param {string[]} session.server The command
 * @param {"2025-11-25" | "2026-07-28"} session.revision
 * @param {object} session.capabilities
 * @param {Record<string, (request: any) => object>} session.handlers By method
 * @param {object[]} [session.extensions]
 * @param {boolean} [session.onlyRefuses] No form is accepted, of which `judge` warns
 * @param {(client: Client) => Promise<void>} talk
 * @returns {Promise<string[]>}
 */
export async function watched({ server, revision, capabilities, handlers, extensions, onlyRefuses }, talk) {
  const folder = mkdtempSync(join(tmpdir(), "elicit-"));
  const report = join(folder, "report.jsonl");
  const transcript = join(folder, "transcript.jsonl");
  const mode = revision === "2026-07-28" ? { pin: revision } : "legacy";
  const client = new Client(
    { name: "interop", version: "1.0.0" },
    { capabilities, extensions, versionNegotiation: { mode } },
  );
  for (const [method, handler] of Object.entries(handlers)) {
    client.setRequestHandler(method, handler);
  }
  try {
    const files = ["--append", "--report", report, "--record", transcript];
    const args = ["watch", "--format", "json", ...files, "--", ...server];
    await client.connect(new StdioClientTransport({ command: MCP_ELICIT, args }));
    if (client.getNegotiatedProtocolVersion() !== revision) {
      throw new Error(`the session is under ${client.getNegotiatedProtocolVersion()}`);
    }
    await talk(client);
    await client.close();
    const findings = findingsIn(readFileSync(report, "utf8"));
    // Under 2026-07-28 the transcript also has the client's probe, which asks for nothing.
    const judged = spawnSync(MCP_ELICIT, ["judge", "--format", "json", transcript], { encoding: "utf8" });
    const unchecked = "elicitation" in capabilities ? (onlyRefuses ? ["warning"] : []) : ["error"];
    const expected = [...findings, ...unchecked.map((severity) => `${severity} not-checked `)];
    assert.deepEqual(findingsIn(judged.stdout), expected);
    assert.equal(judged.status, expected.some((finding) => finding.startsWith("error")) ? 1 : 0);
    return findings;
  } finally {
    await client.close();
    rmSync(folder, { recursive: true });
  }
}

/**
 * Calls a tool, and gives the text of its result.
 *
 * @param {Client} client
 * @param {string} name
 * @param {object} [args]
 */
export async function use(client, name, args = {}) {
  const { content } = await client.callTool({ name, arguments: args });
  return content.map((block) => block.text).join("\n");
}

export const SAMPLE = { role: "assistant", model: "none", content: { type: "text", text: "Hello" } };
export const ROOTS = { roots: [{ uri: "file:///srv/calendar", name: "Calendar" }] };
export const EVERY_CAPABILITY = { elicitation: { form: {}, url: {} }, sampling: {}, roots: {} };
