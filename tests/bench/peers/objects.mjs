// The npm package and its peers, on objects that are already parsed; and the package on bytes.
// packages.py times them.
import { newAjv } from "./peers.mjs";

const PACKAGE = new URL("../../../build/wasm/mcp-elicit/lib/index.js", import.meta.url);

/** @param {"auto" | "interpreter"} engine */
const ata = (engine) => (require) => {
  const { Validator } = require("ata-validator");
  return {
    takesObjects: true,
    caches: engine === "auto",
    compile(schema) {
      const validator = new Validator(schema, { engine, useDefaults: false });
      return (answer) => validator.isValidObject(answer);
    },
  };
};

/** @param {boolean} takesObjects */
async function mcpElicit(takesObjects) {
  const { compile } = await import(PACKAGE);
  return {
    takesObjects,
    caches: false,
    compile(schema) {
      const form = compile(schema);
      return (answer) => form.validate(answer).ok;
    },
  };
}

export const setups = {
  "objects-mcp-elicit": () => mcpElicit(true),
  "mcp-elicit": () => mcpElicit(false),
  "objects-cfworker"(require) {
    const { Validator } = require("@cfworker/json-schema");
    return {
      takesObjects: true,
      caches: false,
      compile(schema) {
        const validator = new Validator(schema, "2020-12");
        return (answer) => validator.validate(answer).valid;
      },
    };
  },
  "objects-ata": ata("auto"),
  "objects-ata-interpreter": ata("interpreter"),
  "objects-ajv"(require, mode) {
    const instance = newAjv(require, mode);
    return {
      takesObjects: true,
      caches: true,
      compile(schema) {
        const validate = instance.compile(schema);
        instance.removeSchema(schema);
        return validate;
      },
    };
  },
};
