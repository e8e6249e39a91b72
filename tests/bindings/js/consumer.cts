// A CommonJS program, which runtimes.test.mjs compiles under `module: node16` and runs.
import { checkedResult, compile } from "mcp-elicit";

const form = compile({ type: "object", properties: { guests: { type: "integer" } }, required: ["guests"] });
const { content } = checkedResult({ action: "accept", content: { guests: 3 } }, form);
// @ts-expect-error The form has no such field
console.log(content?.guests, content?.typo);
