// Prints each form of a server that uses zod 4, one a line, for `mcp-elicit lint`.
import { z } from "zod";

const forms = {
  deployment: z.object({
    environment: z.enum(["staging", "production"]),
    replicas: z.int().min(1).max(8).default(2),
  }),
};

// As output, a field with a default would be required.
const formOf = (model) => z.toJSONSchema(model, { io: "input" });

for (const model of Object.values(forms)) {
  console.log(JSON.stringify(formOf(model)));
}
