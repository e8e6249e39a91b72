// types.d.ts states the contract of each export.
/** @import * as types from "./types.js" */
import { theCore } from "./core.js";
import { encodeDocument, isBytes } from "./encode.js";
import { SchemaError } from "./errors.js";
import { Form } from "./form.js";
import { fixSettingsOf, settingsOf } from "./options.js";
import { sdkValidator } from "./sdk.js";

export { AnswerError, SchemaError } from "./errors.js";
export { checkedResult } from "./sdk.js";

/** The core, with this input and these settings. @param {types.Document} schema @param {import("./core.js").Settings} settings */
function coreWith(schema, settings) {
  const core = theCore();
  core.input(encodeDocument(schema), isBytes(schema));
  core.options(settings);
  return core;
}

/** @type {typeof types.lint} */
export function lint(schema, options) {
  const core = coreWith(schema, settingsOf(options));
  core.exports.wasm_lint();
  return core.verdict();
}

/** @type {typeof types.fix} */
export function fix(schema, options) {
  const core = coreWith(schema, fixSettingsOf(options));
  core.exports.wasm_fix();
  const verdict = core.verdict();
  if (!verdict.ok) throw new SchemaError(verdict);
  const json = core.document();
  return { ...verdict, schema: JSON.parse(json), json };
}

/** @type {typeof types.compile} */
export const compile = (schema, options) => new Form(schema, options);

/** @type {typeof types.jsonSchemaValidator} */
export const jsonSchemaValidator = {
  getValidator: (schema) => sdkValidator(compile(schema, { tolerant: true })),
};
