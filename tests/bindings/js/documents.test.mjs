// Strings, objects, limits and memory.
import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { compile } from "mcp-elicit";

import { codesOf, formWith } from "./support.mjs";

const SCHEMA = formWith({ a: { type: "string" }, n: { type: "integer", maximum: 8 } });
const form = compile(SCHEMA);

test("positions index the string, or JSON.stringify of the object", () => {
  const text = '{\r\n"a": "😀é", "n": 9}';
  const [{ offset, line, column }] = form.validateJson(text).diagnostics;
  assert.deepEqual([text[offset], line, text.split("\r\n")[1][column - 1]], ["9", 2, "9"]);
  assert.equal(form.validate(Buffer.from(text)).diagnostics[0].offset, Buffer.from(text).indexOf("9"));
  for (const a of ["plain", '"\\\n\u007f😀', "long".repeat(50_000)]) {
    const content = { gone: undefined, a, "k\té": -0, x: 1e21, n: 9 };
    assert.deepEqual(form.validate(content), form.validateJson(JSON.stringify(content)));
  }
});

test("what JSON cannot hold is a TypeError that names it and its place", () => {
  const cycle = { list: [] };
  cycle.list.push(cycle);
  for (const [content, what] of [
    [{ n: NaN }, 'NaN, at "/n"'],
    [{ "a/b": [1, -Infinity] }, '-Infinity, at "/a~1b/1"'],
    [{ a: "x\ud800" }, 'a lone surrogate, at "/a"'],
    [{ "\udc00": 1 }, 'a lone surrogate, at "/\\udc00"'],
    [{ "\u202e": NaN }, 'NaN, at "/<U+202E>"'],
    [cycle, 'a cycle, at "/list/0"'],
    [{ n: 1n }, 'a bigint, at "/n"'],
    [{ a() {} }, 'a function, at "/a"'],
    [{ a: [undefined] }, 'undefined, at "/a/0"'],
    [{ a: new Date() }, 'an instance of Date, at "/a"'],
    [new Map([["n", 9]]), "an instance of Map"],
    [undefined, "undefined"],
  ]) {
    assert.throws(() => form.validate(content), { name: "TypeError", message: `JSON cannot hold ${what}` });
    assert.ok(form.validate({ n: 1 }).ok);
  }
  assert.throws(() => form.validateJson('{"a":"😀\ud800"}'), { name: "TypeError", message: /a lone surrogate, at index 8$/ });
});

test("objects are read whatever made them", () => {
  const shared = ["x"];
  const reentrant = {
    a: "x",
    get n() {
      return form.validate({ a: "another document" }).ok ? 9 : 1;
    },
  };
  for (const content of [runInNewContext("({ n: 9 })"), Object.assign(Object.create(null), { n: 9 }), reentrant]) {
    assert.deepEqual(codesOf(form.validate(content)), ["maximum"]);
  }
  assert.ok(form.validate({ p: shared, q: shared }).ok);
  assert.deepEqual(codesOf(form.validate(JSON.parse('{"__proto__": {}}'))).sort(), ["type", "unknown-field"]);
});

test("a document past a limit gets that status, and one below it a verdict", () => {
  let deep = [];
  for (let i = 0; i < 100_000; i++) deep = [deep];
  assert.equal(form.validate({ a: deep }).status, "limit");
  assert.equal(form.validate({ a: "x".repeat(2 ** 26) }).status, "limit");
  assert.equal(form.validate({ a: "é".repeat(2 ** 22) }).status, "ok");
  const many = form.validate(Object.fromEntries(Array.from({ length: 1500 }, (_, i) => [`f${i}`, 1])));
  assert.deepEqual([many.diagnostics.length, many.omitted], [1000, 500]);
});

test("the vector scanners agree with the platform on any byte at any place in a long string", () => {
  const text = "plain é, 東京 and 😀\n, ".repeat(6);
  const points = [...text].length;
  const exact = compile(formWith({ a: { type: "string", minLength: points, maxLength: points } }));
  const statusOf = (bytes) => {
    try {
      const { a } = JSON.parse(bytes.toString());
      if (isUtf8(bytes)) return [...a].length === points ? "ok" : "invalid";
    } catch {
      // It is no JSON
    }
    return "bad-json";
  };
  const valid = Buffer.from(JSON.stringify({ a: text }));
  for (let at = '{"a":"'.length; at < valid.length; at++) {
    for (let byte = 0; byte < 256; byte++) {
      const changed = Buffer.from(valid).fill(byte, at, at + 1);
      assert.equal(exact.validate(changed).status, statusOf(changed), `${byte} at ${at}`);
    }
  }
});

test("punctuation is kept wherever the encoder's buffer ends", () => {
  const almostFull = Array(630).fill("x".repeat(100));
  for (let length = 0; length < 20; length++) {
    const content = { a: "x".repeat(length), almostFull, brackets: Array(200).fill([[[], {}]]), n: 9 };
    assert.deepEqual(form.validate(content), form.validateJson(JSON.stringify(content)));
  }
});

test("a million forms in one loop leave memory flat, and the first still works", () => {
  const bytes = Buffer.from(JSON.stringify(SCHEMA));
  const first = compile(bytes, { closed: true });
  bytes.fill(0);
  const churn = (count) => {
    for (let i = 0; i < count; i++) assert.ok(compile(SCHEMA).validate({ n: i % 8 }).ok);
    return process.memoryUsage.rss();
  };
  const early = churn(200_000);
  const growth = churn(800_000) - early;
  assert.ok(growth < 20e6, `it grew by ${growth} bytes`);
  assert.deepEqual(codesOf(first.validate({ n: 9 })), ["maximum"]);
  assert.equal(first.validate({ other: 1 }).status, "invalid");
});
