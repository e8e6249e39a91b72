// The calls on a schema. types.d.ts states the contract of each.
/** @import * as types from "./types.js" */
import { theCore } from "./core.js";
import { encodeDocument, isBytes } from "./encode.js";
import { SchemaError } from "./errors.js";
import { Form } from "./form.js";
import { fixSettingsOf, settingsOf } from "./options.js";
import { sdkValidator } from "./sdk.js";

/**
 * Gives the core, which has the reply.
 *
 * @param {"wasm_lint" | "wasm_fix"} name @param {types.Document} schema @param {import("./core.js").Settings} settings
 */
function callOn(name, schema, settings) {
  const bytes = encodeDocument(schema);
  const core = theCore();
  core.input(bytes, isBytes(schema));
  core.options(settings);
  core.call(name);
  return core;
}

/** @type {typeof types.lint} */
export const lint = (schema, options) => callOn("wasm_lint", schema, settingsOf(options)).verdict();

/** @type {typeof types.fix} */
export function fix(schema, options) {
  const core = callOn("wasm_fix", schema, fixSettingsOf(options));
  const verdict = core.verdict();
  if (!verdict.ok) throw new SchemaError(verdict);
  const json = core.document();
  return { ...verdict, schema: JSON.parse(json), json };
}

/** @template T @param {types.Document} schema @param {types.Options} [options] @returns {types.Form<T>} */
export const compile = (schema, options) => new Form(schema, options);

/** @type {typeof types.jsonSchemaValidator} */
export const jsonSchemaValidator = {
  getValidator: (schema) => sdkValidator(compile(schema, { tolerant: true })),
};
