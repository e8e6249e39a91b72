/** @import * as types from "./types.js" */
import { theCore } from "./core.js";
import { encodeDocument, encodeText, encodeValue, isBytes, shown } from "./encode.js";
import { SchemaError } from "./errors.js";
import { generationOf, settingsOf } from "./options.js";
import { standardProperties } from "./sdk.js";

/** The significant digits of a number's text. @param {string} text */
const digitsOf = (text) => text.split(/e/i)[0].replace(".", "").match(/[1-9](?:\d*[1-9])?/)?.[0];

/** Whether the number that was read from this text is another one, or infinite. @param {number} number @param {string} text */
const isRounded = (number, text) => digitsOf(String(number)) !== digitsOf(text);

/**
 * @template T
 * @implements {types.Form<T>}
 */
export class Form {
  /** The schema's text, from which the form is compiled again if the core has freed it. */
  #text;
  #settings;
  #slot;
  /** @type {types.Field[] | undefined} */
  #fields;
  /** @type {types.StandardProperties<T> | undefined} */
  #standard;

  /** @param {types.Document} schema @param {types.Options} [options] */
  constructor(schema, options) {
    const core = theCore();
    this.#settings = settingsOf(options);
    this.#text = new Uint8Array(encodeDocument(schema));
    core.input(this.#text, isBytes(schema));
    this.#slot = core.compile(this.#settings);
    const verdict = core.verdict();
    if (!verdict.ok) throw new SchemaError(verdict);
    this.diagnostics = verdict.diagnostics;
  }

  /** The address lasts until the next form is compiled. */
  #address() {
    if (this.#slot.address === 0) {
      const core = theCore();
      core.input(this.#text, true);
      this.#slot = core.compile(this.#settings);
      const verdict = core.verdict();
      if (!verdict.ok) throw new SchemaError(verdict);
    }
    return this.#slot.address;
  }

  /** Makes the bytes the core's input, and gives the form's address. @param {Uint8Array} bytes */
  #addressWith(bytes, countsBytes = false) {
    const address = this.#address();
    theCore().input(bytes, countsBytes);
    return address;
  }

  /** @param {types.Document} content */
  validate(content) {
    const core = theCore();
    core.exports.wasm_validate(this.#addressWith(encodeDocument(content), isBytes(content)));
    return core.verdict();
  }

  /** @param {types.Document} result */
  validateResult(result) {
    const core = theCore();
    core.exports.wasm_validate_result(this.#addressWith(encodeDocument(result), isBytes(result)));
    const { status, ok, diagnostics, omitted } = core.verdict();
    return { status, ok, action: core.action(), diagnostics, omitted };
  }

  /** @returns {types.Field[]} */
  get fields() {
    if (this.#fields === undefined) {
      theCore().exports.wasm_fields(this.#address());
      this.#fields = /** @type {types.Field[]} */ (theCore().json());
    }
    return this.#fields;
  }

  /** @param {string} name @param {types.Value | null} [entry] @returns {types.EntryVerdict} */
  check(name, entry) {
    if (typeof name !== "string") throw new TypeError("a field's name must be a string");
    const core = theCore();
    const nameBytes = encodeText(name).slice();
    const entryBytes = encodeValue(entry ?? null);
    const both = new Uint8Array(nameBytes.length + entryBytes.length);
    both.set(nameBytes);
    both.set(entryBytes, nameBytes.length);
    core.exports.wasm_check(this.#addressWith(both), nameBytes.length);
    const { status, ...rest } = core.json();
    if (status === "bad-argument") throw new TypeError(`${shown(name)}: ${rest.message}`);
    if (typeof rest.value === "number" && isRounded(rest.value, String(entry))) {
      return { status: "limit", ok: false, reason: "past-limit", message: "Enter a number with fewer digits" };
    }
    return { status, ok: status === "ok", ...rest };
  }

  /** @param {types.GenerateOptions} [options] @returns {types.GeneratedAnswer[]} */
  generate(options) {
    const core = theCore();
    const { seed, count, flags, isPlain } = generationOf(options);
    return Array.from({ length: count }, (_, index) => {
      core.exports.wasm_generate(this.#address(), seed, BigInt(index), flags, isPlain);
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
    return (this.#standard ??= standardProperties(this, () => JSON.parse(new TextDecoder().decode(this.#text))));
  }
}
