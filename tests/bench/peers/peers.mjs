// The JavaScript validators, each as a function from a schema's bytes to a check of an answer's.
import { isUtf8 } from "node:buffer";

/**
 * @typedef {(answer: Buffer) => boolean} Check
 * @typedef {object} Peer
 * @property {(schema: Buffer) => Check} compile
 * @property {boolean} caches Whether it, or V8, would recognise a schema that it has seen
 * @property {boolean} [takesObjects] Whether documents are parsed for it, before the clock starts
 * @typedef {(require: NodeRequire, mode: string) => Peer} Setup
 */

/** @param {Buffer} bytes @returns {string} */
function decode(bytes) {
  if (!isUtf8(bytes)) throw new Error("a document is not UTF-8");
  return bytes.toString();
}

/** @param {Buffer} bytes @returns {any} */
const parse = (bytes) => JSON.parse(decode(bytes));

/** @param {NodeRequire} require @param {string} mode */
export function newAjv(require, mode) {
  // One instance serves every schema. Checking a schema against the metaschema, and optimising
  // code that runs once, would only slow it.
  const Ajv = require("ajv/dist/2020");
  const instance = new Ajv({
    strict: false,
    validateSchema: false,
    messages: false,
    code: { optimize: mode === "warm" },
  });
  require("ajv-formats")(instance);
  return instance;
}

/** @type {Setup} */
function ajv(require, mode) {
  const instance = newAjv(require, mode);
  return {
    caches: true,
    compile(bytes) {
      const schema = parse(bytes);
      const validate = instance.compile(schema);
      instance.removeSchema(schema);
      return (answer) => validate(parse(answer));
    },
  };
}

/** @type {Setup} */
function cfworker(require) {
  const { Validator } = require("@cfworker/json-schema");
  return {
    caches: false,
    compile(bytes) {
      const validator = new Validator(parse(bytes), "2020-12");
      return (answer) => validator.validate(parse(answer)).valid;
    },
  };
}

/**
 * @param {"auto" | "interpreter"} engine
 * @param {(validator: any) => Check} entry
 * @returns {Setup}
 */
function ata(engine, entry) {
  return (require) => {
    const { Validator } = require("ata-validator");
    const options = { engine, useDefaults: false };
    return {
      caches: engine === "auto",
      compile: (bytes) => entry(new Validator(parse(bytes), options)),
    };
  };
}

/** @type {Record<string, Setup>} */
export const setups = {
  ajv,
  cfworker,
  "ata-buffer": ata("auto", (validator) => (answer) => validator.isValid(answer)),
  "ata-string": ata("auto", (validator) => (answer) => validator.isValidJSON(decode(answer))),
  "ata-object": ata("auto", (validator) => (answer) => validator.isValidObject(parse(answer))),
  "ata-interpreter": ata(
    "interpreter",
    (validator) => (answer) => validator.isValidObject(parse(answer)),
  ),
};
