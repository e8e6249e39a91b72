// Reads a whole elicitation request, as a host does before it shows one.
/** @import * as types from "./types.js" */
import { theCore } from "./core.js";
import { NotJsonError, encodeDocument, encodeText, encodeValue, isBytes, joined } from "./encode.js";
import { RequestError, verdictOf } from "./errors.js";
import { requestOptionsOf, settingsOf } from "./options.js";
import { compile } from "./schema.js";

/** Both come from a peer, so what JSON cannot hold is a verdict. @param {types.Document} request @param {unknown} capabilities */
function encodeBoth(request, capabilities) {
  try {
    const bytes = new Uint8Array(encodeDocument(request));
    return { both: capabilities === undefined ? bytes : joined(bytes, encodeValue(capabilities)), length: bytes.length };
  } catch (error) {
    throw error instanceof NotJsonError ? new RequestError(error.verdict()) : error;
  }
}

/**
 * The `document` of flat_read_request, with the warnings.
 *
 * @param {types.Document} request @param {unknown} capabilities @param {types.Options} options
 * @throws {RequestError}
 */
export function lintRequest(request, capabilities, options) {
  const settings = settingsOf(options);
  const { both, length } = encodeBoth(request, capabilities);
  const core = theCore();
  core.input(both, isBytes(request));
  core.options(settings);
  core.call("wasm_read_request", length);
  const verdict = core.verdict();
  const members = JSON.parse(core.document() || "{}");
  if (!verdict.ok) throw new RequestError(verdict, members);
  if (members.mode === undefined) throw new RequestError(verdictOf("invalid", "bad-message", "", "this is no elicitation"));
  return { ...members, diagnostics: verdict.diagnostics };
}

/** @type {typeof types.readRequest} */
export function readRequest(request, options) {
  const { capabilities, ...formOptions } = requestOptionsOf(options);
  const { schema, ...members } = lintRequest(request, capabilities, formOptions);
  return members.mode === "url" ? members : { ...members, form: compile(schema, formOptions) };
}

/** @type {typeof types.display} */
export function display(text) {
  if (typeof text !== "string") throw new TypeError("only a string can be displayed");
  const bytes = encodeText(text.toWellFormed());
  const core = theCore();
  core.input(bytes);
  core.call("wasm_display");
  return core.document();
}
