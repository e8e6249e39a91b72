// The installed declarations fit the official SDK's. tsc checks this file, and nothing runs it.
import { McpServer, acceptedContent, inputRequired } from "@modelcontextprotocol/server";
import { SchemaError, checkedResult, compile, jsonSchemaValidator } from "mcp-elicit";

const form = compile<{ guests: number }>("{}", { revision: "2025-11-25" });

export const server = new McpServer({ name: "booking", version: "1" }, { jsonSchemaValidator });
export const request = inputRequired.elicit({ message: "Book", requestedSchema: form });
export const guests: number | undefined = acceptedContent({}, "booking", form)?.guests;

const result = checkedResult({}, form);
export const accepted: number = result.action === "accept" ? result.content.guests : 0;
// @ts-expect-error Only an accept has content
export const unsafe = result.content.guests;
// @ts-expect-error There is no such status
export const isValid = form.validate({}).status === "valid";

export const codesOf = (error: unknown) => (error instanceof SchemaError ? error.diagnostics.map(({ code }) => code) : []);
