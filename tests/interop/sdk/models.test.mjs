// docs/servers.md, against the real zod: its gates pass, and each row of its tables
// draws the code that it names until it is changed as it says.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { MCP_ELICIT, near } from "./watched.mjs";

/** @param {string} path */
const docs = (path) => readFileSync(near(`../../../docs/${path}`), "utf8");

/** @param {string[]} command @param {string} input */
const run = ([program, ...args], input) =>
  execFileSync(program, args, { input, cwd: near("."), encoding: "utf8" });

const LIBRARIES = {
  zod: {
    interpreter: [process.execPath, "--input-type=module"],
    gate: docs("examples/forms.mjs"),
    /** @param {string[]} fields */
    printing: (fields) => `
const A = z.literal("a").meta({ title: "A" }), B = z.literal("b").meta({ title: "B" });
${fields.map((field) => `console.log(JSON.stringify(formOf(z.object({ x: ${field} }))));`).join("\n")}`,
  },
};

/** @param {string} forms One a line @returns {string[][]} The codes of each */
function lint(forms) {
  const args = ["lint", "--format", "json", "--lines", "-"];
  const { stdout } = spawnSync(MCP_ELICIT, args, { input: forms, encoding: "utf8" });
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).diagnostics.map(({ code }) => code));
}

/** @param {string} name @returns {string[][]} The code, the field and the mended field */
function rowsOf(name) {
  const section = docs("servers.md").split(`\n### ${name}\n`)[1].split("\n#")[0];
  const lines = section.split("\n").filter((line) => line.startsWith("| `"));
  return lines.map((line) =>
    [...line.matchAll(/\| `([^`]+)`/g)].map(([, cell]) => cell.replaceAll("\\|", "|")),
  );
}

for (const [name, { interpreter, gate, printing }] of Object.entries(LIBRARIES)) {
  test(`${name}: the forms of the example pass the gate`, () => {
    run([MCP_ELICIT, "lint", "--deny-warnings", "--lines", "-"], run(interpreter, gate));
  });

  test(`${name}: each change mends its field`, () => {
    const rows = rowsOf(name);
    const fields = rows.flatMap(([, wrong, right]) => [wrong, right]);
    const codes = lint(run(interpreter, gate + printing(fields))).slice(-fields.length);
    assert.ok(rows.length > 0);
    rows.forEach(([code, wrong, right], i) => {
      assert.ok(codes[2 * i].includes(code), `${wrong} draws [${codes[2 * i]}]`);
      assert.deepEqual(codes[2 * i + 1], [], `${right} draws [${codes[2 * i + 1]}]`);
    });
  });
}
