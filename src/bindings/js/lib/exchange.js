// What the guard does with one request and its result.
/** @import * as types from "./types.js" */
import { theCore } from "./core.js";
import { encodeText, encodeValue, joined } from "./encode.js";
import { AnswerError, INVALID_PARAMS, RequestError, SchemaError, errorData } from "./errors.js";
import { settingsOf } from "./options.js";
import { lintRequest } from "./request.js";
import { fix } from "./schema.js";
import { resultCheckedBy } from "./sdk.js";

/**
 * @typedef {Record<string, any>} Json
 * @typedef {ReturnType<typeof import("./options.js").guardOptionsOf>} Policy
 * @typedef {{ version: unknown, capabilities: unknown }} Client
 *
 * What it takes to check the response to a request. It is JSON, and has no `schema` in URL mode.
 * @typedef {{ method: unknown, revision?: types.Revision, schema?: types.RequestedSchema }} Question
 */

export const ELICIT = "elicitation/create";
export const NOT_SENT = "The elicitation was not sent";
export const REFUSED = "The client's answer was refused";

const INTERNAL_ERROR = -32603;
const NO_FIELDS = { type: "object", properties: {} };

/** A message that the guard does not pass on. */
export class Refusal extends Error {
  /** @param {string} message @param {unknown} [data] */
  constructor(message, data, code = INVALID_PARAMS) {
    super(message);
    this.rpcError = { code, message, ...(data !== undefined && { data }) };
  }
}

/** The JSON-RPC error for whatever a check threw. @param {unknown} error */
export const rpcErrorOf = (error) =>
  error instanceof Refusal ? error.rpcError : { code: INTERNAL_ERROR, message: `The guard failed: ${error}` };

/** @param {unknown} version */
function revisionOf(version) {
  const { revisions } = theCore();
  if (revisions.has(version)) return /** @type {types.Revision} */ (version);
  if (version === undefined) throw new Refusal(`${NOT_SENT}: no client has declared its capabilities to this server`);
  const isOld = String(version) < String([...revisions.keys()][0]);
  throw new Refusal(`${NOT_SENT}: the client's revision, ${version}, ${isOld ? "has no elicitation" : "is newer than this release of mcp-elicit"}`);
}

/** @param {Policy} policy @param {Json} params @param {types.Revision} revision @param {unknown} capabilities */
function linted({ mend, portable }, params, revision, capabilities) {
  try {
    const mends = mend && params.mode !== "url";
    const mended = mends ? { ...params, requestedSchema: fix(params.requestedSchema ?? {}, { revision }).schema } : params;
    return { params: mended, warnings: lintRequest(mended, capabilities ?? {}, { revision, portable }).diagnostics };
  } catch (error) {
    if (error instanceof RequestError) throw new Refusal(`${NOT_SENT}: ${error.message}`, error.data, error.code);
    if (error instanceof SchemaError) throw new Refusal(`${NOT_SENT}: ${error.message}`, errorData(error), INTERNAL_ERROR);
    throw error;
  }
}

/**
 * Mends and lints a request for this client, and gives the one to send in its place.
 *
 * @param {Policy} policy @param {Client} client @param {Json} request
 * @returns {{ request: Json, question: Question }}
 */
export function checkRequest(policy, client, request, warns = true) {
  if (request.method !== ELICIT) return { request, question: { method: request.method } };
  const revision = revisionOf(client.version);
  const { params, warnings } = linted(policy, request.params ?? {}, revision, client.capabilities);
  if (policy.denyWarnings && warnings.length > 0) {
    const [{ code, message }] = warnings;
    throw new Refusal(`${NOT_SENT}: [${code}] ${message}`, errorData({ status: "ok", diagnostics: warnings }));
  }
  for (const warning of warns ? warnings : []) policy.onWarning(warning);
  const schema = params.mode === "url" ? undefined : params.requestedSchema;
  return { request: { ...request, params }, question: { method: ELICIT, revision, schema } };
}

/** The form comes from the library's cache. @param {object} schema @param {string} result @param {types.Options} options */
function validateResponse(schema, result, options) {
  const settings = settingsOf(options);
  const schemaBytes = encodeValue(schema).slice();
  const core = theCore();
  core.input(joined(schemaBytes, encodeText(result)));
  core.options(settings);
  core.call("wasm_validate_response", schemaBytes.length);
  return core.resultVerdict();
}

/**
 * The result to give the tool. Its `content` has only what the form checked, and URL mode has none.
 *
 * @param {Policy} policy @param {Question} question @param {any} result
 */
export function checkResponse({ closed, nullIsAbsent }, { method, revision, schema }, result) {
  if (method !== ELICIT) return result;
  try {
    const form = schema ?? NO_FIELDS;
    const checked = resultCheckedBy(
      schema === undefined ? { action: result?.action } : result,
      (text) => validateResponse(form, text, { revision, closed, nullIsAbsent }),
      new Set(Object.keys(form.properties)),
    );
    return { ...(schema === undefined ? { action: checked.action } : checked), ...("_meta" in result && { _meta: result._meta }) };
  } catch (error) {
    throw error instanceof AnswerError ? new Refusal(`${REFUSED}: ${error.message}`, errorData(error)) : error;
  }
}

/**
 * The same for each of a result's `inputRequests`.
 *
 * @param {Policy} policy @param {Client} client @param {Json | undefined} requests
 */
export function checkRequests(policy, client, requests, warns = true) {
  const all = Object.entries(requests ?? {}).map(([key, each]) => ({ key, ...checkRequest(policy, client, each, warns) }));
  return {
    requests: Object.fromEntries(all.map(({ key, request }) => [key, request])),
    questions: Object.fromEntries(all.map(({ key, question }) => [key, question])),
  };
}

/**
 * The same for each of a call's `inputResponses`. A response to what was not asked is dropped.
 *
 * @param {Policy} policy @param {Record<string, Question>} questions @param {unknown} responses
 */
export function checkResponses(policy, questions, responses) {
  if (typeof responses !== "object" || responses === null || Array.isArray(responses)) {
    throw new Refusal(`${REFUSED}: inputResponses is not an object`);
  }
  const asked = Object.entries(responses).filter(([key]) => Object.hasOwn(questions, key));
  return Object.fromEntries(asked.map(([key, response]) => [key, checkResponse(policy, questions[key], response)]));
}
