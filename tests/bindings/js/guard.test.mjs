// The guard, on each way by which the two official SDKs send an elicitation.
import assert from "node:assert/strict";
import { test } from "node:test";

import { McpServer as McpServer1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { CreateTaskResultSchema, ElicitResultSchema, UrlElicitationRequiredError } from "@modelcontextprotocol/sdk/types.js";
import { InMemoryTransport, McpServer, createMcpHandler, inputRequired } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { guard } from "mcp-elicit";

import { STATELESS, call } from "./scripted.mjs";
import { accept, formWith } from "./support.mjs";

const STATEFUL = "2025-11-25";
const INFO = { name: "test", version: "1" };
const SIZE = formWith({ size: { type: "integer", maximum: 8 } }, ["size"]);
const NEAR_MISS = { ...formWith({ size: { type: ["integer", "null"], maximum: 8 } }, ["size"]), title: "Size" };
const URL_MODE = { mode: "url", message: "Connect", url: "https://a.example/", elicitationId: "e1" };

const asking = (requestedSchema) => ({ message: "How many?", requestedSchema });
const elicitation = (params) => ({ method: "elicitation/create", params });
const say = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });

/** A guarded server whose tool `ask` gives the handler its own context and the low-level server. */
function serverOf(Server, options, handler) {
  const server = guard(new Server(INFO), { onWarning() {}, ...options });
  server.registerTool("ask", {}, (context) => handler(context, server.server));
  return server;
}

const onSdk1 = (handler) => (params, options) => (transport) =>
  serverOf(McpServer1, options, async (...args) => say(await handler(params, ...args))).connect(transport);

const serverInRounds = (params, options) => () =>
  serverOf(McpServer, options, ({ mcpReq }) =>
    mcpReq.inputResponses === undefined
      ? inputRequired({ requestState: "own", inputRequests: { key: elicitation(params) } })
      : say(mcpReq.requestState() === "own" && Object.keys(mcpReq.inputResponses).join() === "key" && mcpReq.inputResponses.key),
  );

const inRounds = (params, options) => (transport) => serveStdio(serverInRounds(params, options), { transport });

/** Only the SDK's handler for HTTP tells a server who is calling, so each message becomes a POST. */
const calledBy = (authInfo) => (transport) => {
  const handler = createMcpHandler(serverInRounds(asking(SIZE)));
  transport.onmessage = async (message) => {
    const headers = { "content-type": "application/json", "mcp-protocol-version": STATELESS, "mcp-method": message.method, "mcp-name": "ask" };
    const request = new Request("http://localhost/mcp", { method: "POST", headers, body: JSON.stringify(message) });
    await transport.send(await (await handler.fetch(request, { authInfo })).json());
  };
};

/** Each has a revision, and makes a server whose tool sends a request and replies with what it got. */
const WAYS = {
  "SDK 1, elicitInput": [STATEFUL, onSdk1((params, _, server) => server.elicitInput(params))],
  "SDK 1, sendRequest": [STATEFUL, onSdk1((params, context) => context.sendRequest(elicitation(params), ElicitResultSchema))],
  "SDK 2, elicitInput": [
    STATEFUL,
    (params, options) => (transport) =>
      serverOf(McpServer, options, async ({ mcpReq }) => say(await mcpReq.elicitInput(params))).connect(transport),
  ],
  "SDK 2, inputRequired before 2026-07-28": [STATEFUL, inRounds],
  "SDK 2, inputRequired": [STATELESS, inRounds],
};

for (const [name, [revision, server]] of Object.entries(WAYS)) {
  const outcome = (params, result, options, script) => call(server(params, options), { revision, result, ...script });

  test(`${name}: a form is mended, and a valid answer reaches the tool`, async () => {
    const { text, asked } = await outcome(asking(NEAR_MISS), accept({ size: 8 }));
    assert.deepEqual([text, asked.map((params) => params.requestedSchema)], [JSON.stringify(accept({ size: 8 })), [SIZE]]);
  });

  test(`${name}: what must not be sent is not`, async () => {
    for (const [params, options, script, cause] of [
      [asking(formWith({ address: { type: "object" } })), {}, {}, /\[nested-field\]/],
      [asking(NEAR_MISS), { mend: false }, {}, /\[nullable\]/],
      [asking(formWith({ password: { type: "string" } })), { denyWarnings: true }, {}, /\[secret-field\]/],
      [asking(SIZE), { denyWarnings: true, portable: true }, {}, /\[host-quirk\]/],
      [{ ...URL_MODE, url: "ftp://a.example/" }, {}, {}, /\[bad-url\]/],
      [URL_MODE, {}, { capabilities: { elicitation: {} } }, /capabilit|not support/],
      [asking(SIZE), {}, { capabilities: {} }, /capabilit|not support/],
      [asking(SIZE), {}, { revision: "2025-03-26" }, /2025-03-26, has no elicitation/],
    ]) {
      const { text, asked } = await outcome(params, accept({}), options, script);
      assert.match(text, cause);
      assert.deepEqual(asked, []);
    }
  });

  test(`${name}: a bad result never reaches the tool`, async () => {
    const hostile = formWith({ id: { type: "string", pattern: "^(a+)+$" } });
    for (const [schema, result, code, options] of [
      [SIZE, accept({ size: 9 }), "maximum"],
      [SIZE, { action: "accept" }, "required"],
      [SIZE, accept('{"size":1}'), "type"],
      [SIZE, accept({ size: 1, Size: 99 }), "confusable-field"],
      [SIZE, accept({ size: 1, other: 1 }), "unknown-field", { closed: true }],
      [SIZE, { action: "yes" }, "bad-action"],
      [hostile, accept({ id: `${"a".repeat(99)}!` }), "pattern-unchecked"],
    ]) {
      assert.match((await outcome(asking(schema), result, options)).text, new RegExp(`^error: .*refused: \\[${code}\\]`));
    }
  });

  test(`${name}: the tool gets only what was checked`, async () => {
    for (const [params, result, expected, options] of [
      [asking(SIZE), accept({ size: 1, isAdmin: true }), accept({ size: 1 })],
      [asking(SIZE), { action: "decline", content: { size: 9 } }, { action: "decline" }],
      [asking(formWith({ note: { type: "string" } })), accept({ note: null }), accept({}), { nullIsAbsent: true }],
      [URL_MODE, accept({ x: "unchecked" }), { action: "accept" }],
    ]) {
      assert.equal((await outcome(params, result, options)).text, JSON.stringify(expected));
    }
  });

  test(`${name}: a warning is given once`, async () => {
    const codes = [];
    await outcome(asking(formWith({ password: { type: "string" } })), accept({}), { onWarning: ({ code }) => codes.push(code) });
    assert.deepEqual(codes, ["secret-field"]);
  });
}

test("an answer that comes through a task of the client is checked", async () => {
  const now = new Date().toISOString();
  const task = { taskId: "t1", status: "completed", ttl: null, createdAt: now, lastUpdatedAt: now };
  const server = onSdk1(async (params, context) => {
    await context.sendRequest(elicitation({ ...params, task: {} }), CreateTaskResultSchema);
    return context.sendRequest({ method: "tasks/result", params: { taskId: "t1" } }, ElicitResultSchema);
  })(asking(SIZE));
  const capabilities = { elicitation: {}, tasks: { requests: { elicitation: { create: {} } } } };
  const answered = async (size) => (await call(server, { revision: STATEFUL, capabilities, result: { task, ...accept({ size }) } })).text;
  assert.equal(await answered(8), JSON.stringify(accept({ size: 8 })));
  assert.match(await answered(9), /refused: \[maximum\]/);
});

test("a response counts only with the state that was issued for its call", async () => {
  const valid = JSON.stringify(accept({ size: 1 }));
  for (const [script, expected] of [
    [{ change: (retry) => ({ ...retry, requestState: retry.requestState.replace('"maximum":8', '"maximum":9') }) }, /not issued/],
    [{ change: (retry) => ({ ...retry, arguments: { other: 1 } }) }, /not issued/],
    [{ change: (retry) => ({ ...retry, inputResponses: [] }) }, /not an object/],
    [{ change: (retry) => ({ ...retry, inputResponses: { ...retry.inputResponses, other: accept({}) } }) }, valid],
    [{ params: { inputResponses: { key: accept({ size: 9 }) } } }, valid],
  ]) {
    const { text } = await call(inRounds(asking(SIZE)), { revision: STATELESS, result: accept({ size: 1 }), ...script });
    assert[expected === valid ? "equal" : "match"](text, expected);
  }
});

test("another server checks the retry if it has the same key", async () => {
  const key = "k".repeat(32);
  let requestState;
  const change = (retry) => void ({ requestState } = retry);
  await call(inRounds(asking(SIZE), { key }), { revision: STATELESS, result: accept({ size: 1 }), change });
  for (const [options, size, expected] of [[{ key }, 8, /"size":8/], [{ key }, 9, /\[maximum\]/], [{}, 8, /must give its guard a key/]]) {
    const params = { requestState, inputResponses: { key: accept({ size }) } };
    assert.match((await call(inRounds(asking(SIZE), options), { revision: STATELESS, params })).text, expected);
  }
});

test("a state holds only for its caller, and only for an hour", async (context) => {
  context.mock.timers.enable({ apis: ["Date"] });
  const caller = (clientId, sub, token = "t") => ({ clientId, token, scopes: [], extra: { sub } });
  let requestState;
  const change = (retry) => void ({ requestState } = retry);
  await call(calledBy(caller("app", "ada")), { revision: STATELESS, result: accept({ size: 1 }), change });
  for (const [minutes, authInfo, expected] of [
    [0, caller("app", "bob"), /not issued/],
    [0, caller("other", "ada"), /not issued/],
    [0, undefined, /not issued/],
    [59, caller("app", "ada", "renewed"), /"size":8/],
    [2, caller("app", "ada"), /has expired/],
  ]) {
    context.mock.timers.tick(minutes * 60_000);
    const params = { requestState, inputResponses: { key: accept({ size: 8 }) } };
    assert.match((await call(calledBy(authInfo), { revision: STATELESS, params })).text, expected);
  }
});

test("the URLs of the error -32042 are checked", async () => {
  const failing = onSdk1((params) => Promise.reject(new UrlElicitationRequiredError([params], "Sign in")));
  for (const [params, script, expected] of [
    [URL_MODE, {}, /Sign in$/],
    [{ ...URL_MODE, url: "ftp://a.example/" }, {}, /not sent.*\[bad-url\]/],
    [URL_MODE, { capabilities: { elicitation: {} } }, /not sent.*\[capability\]/],
  ]) {
    assert.match((await call(failing(params), { revision: STATEFUL, ...script })).text, expected);
  }
});

test("the guard never passes silently", async () => {
  assert.throws(() => guard({ connect() {} }), /nothing is guarded/);
  assert.throws(() => guard(new McpServer(INFO), { closd: true }), /no option "closd"/);
  assert.throws(() => guard(new McpServer(INFO), { key: "short" }), /at least 32/);
  for (const Server of [McpServer1, McpServer]) {
    const server = new Server(INFO);
    await server.connect(InMemoryTransport.createLinkedPair()[0]);
    assert.throws(() => guard(server), /before the server connects/);
  }
});
