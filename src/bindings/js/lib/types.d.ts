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
/** What a person entered in one field. A string is what was typed, also for a number or a boolean. */
export type Entry = string | number | boolean | readonly string[] | null | undefined;

type Described = { title?: string; description?: string };
type TitledOption = { const: string; title: string };
type Choices = { type: "array"; minItems?: number; maxItems?: number; default?: string[] };

/** A field of the strict subset. */
export type FieldSchema = Described &
  (
    | { type: "string"; minLength?: number; maxLength?: number; format?: Field["format"]; default?: string }
    | { type: "number" | "integer"; minimum?: number; maximum?: number; default?: number }
    | { type: "boolean"; default?: boolean }
    | { type: "string"; enum: string[]; enumNames?: string[]; default?: string }
    | { type: "string"; oneOf: TitledOption[]; default?: string }
    | (Choices & { items: { type: "string"; enum: string[] } })
    | (Choices & { items: { anyOf: TitledOption[] } })
  );

/** It fits the `requestedSchema` of both versions of the official SDK. */
export type RequestedSchema = { type: "object"; properties: Record<string, FieldSchema>; required?: string[] };

/** A schema that is written in the call, or `as const`. */
type SchemaLiteral = { readonly type: "object"; readonly properties: object };

/** The options of a field, or of its `items`; or else `Otherwise`. A `null` among them is no answer. */
type OptionsOf<F, Otherwise> = F extends { const: infer V }
  ? V
  : F extends { enum: readonly (infer V)[] }
    ? Exclude<V, null>
    : F extends { oneOf: readonly { const: infer V }[] } | { anyOf: readonly { const: infer V }[] }
      ? V
      : Otherwise;

type ValueOf<F> = F extends { type: "array"; items: infer Items }
  ? OptionsOf<Items, string>[]
  : OptionsOf<
      F,
      F extends { type: "string" } ? string : F extends { type: "number" | "integer" } ? number : F extends { type: "boolean" } ? boolean : Value
    >;

/** The names that are known to be required. A `string[]` does not say which those are. */
type RequiredIn<S> = S extends { required: infer Names extends readonly string[] }
  ? number extends Names["length"]
    ? never
    : Names[number]
  : never;

type Joined<T> = { [Name in keyof T]: T[Name] } & {};

/** The type of valid content for a schema. A field with a default is optional, since none is filled in. */
export type ContentOf<S extends SchemaLiteral> = Joined<
  { -readonly [Name in keyof S["properties"] as Name extends RequiredIn<S> ? Name : never]-?: ValueOf<S["properties"][Name]> } & {
    -readonly [Name in keyof S["properties"] as Name extends RequiredIn<S> ? never : Name]?: ValueOf<S["properties"][Name]>;
  }
>;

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
  /** With `false` no pattern runs, and an answer to such a field is "unchecked". */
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
  schema: RequestedSchema;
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
  options?: readonly Readonly<{ value: string | number | boolean; label: string }>[];
  default?: Readonly<Value>;
}

/** Why an entry was refused, or a URL is unsafe. A later release may add to these. */
export type Reason =
  | "required"
  | "not-utf8"
  | "not-number"
  | "decimal-comma"
  | "not-integer"
  | "not-boolean"
  | "not-option"
  | "not-const"
  | "too-short"
  | "too-long"
  | "not-email"
  | "not-uri"
  | "not-date"
  | "not-date-time"
  | "no-offset"
  | "no-match"
  | "too-small"
  | "not-above"
  | "too-large"
  | "not-below"
  | "not-multiple"
  | "too-few"
  | "too-many"
  | "chosen-twice"
  | "past-limit"
  | "unchecked"
  | "ambiguous-point"
  | "invisible"
  | "not-ascii"
  | "date-shape"
  | "bad-month"
  | "bad-day"
  | "after-date"
  | "no-time"
  | "no-separator"
  | "time-shape"
  | "bad-time"
  | "no-seconds"
  | "no-seconds-or-offset"
  | "bad-fraction"
  | "bad-offset"
  | "url-plain-http"
  | "url-user-info"
  | "url-punycode"
  | "url-ip-host"
  | "url-credential"
  | "url-email"
  | "root-backslash"
  | "root-path-as-host";

export interface EntryVerdict {
  status: "ok" | "unchecked" | "invalid" | "limit";
  ok: boolean;
  /** What goes into the answer, if something was entered and it was not refused. */
  value?: Value;
  /** Unless the status is "ok": a key for a translation. */
  reason?: Reason;
  /** A closer reason, such as "bad-month" where `reason` is "not-date". */
  cause?: Reason;
  /** The reason as an English sentence, to show beside the field. */
  message?: string;
}

export interface BuiltResult<T = Content> {
  /** The worst of the fields'. */
  status: EntryVerdict["status"];
  ok: boolean;
  /** The ElicitResult to reply with, if the status is "ok" or "unchecked". */
  result: { action: "accept"; content: T } | undefined;
  /** The verdict on each field that is not "ok", by its name. */
  problems: Map<string, EntryVerdict>;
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
  /** A new copy of the schema, to send. If the form was compiled with `tolerant`, send what `fix` gives. */
  readonly schema: RequestedSchema;
  /** In schema order. They are frozen. */
  readonly fields: readonly Readonly<Field>[];
  /** Checks the `content` of an accepted answer. A `Uint8Array` is JSON text, and a string is not. */
  validate(content: unknown): Verdict;
  /** The same for a whole ElicitResult. An accept with no content is checked as `{}`. */
  validateResult(result: unknown): ResultVerdict;
  /** Checks the JSON text of an answer's `content`. */
  validateJson(text: string | Uint8Array): Verdict;
  /** Checks the JSON text of a whole ElicitResult. */
  validateResultJson(text: string | Uint8Array): ResultVerdict;
  /**
   * Checks what a person entered in one field. `undefined` and `null` are nothing, and so are `""` and
   * `[]` for an optional field. A number that a double would change is "limit".
   *
   * @throws {TypeError} If there is no such field, or it cannot take that kind of entry
   */
  check(name: string, entry?: Entry): EntryVerdict;
  /**
   * Checks each field as `check` does, and builds the result that accepts the form. A field with no
   * entry is left out; a default is never filled in.
   *
   * @throws {TypeError} As `check` does
   */
  buildResult(entries: Readonly<Record<string, Entry>>): BuiltResult<T>;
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

/** A request that a host must refuse. The SDK replies with its `code` and `data` if a handler throws it. */
export class RequestError extends Error {
  private constructor();
  status: Status;
  diagnostics: Diagnostic[];
  omitted: number;
  code: number;
  data: object;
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
 * The type of valid content follows from a schema that is written in the call, or `as const`.
 *
 * @throws {SchemaError} Unless `lint` would say "ok"
 */
export function compile<const S extends SchemaLiteral>(schema: S, options?: Options): Form<0 extends 1 & S ? Content : ContentOf<S>>;
/**
 * For any other schema, `T` is your word for the type of valid content; nothing compares it with the schema.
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

export interface RequestOptions extends Pick<Options, "revision" | "patterns"> {
  /** Those that the host declared. With them, a request in another mode is refused. */
  capabilities?: object;
  /** The default here is `true`. */
  tolerant?: boolean;
}

interface RequestMembers {
  /** It is safe to show as plain text. */
  message: string;
  /** The request's warnings, such as "secret-field" and "unsafe-url". */
  diagnostics: Diagnostic[];
}

export interface FormRequest extends RequestMembers {
  mode: "form";
  form: Form;
}

export interface UrlRequest extends RequestMembers {
  mode: "url";
  /** An http or https URL, in printable ASCII. A host must show all of it, and ask before it opens it. */
  url: string;
  /** The part of the URL that a host should mark. */
  host: string;
  elicitationId?: string;
  /** What is unsafe about the URL, to show beside it: a key for a translation, and an English sentence. */
  risks: { reason: Reason; message: string }[];
}

/**
 * Reads an `elicitation/create` request or its `params`. Give the `revision` that was agreed with the server.
 *
 * @throws {RequestError}
 */
export function readRequest(request: Document, options?: RequestOptions): FormRequest | UrlRequest;

/** Makes a server's text safe to show as plain text: controls and direction overrides become such as `<U+202E>`. */
export function display(text: string): string;

export interface GuardOptions extends Pick<Options, "closed" | "nullIsAbsent" | "portable"> {
  /** With `false`, each form is sent as it is, so one with a near miss is not sent. */
  mend?: boolean;
  /** Send no request that has a warning, such as "secret-field". */
  denyWarnings?: boolean;
  /** Gets each warning. By default they go to `console.warn`. */
  onWarning?: (warning: Diagnostic) => void;
  /**
   * The secret that seals each `requestState`, of at least 32 bytes. By default each process has a
   * random one, and so refuses a retry whose call went to another process.
   */
  key?: string | Uint8Array;
}

/**
 * Checks every elicitation of an McpServer or a Server, of version 1 or 2 of the official SDK. Each
 * form is mended, each request is linted against what the client declared, and each answer is
 * validated before a tool sees it. Call it before the server connects; it gives the server back.
 */
export function guard<S extends { connect(transport: never): Promise<void> }>(server: S, options?: GuardOptions): S;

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
