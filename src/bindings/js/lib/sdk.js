// For values that an SDK has parsed from a peer's message. A string there is a value, never JSON
// text. And a peer can send what JSON.parse turns into Infinity or a lone surrogate, so that is a
// verdict here, and not the caller's mistake.
/** @import * as types from "./types.js" */
import { NotJsonError, encodeValue } from "./encode.js";
import { AnswerError, failuresOf, summaryOf } from "./errors.js";

/**
 * @template {types.Verdict} V
 * @param {unknown} value
 * @param {(document: types.Document) => V} validate
 * @returns {V | types.Verdict & { action?: undefined }}
 */
function verdictOn(value, validate) {
  try {
    const isValue = typeof value === "object" && value !== null && !ArrayBuffer.isView(value);
    return validate(isValue ? value : encodeValue(value).slice());
  } catch (error) {
    if (!(error instanceof NotJsonError)) throw error;
    const { pointer, message } = error;
    /** @type {types.Diagnostic} */
    const diagnostic = { code: "json-encoding", severity: "error", pointer, offset: 0, line: 1, column: 1, message };
    return { status: "bad-json", ok: false, diagnostics: [diagnostic], omitted: 0 };
  }
}

/** @param {string} pointer */
const pathOf = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

/** There is always one: a caller takes an empty list for a pass. @param {types.Verdict} verdict */
function issuesOf(verdict) {
  const issues = failuresOf(verdict).map(({ message, pointer }) => ({ message, path: pathOf(pointer) }));
  return issues.length > 0 ? issues : [{ message: summaryOf(verdict), path: [] }];
}

/**
 * What the form checked of valid content: no field that it did not ask for, and no `null`.
 *
 * @template T
 * @param {unknown} content
 * @param {types.Form<T>} form
 */
function checkedContent(content, form) {
  const names = new Set(form.fields.map(({ name }) => name));
  const members = Object.entries(content ?? {}).filter(([name, value]) => names.has(name) && (value ?? null) !== null);
  return /** @type {T} */ (Object.fromEntries(members));
}

/**
 * @template T
 * @param {types.Form<T>} form
 * @param {() => Record<string, unknown>} schema
 * @returns {types.StandardProperties<T>}
 */
export function standardProperties(form, schema) {
  return {
    version: 1,
    vendor: "mcp-elicit",
    validate(value) {
      const verdict = verdictOn(value, (content) => form.validate(content));
      return verdict.ok ? { value: checkedContent(value, form) } : { issues: issuesOf(verdict) };
    },
    jsonSchema: { input: schema, output: schema },
  };
}

/**
 * @template T
 * @param {unknown} result
 * @param {types.Form<T>} form
 * @returns {types.CheckedResult<T>}
 */
export function checkedResult(result, form) {
  const verdict = verdictOn(result, (document) => form.validateResult(document));
  if (!verdict.ok || verdict.action === undefined) throw new AnswerError(verdict);
  if (verdict.action !== "accept") return { action: verdict.action };
  return { action: "accept", content: checkedContent(/** @type {{ content?: unknown }} */ (result).content, form) };
}

/**
 * @template T
 * @param {types.Form<T>} form
 * @returns {(input: unknown) => { valid: true, data: T, errorMessage: undefined } | { valid: false, data: undefined, errorMessage: string }}
 */
export function sdkValidator(form) {
  return (input) => {
    const verdict = verdictOn(input, (content) => form.validate(content));
    return verdict.ok
      ? { valid: true, data: /** @type {T} */ (input), errorMessage: undefined }
      : { valid: false, data: undefined, errorMessage: summaryOf(verdict) };
  };
}
