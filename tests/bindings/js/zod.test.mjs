// The zod advice of docs/reference/typescript.md, through the official SDK: each row fails as it says until
// it is changed as it says.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInThisContext } from "node:vm";

import { lint } from "mcp-elicit";
import { z } from "zod";

import { formOf } from "./forms.mjs";
import { codesOf, inCheckout } from "./support.mjs";

const [A, B] = ["a", "b"].map((value) => z.literal(value).meta({ title: value.toUpperCase() }));

/** @param {string} field @returns {string[]} */
function outcomeOf(field) {
  const model = z.object({ x: runInThisContext(`(z, A, B) => ${field}`)(z, A, B) });
  try {
    return codesOf(lint(formOf(model)));
  } catch (error) {
    assert.match(error.message, /^Elicitation requestedSchema/);
    return ["Throws"];
  }
}

const section = readFileSync(inCheckout("docs/reference/typescript.md"), "utf8").split("\n## zod models\n")[1].split("\n#")[0];
const rows = [...section.matchAll(/^\| `([^`]+)` \| `?([\w-]+)`? \| `([^`]+)` \|$/gm)];

test("the example's models pass, and every row of the table is read", () => {
  assert.equal(process.exitCode, undefined);
  assert.equal(rows.length, section.match(/^\| `/gm).length);
});

for (const [, wrong, outcome, right] of rows) {
  test(`${wrong} is mended`, () => {
    assert.deepEqual([outcomeOf(wrong), outcomeOf(right)], [[outcome], []]);
  });
}
