// Fuzzes the shortcut for plain objects against the path through text. FORMS and SEED choose the campaign.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";

import { compile } from "mcp-elicit";

import { MCP_ELICIT, codesOf, formWith } from "./support.mjs";

const { FORMS = "1000", SEED = "0" } = process.env;
const ANY_FIELD = [
  ...[null, true, false, [], {}, [[]], [1], ["", ""], "", "1", "true", "\0", "é", "\ufffd", "😀", "x".repeat(70), "é".repeat(30_000)],
  ...[0, -0, 1, 0.1, 1e-6, 1e-7, 0.1 + 0.2, 1e11, 1e15 - 1, 1e15, 2 ** 53, 2 ** 63, -(2 ** 63), 1e300, 5e-324],
];

let state = Number(SEED);
const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const pick = (list) => list[Math.floor(random() * list.length)];

/** A value on the edge of one of the field's rules, or a small change to this one. */
function near(value, field) {
  if (typeof value === "string") {
    const points = [...value];
    const at = Math.floor(random() * (points.length + 1));
    const length = Math.min(Math.max(0, (pick([field.minLength, field.maxLength]) ?? 0) + pick([-1, 0, 1])), 9000);
    const inserted = points.toSpliced(at, 0, pick([..."a0é\u07ff\u0800😀\0\n\"\\@.: \ufffd"])).join("");
    return pick([inserted, points.slice(0, at).join(""), value.toUpperCase(), pick([..."aé東😀"]).repeat(length)]);
  }
  if (Array.isArray(value)) return pick([value.slice(1), [...value, ...value], [...value, "?"], field.options.map((each) => each.value)]);
  const bounds = [field.minimum, field.maximum, field.exclusiveMinimum, field.exclusiveMaximum, field.multipleOf];
  const number = Number(pick([value, ...bounds.filter(Number.isFinite)]));
  const changed = number + pick([-1, 1]) * pick([0, 1, 0.5, 1e-6, 1e-7, number * Number.EPSILON]);
  return pick([changed, Number(changed.toFixed(6)), Math.round(changed)]);
}

function mutated(content, fields) {
  const changed = new Map(random() < 0.5 ? Object.entries(content) : Object.entries(content).reverse());
  const field = pick(fields);
  const way = random();
  if (way < 0.1) changed.set(field.name, undefined);
  else if (way < 0.15) changed.set(pick([field.name.toUpperCase(), `${field.name}\0`, "other"]), changed.get(field.name) ?? 1);
  else changed.set(field.name, way < 0.35 || !changed.has(field.name) ? pick(ANY_FIELD) : near(changed.get(field.name), field));
  return Object.fromEntries(changed);
}

test("a value gets the verdict of its text", (t) => {
  const schemas = execFileSync(MCP_ELICIT, ["generate", "schema", "--count", FORMS, "--seed", SEED], { encoding: "utf8", maxBuffer: Infinity });
  const counts = { ok: 0, invalid: 0, unchecked: 0, limit: 0 };
  for (const schema of schemas.trim().split("\n")) {
    const form = compile(schema, { closed: random() < 0.2, nullIsAbsent: random() < 0.2 });
    for (const { value } of form.fields.length > 0 ? form.generate({ count: 4, seed: Number(SEED) }) : []) {
      for (const content of [value, ...Array.from({ length: 10 }, () => mutated(value, form.fields))]) {
        const result = { content, action: pick(["accept", "accept", "decline", "Accept"]) };
        const native = [form.validate(content), form.validateResult(result)];
        const text = [form.validateJson(JSON.stringify(content)), form.validateResultJson(JSON.stringify(result))];
        if (JSON.stringify(native) !== JSON.stringify(text)) assert.deepEqual(native, text, `${schema} ${JSON.stringify(result)}`);
        counts[native[0].status]++;
      }
    }
  }
  t.diagnostic(JSON.stringify(counts));
  assert.ok(Math.min(counts.ok, counts.invalid) > 5 * FORMS);
});

test("a lone surrogate is not taken for the character that replaces it", () => {
  const form = compile(formWith({ text: { type: "string" }, list: { type: "array", items: { type: "string", enum: ["\ufffd"] } } }));
  assert.ok(form.validate({ text: "\ufffd", list: ["\ufffd"] }).ok);
  assert.throws(() => form.validate({ list: ["\ud800"] }), /lone surrogate/);
  for (let length = 0; length < 200; length++) {
    assert.throws(() => form.validate({ text: `${"x".repeat(length)}\udc00`, list: [] }), /lone surrogate/);
  }
});

test("a getter that uses the package cannot change a verdict", () => {
  const form = compile(formWith({ a: { type: "string", maxLength: 2 }, b: { type: "boolean" } }));
  const content = {
    a: "too long",
    get b() {
      return form.validate({ a: "ok", b: true }).ok;
    },
  };
  assert.deepEqual(codesOf(form.validate(content)), ["max-length"]);
});

test("V8 inlines no call into the WebAssembly, as it would a direct one", () => {
  function inlines(library) {
    const program = `const { compile } = await import("${library}/index.js");
      const form = compile({ type: "object", properties: { n: { type: "integer" } } });
      const bytes = Buffer.from('{"n":1}');
      for (let n = 0; n < 200_000; n++) form.validate({ n }), form.validate(bytes), form.validateResult({ action: "accept", content: { n } });`;
    const flags = ["--trace-turbo-reduction", "--no-concurrent-recompilation", "--input-type=module", "--eval", program];
    return execFileSync(process.execPath, flags, { maxBuffer: Infinity }).includes("JSWasmCall");
  }
  cpSync("node_modules/mcp-elicit/lib", "direct", { recursive: true });
  writeFileSync("direct/core.js", readFileSync("direct/core.js", "utf8").replaceAll(".call(undefined, ", "("));
  assert.deepEqual([inlines("./node_modules/mcp-elicit/lib"), inlines("./direct")], [false, true]);
});

test("the package outlives its caller's stack overflows", () => {
  const form = compile(formWith({ n: { type: "integer", maximum: 8 } }));
  const recurse = (n) => form.validate({ n }).diagnostics.length + recurse(n);
  for (let i = 0; i < 40; i++) {
    assert.throws(() => recurse(8 + (i % 2)), RangeError);
    assert.deepEqual([form.validate({ n: 8 }).ok, codesOf(form.validate({ n: 9 }))], [true, ["maximum"]]);
  }
});
