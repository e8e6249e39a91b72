/** @import * as types from "./types.js" */
/** @import { Core } from "./core.js" */
import { theCore } from "./core.js";
import { encodeDocument, encodeText, encodeValue, isBytes, joined, shown } from "./encode.js";
import { SchemaError } from "./errors.js";
import { generationOf, settingsOf } from "./options.js";
import { standardProperties } from "./sdk.js";
import { NativeCheck, contentOfAccept } from "./values.js";

/** The significant digits of a number's text. @param {string} text */
const digitsOf = (text) => text.split(/e/i)[0].replace(".", "").match(/[1-9](?:\d*[1-9])?/)?.[0];

/** Whether an entry was read as another number than it is, or as an infinite one. @param {unknown} value @param {unknown} entry */
const isRounded = (value, entry) => typeof value === "number" && digitsOf(String(value)) !== digitsOf(String(entry));

/** @returns {types.EntryVerdict} */
const tooManyDigits = () => ({ status: "limit", ok: false, reason: "past-limit", message: "Enter a number with fewer digits" });

/** The reply of flat_check or flat_build_result, unless it is about a misuse. @param {Core} core */
function entryReply(core) {
  const reply = core.json();
  if (reply.status === "bad-argument") throw new TypeError(`${"field" in reply ? `${shown(reply.field)}: ` : ""}${reply.message}`);
  return reply;
}

/** @param {Omit<types.EntryVerdict, "ok">} outcome @returns {types.EntryVerdict} */
const entryVerdict = ({ status, ...rest }) => ({ status, ok: status === "ok", ...rest });

/** @template T @param {T} value @returns {T} */
function frozen(value) {
  if (typeof value === "object" && value !== null) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** @param {unknown} text */
function checkedText(text) {
  if (typeof text === "string" || isBytes(text)) return text;
  throw new TypeError("JSON text must be a string or a Uint8Array");
}

/**
 * @template T
 * @implements {types.Form<T>}
 */
export class Form {
  /** The schema's text, from which the form is compiled again if the core has freed it. */
  #text;
  #settings;
  #slot;
  /** @type {NativeCheck | undefined} */
  #native;
  /** @type {readonly types.Field[] | undefined} */
  #fields;
  /** @type {types.StandardProperties<T> | undefined} */
  #standard;

  /** @param {types.Document} schema @param {types.Options} [options] */
  constructor(schema, options) {
    this.#settings = settingsOf(options);
    this.#text = new Uint8Array(encodeDocument(schema));
    const core = theCore();
    core.input(this.#text, isBytes(schema));
    this.#slot = core.compile(this.#settings);
    const verdict = core.verdict();
    if (!verdict.ok) throw new SchemaError(verdict);
    this.diagnostics = verdict.diagnostics;
  }

  /** The address lasts until the next form is compiled. This may replace the core's input. @param {Core} core */
  #addressIn(core) {
    if (this.#slot.address === 0 || this.#slot.instance !== core.instance) {
      core.input(this.#text, true);
      this.#slot = core.compile(this.#settings);
      const verdict = core.verdict();
      if (!verdict.ok) throw new SchemaError(verdict);
    }
    return this.#slot.address;
  }

  /** @param {unknown} content */
  #accepts(content) {
    const core = theCore();
    return (this.#native ??= new NativeCheck()).accepts(core, this.#addressIn(core), content);
  }

  /** Gives the core, which has the reply. @param {Uint8Array} bytes @param {boolean} countsBytes @param {boolean} isResult */
  #validated(bytes, countsBytes, isResult) {
    const core = theCore();
    const address = this.#addressIn(core);
    core.input(bytes, countsBytes);
    core.validate(address, isResult);
    return core;
  }

  /** @template {types.Verdict} V @param {V} verdict @param {unknown} value @param {string} method */
  static #withHint(verdict, value, method) {
    if (typeof value !== "string") return verdict;
    for (const each of verdict.diagnostics) each.message += `; if this string is JSON text of your own, call ${method}`;
    return verdict;
  }

  /** @param {unknown} content @returns {types.Verdict} */
  validate(content) {
    if (isBytes(content)) return this.#validated(encodeDocument(content), true, false).verdict();
    if (this.#accepts(content)) return { status: "ok", ok: true, diagnostics: [], omitted: 0 };
    return Form.#withHint(this.#validated(encodeValue(content), false, false).verdict(), content, "validateJson");
  }

  /** @param {unknown} result @returns {types.ResultVerdict} */
  validateResult(result) {
    if (isBytes(result)) return this.validateResultJson(result);
    if (this.#accepts(contentOfAccept(result))) return { status: "ok", ok: true, action: "accept", diagnostics: [], omitted: 0 };
    return Form.#withHint(this.#validated(encodeValue(result), false, true).resultVerdict(), result, "validateResultJson");
  }

  /** @param {string | Uint8Array} text */
  validateJson(text) {
    return this.#validated(encodeDocument(checkedText(text)), isBytes(text), false).verdict();
  }

  /** @param {string | Uint8Array} text */
  validateResultJson(text) {
    return this.#validated(encodeDocument(checkedText(text)), isBytes(text), true).resultVerdict();
  }

  /** @returns {types.RequestedSchema} */
  get schema() {
    return JSON.parse(new TextDecoder().decode(this.#text));
  }

  get fields() {
    if (this.#fields === undefined) {
      const core = theCore();
      core.call("wasm_fields", this.#addressIn(core));
      this.#fields = frozen(/** @type {types.Field[]} */ (core.json()));
    }
    return this.#fields;
  }

  /** @param {string} name @param {types.Entry} [entry] */
  check(name, entry) {
    if (typeof name !== "string") throw new TypeError("a field's name must be a string");
    const nameBytes = encodeText(name).slice();
    const both = joined(nameBytes, encodeValue(entry ?? null));
    const core = theCore();
    const address = this.#addressIn(core);
    core.input(both);
    core.call("wasm_check", address, nameBytes.length);
    const reply = entryReply(core);
    return isRounded(reply.value, entry) ? tooManyDigits() : entryVerdict(reply);
  }

  /** @param {Record<string, types.Entry>} entries @returns {types.BuiltResult<T>} */
  buildResult(entries) {
    const bytes = encodeValue(entries);
    const core = theCore();
    const address = this.#addressIn(core);
    core.input(bytes);
    core.call("wasm_build_result", address);
    const { status, problems } = entryReply(core);
    const text = core.document();
    const result = text === "" ? undefined : JSON.parse(text);
    const rounded = Object.entries(result?.content ?? {}).filter(([name, value]) => isRounded(value, entries[name]));
    const all = new Map(Object.entries(problems).map(([name, outcome]) => [name, entryVerdict(outcome)]));
    for (const [name] of rounded) all.set(name, tooManyDigits());
    return rounded.length > 0
      ? { status: "limit", ok: false, result: undefined, problems: all }
      : { status, ok: status === "ok", result, problems: all };
  }

  /** @param {types.GenerateOptions} [options] @returns {types.GeneratedAnswer[]} */
  generate(options) {
    const { seed, count, flags, isPlain } = generationOf(options);
    const core = theCore();
    return Array.from({ length: count }, (_, index) => {
      core.call("wasm_generate", this.#addressIn(core), seed, BigInt(index), flags, isPlain);
      const label = core.json();
      if (core.status() !== "ok") {
        throw new RangeError(`${label.field === null ? "" : `${shown(label.field)}: `}${label.message}`);
      }
      const json = core.document();
      return { value: JSON.parse(json), json, ...label };
    });
  }

  /** @returns {types.StandardProperties<T>} */
  get "~standard"() {
    return (this.#standard ??= standardProperties(this));
  }
}
