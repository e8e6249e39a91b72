// Each thing that a form of the npm package does.
import { compile } from "mcp-elicit";

const form = compile({
  type: "object",
  properties: { replicas: { type: "integer", minimum: 1, maximum: 8 } },
  required: ["replicas"],
});

console.log(form.validate({ replicas: 3 }).status); // ok
console.log(form.validateJson('{"replicas": 9}').diagnostics[0].code); // maximum
console.log(form.validateResult({ action: "accept" }).status); // invalid
console.log(form.fields[0].kind); // integer
console.log(form.check("replicas", "12").message); // Enter 8 or less
console.log(form.generate({ count: 5, invalid: true })[0].field); // replicas
