// The reference server sends its 13-field form, `ask` has it filled in on a pseudo-terminal, and
// the official client carries the result back.
// Usage: node check-ask.mjs PATH_TO_MCP_ELICIT FOLDER_OF_NODE_MODULES
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const [program, folder] = process.argv.slice(2);
const load = createRequire(resolve(folder, "package.json"));
const { Client } = load("@modelcontextprotocol/client");
const { StdioClientTransport } = load("@modelcontextprotocol/client/stdio");
const server = load.resolve("@modelcontextprotocol/server-everything/dist/index.js");

const typed = "Ada|y||ada@example.com||2000-02-29|7||3|2, 4|2||3".split("|");

/** @param {object} request @returns {object} */
function ask(request) {
  const options = {
    input: JSON.stringify(request),
    cwd: import.meta.dirname,
    env: { ...process.env, MCP_ELICIT: resolve(program), PYTHONPATH: "../common" },
  };
  return JSON.parse(execFileSync("python3", ["-B", "typist.py", ...typed], options));
}

const client = new Client({ name: "ask", version: "1" }, { capabilities: { elicitation: {} } });
/** @type {Record<string, any>} */
let fields = {};
client.setRequestHandler("elicitation/create", (request) => {
  fields = request.params.requestedSchema.properties;
  return ask(request);
});
const launch = { command: process.execPath, args: [server, "stdio"], stderr: "ignore" };
await client.connect(new StdioClientTransport(launch));
await client.listTools();
const { content } = await client.callTool({ name: "trigger-elicitation-request", arguments: {} });
await client.close();

// The server ends its reply with the result that it received.
const echo = content.at(-1).text;
assert.equal(Object.keys(fields).length, 13);
assert.deepEqual(JSON.parse(echo.slice(echo.indexOf("{"))), {
  action: "accept",
  content: {
    name: "Ada",
    check: true,
    firstLine: fields.firstLine.default,
    email: "ada@example.com",
    birthdate: "2000-02-29",
    integer: 7,
    number: fields.number.default,
    untitledSingleSelectEnum: fields.untitledSingleSelectEnum.enum[2],
    untitledMultipleSelectEnum: [1, 3].map((i) => fields.untitledMultipleSelectEnum.items.enum[i]),
    titledSingleSelectEnum: fields.titledSingleSelectEnum.oneOf[1].const,
    titledMultipleSelectEnum: fields.titledMultipleSelectEnum.default,
    legacyTitledEnum: fields.legacyTitledEnum.enum[2],
  },
});
console.log("The reference server received all that was typed.");
