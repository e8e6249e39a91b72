/**
 * JSON text, as a string or as UTF-8, or else the plain objects and arrays that `JSON.parse` gives.
 * A member that is `undefined` is left out. What JSON cannot hold is a `TypeError`.
 */
export type Document = string | Uint8Array | object;

export type Status = "ok" | "unchecked" | "invalid" | "bad-schema" | "bad-json" | "limit";
export type Revision = "2025-06-18" | "2025-11-25" | "2026-07-28";
export type Action = "accept" | "decline" | "cancel";
export type Value = string | number | boolean | string[];
export type Content = Record<string, Value>;

/** The options of a form also govern its answers. */
export interface Options {
  /** The default is 2026-07-28. */
  revision?: Revision;
  /** For hosts: read near misses, such as nullable fields, with a warning. */
  tolerant?: boolean;
  /** Refuse a field that the form did not ask for. */
  closed?: boolean;
  /** Take `null` in an answer as a field left out. Code that uses the answer after `validate` must too. */
  nullIsAbsent?: boolean;
  /** For servers: warn of a valid form that a known host mishandles. */
  portable?: boolean;
  /**
   * `pattern` runs on the platform's `RegExp`, which has no time budget. With `false` no pattern
   * runs, and an answer to such a field is "unchecked". Set that for a schema that you do not trust.
   */
  patterns?: boolean;
}

export interface Diagnostic {
  /** Such as "max-length". */
  code: string;
  severity: "error" | "warning";
  /** The RFC 6901 pointer to the place; for "required", to the content. */
  pointer: string;
  /**
   * The index in a string, or in `JSON.stringify` of an object: UTF-16 units from 0. In a
   * `Uint8Array` it counts bytes.
   */
  offset: number;
  /** From 1. */
  line: number;
  /** From 1, in UTF-16 units; in a `Uint8Array`, in code points. */
  column: number;
  /** One line that is safe to show, and never repeats an answer's value. */
  message: string;
}

export interface Verdict {
  status: Status;
  /** Whether the status is "ok". There may be warnings. */
  ok: boolean;
  /** In document order: at most 1,000, and fewer for a large document. Errors displace warnings. */
  diagnostics: Diagnostic[];
  /** How many more were found. */
  omitted: number;
}

export interface ResultVerdict extends Verdict {
  /** A decline is "ok" too, so test this. It is set only if the status is "ok" or "unchecked". */
  action: Action | undefined;
}

/** Its diagnostics are the changes. */
export interface FixVerdict extends Verdict {
  schema: Record<string, unknown>;
  /** The same as text, in which every number is exact. */
  json: string;
}

export interface Field {
  name: string;
  kind: "string" | "number" | "integer" | "boolean" | "choice" | "multiple-choice";
  required: boolean;
  title?: string;
  description?: string;
  format?: "email" | "uri" | "date" | "date-time";
  pattern?: string;
  /** In code points. */
  minLength?: number;
  maxLength?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  exclusiveMaximum?: number;
  multipleOf?: number;
  minItems?: number;
  maxItems?: number;
  uniqueItems?: boolean;
  /** However the schema spells them. A number or a boolean may have options too. */
  options?: { value: string | number | boolean; label: string }[];
  default?: Value;
}

export interface EntryVerdict {
  status: "ok" | "unchecked" | "invalid" | "limit";
  ok: boolean;
  /** What goes into the answer, if something was entered and it was not refused. */
  value?: Value;
  /** Unless the status is "ok": a key for a translation, such as "too-long". */
  reason?: string;
  /** The same as an English sentence, to show beside the field. */
  message?: string;
}

export interface GenerateOptions {
  /** The default is 0. Within a release, a seed always gives the same answers. */
  seed?: number;
  /** The default is 1. */
  count?: number;
  /** Break one rule in each answer. */
  invalid?: boolean;
  /** Give whole results in place of their content. Some decline or cancel. */
  result?: boolean;
  /**
   * With `false`, also give what well-known validators disagree on, such as leap seconds. A number
   * may then be exact only in `json`.
   */
  plain?: boolean;
}

export interface GeneratedAnswer {
  value: unknown;
  json: string;
  /** What validating `json` gives. */
  status: "ok" | "invalid";
  /** The rule that it breaks, where, and in which field. */
  code: string | null;
  pointer: string | null;
  field: string | null;
}

/** The part of Standard Schema 1 and Standard JSON Schema 1 that a form implements. */
export interface StandardProperties<T> {
  readonly version: 1;
  readonly vendor: "mcp-elicit";
  /** Takes a value, never JSON text, and gives only the form's fields. Anything but the status "ok" gives issues. */
  readonly validate: (
    value: unknown,
  ) => { value: T; issues?: undefined } | { issues: { message: string; path: string[] }[] };
  readonly jsonSchema: Record<"input" | "output", (options: { target: string }) => Record<string, unknown>>;
  readonly types?: { input: T; output: T };
}

/** A compiled schema. It is an ordinary object: nothing needs freeing. */
export interface Form<T = Content> {
  /** The warnings that its schema gave. */
  readonly diagnostics: Diagnostic[];
  /** In schema order. */
  readonly fields: readonly Field[];
  /** Checks the `content` of an accepted answer. */
  validate(content: Document): Verdict;
  /** Checks a whole ElicitResult. An accept with no content is checked as `{}`. */
  validateResult(result: Document): ResultVerdict;
  /**
   * Checks what a person entered in one field. A string is what was typed, also for a number or a
   * boolean, and `undefined` or `null` is nothing. A number that a double would change is "limit".
   *
   * @throws {TypeError} If there is no such field, or it cannot take that kind of entry
   */
  check(name: string, entry?: Value | null): EntryVerdict;
  /** @throws {RangeError} If no answer can be found */
  generate(options?: GenerateOptions): GeneratedAnswer[];
  readonly "~standard": StandardProperties<T>;
}

export class SchemaError extends Error {
  private constructor();
  status: Status;
  diagnostics: Diagnostic[];
  omitted: number;
}

export class AnswerError extends Error {
  private constructor();
  status: Status;
  diagnostics: Diagnostic[];
  omitted: number;
}

/** Checks a `requestedSchema`. */
export function lint(schema: Document, options?: Options): Verdict;

/**
 * Rewrites a schema into the strict subset of a revision.
 *
 * @throws {SchemaError} If it cannot be mended
 */
export function fix(schema: Document, options?: Pick<Options, "revision" | "patterns">): FixVerdict;

/**
 * `T` is your word for the type of valid content; nothing compares it with the schema.
 *
 * @throws {SchemaError} Unless `lint` would say "ok"
 */
export function compile<T = Content>(schema: Document, options?: Options): Form<T>;

export type CheckedResult<T> = { action: "accept"; content: T } | { action: "decline" | "cancel"; content?: undefined };

/**
 * Checks a whole result as an SDK hands it over, so never as JSON text. Only an accept has content,
 * which holds only the form's fields.
 *
 * @throws {AnswerError} Unless the status is "ok"
 */
export function checkedResult<T>(result: unknown, form: Form<T>): CheckedResult<T>;

/**
 * For the option of this name of the official SDK's servers, which checks what `elicitInput` gets.
 * It reads schemas tolerantly. Do not give it to a client, which also checks tool outputs with it.
 */
export const jsonSchemaValidator: {
  getValidator<T>(
    schema: object,
  ): (
    input: unknown,
  ) => { valid: true; data: T; errorMessage: undefined } | { valid: false; data: undefined; errorMessage: string };
};
