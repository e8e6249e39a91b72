// The installed declarations fit those of both official SDKs. tsc checks this file, and nothing runs it.
import { Server as Server1 } from "@modelcontextprotocol/sdk/server/index.js";
import { McpServer, acceptedContent, inputRequired } from "@modelcontextprotocol/server";
import { type Reason, SchemaError, checkedResult, compile, fix, guard, jsonSchemaValidator, readRequest } from "mcp-elicit";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

const schema = {
  type: "object",
  properties: {
    guests: { type: "integer" },
    note: { type: "string", default: "" },
    confirm: { type: "boolean" },
    seating: { type: "string", enum: ["inside", "terrace"] },
    menu: { type: "string", oneOf: [{ const: "set", title: "Set menu" }] },
    extras: { type: "array", items: { anyOf: [{ const: "cake", title: "Cake" }] } },
  },
  required: ["guests", "seating"],
} as const;
const form = compile(schema, { revision: "2025-11-25" });
type Booking = { guests: number; seating: "inside" | "terrace"; note?: string; confirm?: boolean; menu?: "set"; extras?: "cake"[] };

const result = checkedResult({}, form);
if (result.action === "accept") {
  true satisfies Same<typeof result.content, Booking>;
  // @ts-expect-error The form has no such field
  void result.content.typo;
}
// @ts-expect-error Only an accept has content
void result.content.guests;
// @ts-expect-error There is no such status
void (form.validate({}).status === "valid");
// @ts-expect-error There is no such reason
void (form.check("guests", "x").reason === "too-big");
// @ts-expect-error The fields cannot be changed
form.fields.shift();

const answer = acceptedContent({}, "booking", form);
true satisfies Same<typeof answer, Booking | undefined>;
checkedResult({}, compile<{ guests: number }>("{}")).content?.guests satisfies number | undefined;
checkedResult({}, compile(JSON.parse("{}"))).content?.anyName satisfies unknown;

const info = { name: "booking", version: "1" };
const first: Server1 = guard(new Server1(info, { jsonSchemaValidator }));
const second: McpServer = guard(new McpServer(info, { jsonSchemaValidator }), { closed: true });
inputRequired.elicit({ message: "Book", requestedSchema: form });
for (const requestedSchema of [form.schema, fix(schema).schema]) {
  void first.elicitInput({ message: "Book", requestedSchema });
  void second.server.elicitInput({ message: "Book", requestedSchema });
  inputRequired.elicit({ message: "Book", requestedSchema });
}

const request = readRequest({});
if (request.mode === "url") request.risks[0]?.reason satisfies Reason | undefined;
else request.form.buildResult({ guests: "3" }).result?.action satisfies "accept" | undefined;

export const codesOf = (error: unknown) => (error instanceof SchemaError ? error.diagnostics.map(({ code }) => code) : []);
