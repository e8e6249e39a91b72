/** @import { Diagnostic, Status, Verdict } from "./types.js" */

export const INVALID_PARAMS = -32602;

const MOST_IN_MESSAGE = 3;

/**
 * A verdict with one error, for what the library was never given.
 *
 * @param {Status} status @param {string} code @param {string} pointer @param {string} message
 * @returns {Verdict}
 */
export const verdictOf = (status, code, pointer, message) => ({
  status,
  ok: false,
  diagnostics: [{ code, severity: "error", pointer, offset: 0, line: 1, column: 1, message }],
  omitted: 0,
});

/** A verdict as the `data` of a JSON-RPC error. @param {Pick<Verdict, "status" | "diagnostics">} verdict */
export const errorData = ({ status, diagnostics }) => ({ status, diagnostics });

/**
 * What keeps a verdict from "ok": its errors, or else the patterns that were not evaluated. Those are
 * warnings, so other warnings can displace them all.
 *
 * @param {Verdict} verdict
 */
export const failuresOf = ({ status, diagnostics }) =>
  diagnostics.filter(({ code, severity }) => (status === "unchecked" ? code === "pattern-unchecked" : severity === "error"));

/** @param {Verdict} verdict */
export function summaryOf(verdict) {
  const failures = failuresOf(verdict);
  const lines = failures.slice(0, MOST_IN_MESSAGE).map(({ code, message }) => `[${code}] ${message}`);
  return [...lines, ...(failures.length > lines.length ? ["and more"] : [])].join("\n") || `the status is ${verdict.status}`;
}

class VerdictError extends Error {
  /** @param {Verdict} verdict */
  constructor(verdict) {
    super(summaryOf(verdict));
    this.status = verdict.status;
    /** @type {Diagnostic[]} */
    this.diagnostics = verdict.diagnostics;
    this.omitted = verdict.omitted;
  }
}

export class SchemaError extends VerdictError {
  name = "SchemaError";
}

export class AnswerError extends VerdictError {
  name = "AnswerError";
}

export class RequestError extends VerdictError {
  name = "RequestError";

  /** @param {Verdict} verdict @param {{ code?: number, data?: object }} built What elicit_build_error wrote */
  constructor(verdict, built = {}) {
    super(verdict);
    this.code = built.code ?? INVALID_PARAMS;
    this.data = { ...built.data, ...errorData(verdict) };
  }
}
