// What `fix` writes must lint, need no more fixing, and be accepted by the official TypeScript SDK.
// Usage: node check-fix.mjs PATH_TO_MCP_ELICIT FOLDER_OF_NODE_MODULES FILE...
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [program, folder, ...files] = process.argv.slice(2);
const load = createRequire(resolve(folder, "package.json"));
const sdks = ["@modelcontextprotocol/core", "@modelcontextprotocol/sdk/types.js"].map(load);

/** @param {string[]} words @param {string} input */
const run = (words, input) => spawnSync(program, [...words, "-"], { input, encoding: "utf8" });

/** @param {string} schema @returns {boolean} */
function isAccepted(schema) {
  const params = { message: "m", requestedSchema: JSON.parse(schema) };
  const request = { method: "elicitation/create", params };
  return sdks.every((sdk) => sdk.ElicitRequestSchema.safeParse(request).success);
}

/** A file is one schema, or lines of cases that each have one. @param {string} file */
function schemasIn(file) {
  const text = readFileSync(file, "utf8");
  if (!file.endsWith(".jsonl")) return [text];
  return text.split("\n").filter(Boolean).map((line) => JSON.parse(line).schema);
}

/** @type {string[]} */
const schemas = [...new Set(files.flatMap(schemasIn))];
const readable = schemas.filter((schema) => run(["lint", "--tolerant"], schema).status === 0);
for (const schema of readable) {
  const fixed = run(["fix"], schema);
  assert.equal(fixed.status, 0, fixed.stderr);
  assert.ok(isAccepted(fixed.stdout), `the SDK refuses ${fixed.stdout}`);
  assert.equal(run(["lint"], fixed.stdout).status, 0, `lint refuses ${fixed.stdout}`);
  assert.equal(run(["fix"], fixed.stdout).stdout, fixed.stdout);
}
const mended = readable.filter((schema) => !isAccepted(schema)).length;
assert.ok(mended > 0, "no schema needed mending");
console.log(`The SDK accepts all ${readable.length} fixed schemas; it refused ${mended} before.`);
