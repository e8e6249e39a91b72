// The documents of tests/cases, as bytes, as strings and as objects. Those of requests are
// left out, and the package has no --allow.
import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { compile, lint } from "mcp-elicit";

import { codesOf, inCheckout } from "./support.mjs";

const OWN = inCheckout("tests/cases/documents");
const EXTERNAL = inCheckout("../shared/cases");
const EXTERNAL_FILES = ["json-parsing-suite.jsonl", "json-schema-test-suite.jsonl", "real-schemas.jsonl"];
const FLAGS = { "--tolerant": "tolerant", "--closed": "closed", "--null-is-absent": "nullIsAbsent", "--portable": "portable" };

/** Each gives a document in its form, or `undefined` if that form cannot hold it exactly. */
const FORMS = {
  bytes: (bytes) => bytes,
  strings: (bytes) => (isUtf8(bytes) ? bytes.toString() : undefined),
  objects(bytes) {
    try {
      const value = JSON.parse(bytes.toString());
      const bare = (json) => json.replace(/\s/g, "");
      const isExact = isUtf8(bytes) && bare(JSON.stringify(value)) === bare(bytes.toString());
      return isExact && typeof value !== "string" && !/\\ud[89a-f]/.test(JSON.stringify(value)) ? value : undefined;
    } catch {
      return undefined;
    }
  },
};

function bytesOf(each, key) {
  if (key in each) return Buffer.from(each[key]);
  return `${key}_hex` in each ? Buffer.from(each[`${key}_hex`], "hex") : undefined;
}

function verdictOn(each, convert) {
  const flags = each.flags ?? [];
  const options = Object.fromEntries(Object.entries(FLAGS).map(([flag, name]) => [name, flags.includes(flag)]));
  if (flags.includes("--revision")) options.revision = flags[flags.indexOf("--revision") + 1];
  const result = bytesOf(each, "result");
  const documents = [bytesOf(each, "schema"), result ?? bytesOf(each, "content")].filter(Boolean).map(convert);
  if (documents.includes(undefined)) return undefined;
  const linted = lint(documents[0], options);
  if (documents.length === 1 || !linted.ok) return linted;
  const method = `${result ? "validateResult" : "validate"}${typeof documents[1] === "string" ? "Json" : ""}`;
  return compile(documents[0], options)[method](documents[1]);
}

function runCases(t, folder, files, convert) {
  const cases = files
    .flatMap((file) => readFileSync(`${folder}/${file}`, "utf8").trim().split("\n"))
    .map((line) => JSON.parse(line));
  const judged = cases
    .filter((each) => !("request" in each) && !each.flags?.includes("--allow"))
    .map((each) => [each, verdictOn(each, convert)])
    .filter(([, verdict]) => verdict !== undefined);
  const wrong = judged.filter(
    ([{ status, codes = [], clean, says = "" }, verdict]) =>
      verdict.status !== status ||
      codes.some((code) => !codesOf(verdict).includes(code)) ||
      (clean && verdict.diagnostics.length > 0) ||
      !new RegExp(says, "i").test(verdict.diagnostics.map(({ message }) => message).join(" ")),
  );
  assert.deepEqual(wrong.map(([each, verdict]) => `${each.name}: ${verdict.status} ${codesOf(verdict)}`), []);
  assert.ok(judged.length > cases.length / 2);
  t.diagnostic(`${judged.length} of ${cases.length} cases`);
}

const skip = !existsSync(EXTERNAL) && "the external cases are not in ../shared/cases";
for (const [name, convert] of Object.entries(FORMS)) {
  test(`the project's cases pass as ${name}`, (t) => runCases(t, OWN, readdirSync(OWN), convert));
  test(`the external cases pass as ${name}`, { skip }, (t) => runCases(t, EXTERNAL, EXTERNAL_FILES, convert));
}
