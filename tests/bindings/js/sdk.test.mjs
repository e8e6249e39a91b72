// The hooks, against the official SDK.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer, acceptedContent } from "@modelcontextprotocol/server";
import { checkedResult, compile, jsonSchemaValidator } from "mcp-elicit";

import { accept, formWith } from "./support.mjs";

const requestedSchema = formWith({ "a/b": { type: "integer", maximum: 8 } }, ["a/b"]);
const form = compile(requestedSchema);

/** What `elicitInput` gives a server with these options, when the client replies so. */
async function elicited(result, options) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const server = new McpServer({ name: "server", version: "1" }, options);
  const client = new Client(
    { name: "client", version: "1" },
    { capabilities: { elicitation: { form: {} } }, versionNegotiation: { mode: "legacy" } },
  );
  client.setRequestHandler("elicitation/create", () => result);
  await Promise.all([server.connect(near), client.connect(far)]);
  try {
    return await server.server.elicitInput({ message: "How many?", requestedSchema });
  } finally {
    await client.close();
  }
}

test("jsonSchemaValidator judges what elicitInput gets", async () => {
  const good = { action: "accept", content: { "a/b": 8 } };
  assert.deepEqual(await elicited(good, { jsonSchemaValidator }), good);
  await assert.rejects(elicited({ action: "accept", content: { "a/b": 9 } }, { jsonSchemaValidator }), /\[maximum\]/);
});

test("checkedResult refuses the accept with no content that the SDK lets through", async () => {
  const result = await elicited({ action: "accept" }, { jsonSchemaValidator });
  assert.throws(() => checkedResult(result, form), { name: "AnswerError", status: "invalid", message: /\[required\]/ });
  assert.deepEqual(checkedResult(result, compile(formWith({}))), { action: "accept", content: {} });
  assert.deepEqual(checkedResult({ action: "decline", content: { "a/b": 9 } }, form), { action: "decline" });
});

test("a tool gets only what the form checked", () => {
  const schema = '{"type":"object","properties":{"__proto__":{"type":"integer"},"note":{"type":"string"}}}';
  const lenient = compile(schema, { nullIsAbsent: true });
  const result = JSON.parse('{"action":"accept","content":{"__proto__":1,"note":null,"isAdmin":true}}');
  for (const content of [checkedResult(result, lenient).content, acceptedContent({ result }, "result", lenient)]) {
    assert.equal(JSON.stringify(content), '{"__proto__":1}');
  }
});

test("a helper gives back exactly what it checked", () => {
  const validate = jsonSchemaValidator.getValidator(requestedSchema);
  assert.deepEqual(validate({ "a/b": 1, isAdmin: true }).data, { "a/b": 1 });
  for (const read of [(content) => checkedResult(accept(content), form).content, (content) => validate(content).data]) {
    let reads = 0;
    assert.deepEqual(read(Object.defineProperty({}, "a/b", { enumerable: true, get: () => (reads++ === 0 ? 1 : 999) })), { "a/b": 1 });
  }
  const hidden = Object.defineProperty({ action: "accept" }, "content", { value: { "a/b": 999 } });
  assert.deepEqual(checkedResult(hidden, compile({ ...requestedSchema, required: [] })).content, {});
  assert.throws(() => form.fields.shift(), TypeError);
  assert.throws(() => (form.fields[0].name = "other"), TypeError);
  form.schema.properties["a/b"].maximum = 999;
  assert.deepEqual(form.schema, requestedSchema);
});

test("an issue has its path", () => {
  assert.deepEqual(form["~standard"].validate({ "a/b": 9 }).issues.map(({ path }) => path), [["a/b"]]);
});

test("no hook passes, or throws a TypeError on, what a peer can send", () => {
  const unchecked = compile(formWith({ id: { type: "string", pattern: "a" } }), { patterns: false });
  const manyWarnings = Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`f${i}`, 1]));
  for (const [judge, content] of [
    [form, '{"a/b": 1}'],
    [form, JSON.parse('{"a/b": 1e999}')],
    [form, JSON.parse('{"a/b": 1, "x": "\\ud800"}')],
    [unchecked, { id: "a" }],
    [unchecked, { ...manyWarnings, id: "a" }],
  ]) {
    assert.equal(judge["~standard"].validate(content).issues.length, 1);
    assert.equal(acceptedContent({ key: { action: "accept", content } }, "key", judge), undefined);
    assert.throws(() => checkedResult({ action: "accept", content }, judge), { name: "AnswerError" });
  }
  assert.throws(() => checkedResult('{"action": "decline"}', form), { name: "AnswerError" });
  assert.equal(jsonSchemaValidator.getValidator(requestedSchema)('{"a/b": 1}').valid, false);
});
