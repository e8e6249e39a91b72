// types.d.ts states the contract of each export.
export { AnswerError, RequestError, SchemaError } from "./errors.js";
export { guard } from "./guard.js";
export { display, readRequest } from "./request.js";
export { compile, fix, jsonSchemaValidator, lint } from "./schema.js";
export { checkedResult } from "./sdk.js";
