// What a host calls: reading a request, and building its result.
import assert from "node:assert/strict";
import { test } from "node:test";

import { RequestError, compile, display, readRequest } from "mcp-elicit";

import { accept, codesOf, formWith } from "./support.mjs";

const inUrlMode = (url) => ({ mode: "url", message: "Connect", url });
const booking = compile(
  formWith(
    {
      guests: { type: "integer", maximum: 8 },
      day: { type: "string", format: "date" },
      note: { type: "string", default: "none" },
      extras: { type: "array", items: { type: "string", enum: ["cake"] }, minItems: 1 },
      weight: { type: "number" },
    },
    ["guests"],
  ),
);

test("a form is read tolerantly, with its warnings", () => {
  const params = { message: "Log\u202ein", requestedSchema: formWith({ password: { type: ["string", "null"] } }) };
  const whole = { jsonrpc: "2.0", id: 1, method: "elicitation/create", params };
  for (const document of [params, whole, JSON.stringify(whole), Buffer.from(JSON.stringify(whole))]) {
    const request = readRequest(document);
    assert.deepEqual([request.mode, request.message, request.form.fields[0].name], ["form", "Log<U+202E>in", "password"]);
    assert.deepEqual(codesOf(request).sort(), ["hidden-text", "nullable", "secret-field"]);
  }
  assert.throws(() => readRequest(params, { tolerant: false }), /nullable/);
  assert.equal(display("a\u001b[2J\n\ud800"), "a<U+001B>[2J\n\ufffd");
});

test("a URL comes with its host and its risks", () => {
  for (const [url, host, reasons] of [
    ["https://a.example/x", "a.example", []],
    ["https://bank.example@b.example/", "b.example", ["url-user-info"]],
    ["http://xn--bcher-kva.example/", "xn--bcher-kva.example", ["url-plain-http", "url-punycode"]],
  ]) {
    const request = readRequest(inUrlMode(url));
    assert.deepEqual([request.url, request.host, request.risks.map(({ reason }) => reason)], [url, host, reasons]);
  }
});

test("a request to refuse throws the error to reply with", () => {
  for (const [request, options, code] of [
    [inUrlMode("javascript:alert(1)"), {}, "bad-url"],
    [inUrlMode("https://a.example/"), { capabilities: { elicitation: {} } }, "capability"],
    [{ message: "Hi", requestedSchema: formWith({ a: { type: "object" } }) }, {}, "nested-field"],
    [{ message: "\ud800", requestedSchema: formWith({}) }, {}, "json-encoding"],
    [{ method: "roots/list" }, {}, "bad-message"],
  ]) {
    assert.throws(
      () => readRequest(request, options),
      (error) => error instanceof RequestError && error.code < -32000 && codesOf(error.data).join() === code,
    );
  }
});

test("what was typed gets its type, and a cleared field is left out", () => {
  assert.deepEqual(booking.buildResult({ guests: "3", day: "", extras: [], weight: "0.5" }), {
    status: "ok",
    ok: true,
    result: accept({ guests: 3, weight: 0.5 }),
    problems: new Map(),
  });
});

test("entries with a problem make no result", () => {
  for (const [entries, expected] of [
    [{ guests: "", day: "2031-13-01", weight: "1,5" }, "invalid guests:required day:not-date:bad-month weight:decimal-comma"],
    [{ guests: 1, weight: "0.10000000000000000001" }, "limit weight:past-limit"],
    [{ guests: 1, weight: "1e999" }, "limit weight:past-limit"],
  ]) {
    const { status, result, problems } = booking.buildResult(entries);
    const reasons = [...problems].map(([name, { reason, cause }]) => [name, reason, cause].filter(Boolean).join(":"));
    assert.deepEqual([[status, ...reasons].join(" "), result], [expected, undefined]);
  }
  assert.throws(() => booking.buildResult({ gests: 1 }), { name: "TypeError", message: /"gests".*no such field/ });
});

test("no pattern hangs a host that has the default options", () => {
  const bait = `${"a".repeat(39)}!`;
  const names = Array.from({ length: 200 }, (_, i) => `f${i}`);
  const properties = Object.fromEntries(names.map((name) => [name, { type: "string", pattern: "^(a+)+$", default: bait }]));
  const entries = Object.fromEntries(names.map((name) => [name, bait]));
  const { form } = readRequest({ message: "Hi", requestedSchema: formWith(properties) });
  const statuses = [form.check("f0", bait), form.buildResult(entries), form.validate(entries), form.check("f0", "aa"), form.check("f0", "b")];
  assert.deepEqual(statuses.map(({ status }) => status), ["unchecked", "unchecked", "unchecked", "ok", "invalid"]);
  assert.equal(compile(formWith(properties)).fields.length, names.length);
});
