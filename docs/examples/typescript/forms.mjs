// Lints the form that the official SDK sends for each zod model, and fails on any diagnostic.
import { inputRequired } from "@modelcontextprotocol/server";
import { lint } from "mcp-elicit";
import { z } from "zod";

const models = {
  deployment: z.object({
    environment: z.enum(["staging", "production"]),
    replicas: z.int().min(1).max(8).default(2),
    notify: z.email().optional(),
  }),
};

// The SDK changes what zod writes, and throws on what it will not send.
export const formOf = (model) =>
  inputRequired.elicit({ message: "", requestedSchema: model }).params.requestedSchema;

for (const [name, model] of Object.entries(models)) {
  for (const { code, message } of lint(formOf(model)).diagnostics) {
    console.error(`${name}: [${code}] ${message}`);
    process.exitCode = 1;
  }
}
