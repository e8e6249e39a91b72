// For values that an SDK has parsed from a peer's message. Bytes there are no JSON text. And a peer
// can send what JSON.parse turns into Infinity or a lone surrogate, so that is a verdict here, and
// not the caller's mistake.
/** @import * as types from "./types.js" */
import { NotJsonError, encodeValue } from "./encode.js";
import { AnswerError, failuresOf, summaryOf } from "./errors.js";

const utf8 = new TextDecoder();

/**
 * Reads the value once, as JSON. If that passes, `copy` is parsed from the very text that was checked.
 *
 * @template {types.Verdict} V
 * @param {unknown} value
 * @param {(text: string) => V} validateJson
 * @returns {{ verdict: V | types.Verdict & { action?: undefined }, copy?: any }}
 */
function checkedCopy(value, validateJson) {
  try {
    const text = utf8.decode(encodeValue(value));
    const verdict = validateJson(text);
    return { verdict, copy: verdict.ok ? JSON.parse(text) : undefined };
  } catch (error) {
    if (!(error instanceof NotJsonError)) throw error;
    return { verdict: error.verdict() };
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

/** @param {types.Form<unknown>} form */
const namesOf = (form) => new Set(form.fields.map(({ name }) => name));

/**
 * What the form checked of valid content: no field that it did not ask for, and no `null`.
 *
 * @template T
 * @param {Record<string, unknown> | null | undefined} content
 * @param {Set<string>} names Those of the form's fields
 */
function checkedContent(content, names) {
  const members = Object.entries(content ?? {}).filter(([name, value]) => names.has(name) && value !== null);
  return /** @type {T} */ (Object.fromEntries(members));
}

/**
 * @template T
 * @param {types.Form<T>} form
 * @returns {types.StandardProperties<T>}
 */
export function standardProperties(form) {
  const schema = () => form.schema;
  return {
    version: 1,
    vendor: "mcp-elicit",
    validate(value) {
      const { verdict, copy } = checkedCopy(value, (text) => form.validateJson(text));
      return verdict.ok ? { value: checkedContent(copy, namesOf(form)) } : { issues: issuesOf(verdict) };
    },
    jsonSchema: { input: schema, output: schema },
  };
}

/**
 * @template T
 * @param {unknown} result
 * @param {(text: string) => types.ResultVerdict} validateResultJson
 * @param {Set<string>} names Those of the form's fields
 * @returns {types.CheckedResult<T>}
 */
export function resultCheckedBy(result, validateResultJson, names) {
  const { verdict, copy } = checkedCopy(result, validateResultJson);
  if (!verdict.ok || verdict.action === undefined) throw new AnswerError(verdict);
  return verdict.action === "accept" ? { action: "accept", content: checkedContent(copy.content, names) } : { action: verdict.action };
}

/** @type {typeof types.checkedResult} */
export const checkedResult = (result, form) => resultCheckedBy(result, (text) => form.validateResultJson(text), namesOf(form));

/**
 * @template T
 * @param {types.Form<T>} form
 * @returns {(input: unknown) => { valid: true, data: T, errorMessage: undefined } | { valid: false, data: undefined, errorMessage: string }}
 */
export function sdkValidator(form) {
  return (input) => {
    const { verdict, copy } = checkedCopy(input, (text) => form.validateJson(text));
    return verdict.ok
      ? { valid: true, data: checkedContent(copy, namesOf(form)), errorMessage: undefined }
      : { valid: false, data: undefined, errorMessage: summaryOf(verdict) };
  };
}
