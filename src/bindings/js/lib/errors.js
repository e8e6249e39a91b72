/** @import { Diagnostic, Verdict } from "./types.js" */

const MOST_IN_MESSAGE = 3;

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
