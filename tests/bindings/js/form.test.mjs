// What each function gives.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { SchemaError, compile, fix, lint } from "mcp-elicit";

import { MCP_ELICIT, codesOf, formWith } from "./support.mjs";

const ORDER = formWith(
  {
    name: { type: "string", title: "Name", minLength: 1, maxLength: 3 },
    day: { type: "string", format: "date", description: "When" },
    count: { type: "integer", exclusiveMinimum: 0, maximum: 8, default: 2 },
    size: { type: "number", enum: [0.5, 1] },
    gift: { type: "boolean", default: false },
    colour: { type: "string", oneOf: [{ const: "r", title: "Red" }] },
    extras: { type: "array", items: { type: "string", enum: ["bow", "a"] }, maxItems: 1, default: ["a"] },
  },
  ["name"],
);
const order = compile(ORDER);
const NULLABLE = formWith({ note: { type: ["string", "null"] } });

test("the example prints what its comments say", () => {
  const expected = [...readFileSync("validate.mjs", "utf8").matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line);
  assert.equal(execFileSync(process.execPath, ["validate.mjs"], { encoding: "utf8" }), expected.join(""));
});

test("a verdict on bytes is the command's", () => {
  const input = Buffer.from('{"type":"object",\r\n"properties":{"é😀\u202e/":{"type":["string","null"],"titel":1}}}');
  const { status, diagnostics } = JSON.parse(spawnSync(MCP_ELICIT, ["lint", "--format", "json", "-"], { input }).stdout);
  assert.ok(diagnostics.length > 1);
  assert.deepEqual(lint(input), { status, ok: false, diagnostics, omitted: 0 });
});

test("a bad schema is an error that carries its diagnostics", () => {
  const { diagnostics } = lint(NULLABLE);
  assert.throws(() => compile(NULLABLE), SchemaError);
  assert.throws(() => compile(NULLABLE), { name: "SchemaError", status: "bad-schema", diagnostics, omitted: 0, message: /nullable.*"note"/ });
  assert.throws(() => compile("{"), { status: "bad-json" });
  assert.deepEqual(codesOf(compile(NULLABLE, { tolerant: true })), ["nullable"]);
});

test("fix mends a near miss, keeps numbers exact in its text, and throws on the rest", () => {
  const fixed = fix(NULLABLE);
  assert.deepEqual([fixed.schema.properties, codesOf(fixed)], [{ note: { type: "string" } }, ["nullable"]]);
  assert.match(fix('{"type":"object","properties":{"n":{"type":"integer","maximum":9007199254740993}}}').json, /740993/);
  assert.throws(() => fix(formWith({ inner: { type: "object" } })), { name: "SchemaError", message: /nested-field/ });
});

test("a string is a value, and never JSON text", () => {
  const [content, result] = ['{"name":"Al"}', '{"action":"decline"}'];
  assert.ok(order.validateJson(content).ok && order.validate(Buffer.from(content)).ok && order.validateResultJson(result).ok);
  for (const [{ status, diagnostics }, hint] of [
    [order.validate(content), /call validateJson$/],
    [order.validateResult(result), /call validateResultJson$/],
  ]) {
    assert.equal(status, "invalid");
    assert.match(diagnostics[0].message, hint);
  }
  assert.throws(() => order.validateJson({ name: "Al" }), { name: "TypeError", message: /string or a Uint8Array/ });
});

test("only a result that passes has an action", () => {
  for (const [result, status, action] of [
    [{ action: "accept", content: { name: "Al" } }, "ok", "accept"],
    [{ action: "decline" }, "ok", "decline"],
    [{ action: "cancel" }, "ok", "cancel"],
    [{ action: "accept" }, "invalid", undefined],
    [{ action: "agree" }, "invalid", undefined],
  ]) {
    const verdict = order.validateResult(result);
    assert.deepEqual([verdict.status, verdict.action], [status, action]);
  }
});

test("a form lists its fields", () => {
  const option = (value, label = String(value)) => ({ value, label });
  assert.deepEqual(order.fields, [
    { name: "name", kind: "string", required: true, title: "Name", minLength: 1, maxLength: 3 },
    { name: "day", kind: "string", required: false, description: "When", format: "date" },
    { name: "count", kind: "integer", required: false, exclusiveMinimum: 0, maximum: 8, default: 2 },
    { name: "size", kind: "number", required: false, options: [option(0.5), option(1)] },
    { name: "gift", kind: "boolean", required: false, default: false },
    { name: "colour", kind: "choice", required: false, options: [option("r", "Red")] },
    { name: "extras", kind: "multiple-choice", required: false, maxItems: 1, options: [option("bow"), option("a")], default: ["a"] },
  ]);
});

test("check gives the value of what was entered, or the reason why not", () => {
  for (const [name, entry, reason, value] of [
    ["name", "12", undefined, "12"],
    ["name", "", "required"],
    ["name", undefined, "required"],
    ["day", null, undefined, undefined],
    ["day", "2031-02-30", "not-date"],
    ["count", "3", undefined, 3],
    ["count", 3, undefined, 3],
    ["count", "3,5", "decimal-comma"],
    ["count", '3,"status":"ok"', "not-integer"],
    ["gift", "true", undefined, true],
    ["colour", "Red", "not-option"],
    ["extras", ["a"], undefined, ["a"]],
    ["extras", [], undefined, undefined],
    ["day", "", undefined, undefined],
    ["extras", ["b"], "not-option"],
    ["extras", ["a", "bow"], "too-many"],
  ]) {
    const checked = order.check(name, entry);
    assert.deepEqual([checked.ok, checked.reason, checked.value], [!reason, reason, value], `${name}: ${entry}`);
  }
  assert.throws(() => order.check("nmae", "x"), { name: "TypeError", message: /"nmae".*no such field/ });
  assert.throws(() => order.check("name", 5), { name: "TypeError", message: /takes a string/ });
  assert.throws(() => order.check("extras", [1]), { name: "TypeError", message: /list of strings/ });
});

test("check never gives another number than the one that was typed", () => {
  const form = compile(formWith({ n: { type: "number" } }));
  for (const typed of ["9007199254740993", "0.99999999999999999999", "1e999", "-1E-999"]) {
    const { status, reason, value } = form.check("n", typed);
    assert.deepEqual([status, reason, value], ["limit", "past-limit", undefined], typed);
  }
  for (const typed of ["9007199254740992", "0.1", "-0.0", "12.50", "1000000000000000000000", "0.00000012", "105E-2"]) {
    assert.deepEqual(form.check("n", typed), { status: "ok", ok: true, value: Number(typed) });
  }
});

test("an error spells out the hidden characters of a field's name", () => {
  const form = compile(formWith({ "\u009b\u202e": { type: "string", pattern: "(?=a)b" } }, ["\u009b\u202e"]));
  assert.throws(() => form.generate(), { message: /^"<U\+009B><U\+202E>"/ });
  assert.throws(() => form.check("\u009b\u202e", 5), { message: /^"<U\+009B><U\+202E>"/ });
});

test("generated answers get the verdicts of their labels", () => {
  for (const [invalid, result, plain] of [[false, false, true], [true, false, true], [true, true, false], [false, true, false]]) {
    const answers = order.generate({ seed: 7, count: 200, invalid, result, plain });
    assert.ok(new Set(answers.map(({ json }) => json)).size > 50);
    assert.deepEqual(order.generate({ seed: 7, invalid, result, plain }), answers.slice(0, 1));
    for (const { value, json, status, code } of answers) {
      const verdict = order[`${result ? "validateResult" : "validate"}${plain ? "" : "Json"}`](plain ? value : json);
      assert.deepEqual([verdict.status, status], Array(2).fill(invalid ? "invalid" : "ok"), json);
      assert.ok(!invalid || codesOf(verdict).includes(code), json);
    }
  }
  const impossible = compile(formWith({ id: { type: "string", pattern: "^(?!x)x$" } }, ["id"]));
  assert.throws(() => impossible.generate(), { name: "RangeError", message: /"id".*pattern/ });
});

test("a pattern is ECMA-262 with the u flag, or else unchecked", () => {
  for (const [pattern, id, options, status] of [
    ["^.$", "😀", {}, "ok"],
    ["^a$", "\ufeffa", {}, "invalid"],
    ["^a\\-\\\\d$", "a-\\d", {}, "ok"],
    ["(?i)a", "a", {}, "unchecked"],
    ["^(a+)+$", `${"a".repeat(99)}b`, {}, "unchecked"],
    ["^a$", "a", { patterns: false }, "unchecked"],
  ]) {
    assert.equal(compile(formWith({ id: { type: "string", pattern } }), options).validate({ id }).status, status, pattern);
  }
});

test("a wrong option is an error", () => {
  assert.throws(() => lint(ORDER, { closd: true }), { name: "TypeError", message: /"closd", only .*closed/ });
  assert.throws(() => fix(ORDER, { closed: true }), /"closed", only revision, patterns/);
  assert.throws(() => lint(ORDER, { patterns: "false" }), /must be a boolean/);
  assert.throws(() => lint(ORDER, { revision: "2025" }), /only 2025-06-18/);
  assert.throws(() => order.generate({ count: -1 }), /whole number/);
});
