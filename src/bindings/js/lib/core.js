// The WebAssembly instance: its input, its replies, and the forms that it holds. ../wasm.c is the
// other side.
import { loadModule } from "./module.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => number} wasm_start
 * @property {(length: number) => number} wasm_large_input
 * @property {(index: number) => number} wasm_revision
 * @property {(flags: number, revision: number, hasPatterns: boolean) => void} wasm_options
 * @property {() => void} wasm_lint
 * @property {() => void} wasm_fix
 * @property {() => void} wasm_display
 * @property {(requestLength: number) => void} wasm_read_request
 * @property {(schemaLength: number) => void} wasm_validate_response
 * @property {() => void} wasm_compile
 * @property {(form: number) => void} wasm_free
 * @property {(form: number, isResult: number) => void} wasm_validate
 * @property {(form: number, name: number, length: number) => number} wasm_field_index
 * @property {(form: number, count: number, encodedBytes: number) => number} wasm_accepts
 * @property {(form: number) => void} wasm_fields
 * @property {(form: number, nameLength: number) => void} wasm_check
 * @property {(form: number) => void} wasm_build_result
 * @property {(form: number, seed: bigint, index: bigint, flags: number, isPlain: boolean) => void} wasm_generate
 *
 * @typedef {{ flags: number, revision: number, hasPatterns: boolean }} Settings
 *
 * A compiled form in the memory of an instance. Its address is 0 once it has been freed.
 * @typedef {{ instance: object, address: number, size: number, newer: Slot | undefined }} Slot
 */

/** By elicit_status and elicit_action. */
const STATUSES = /** @type {const} */ (["ok", "unchecked", "invalid", "bad-schema", "bad-json", "limit"]);
const NO_MEMORY = 6;
const ACTIONS = /** @type {const} */ ([undefined, "accept", "decline", "cancel"]);

/** By verdict_unit. */
const BYTES = 0;
const UTF16 = 2;

/** The indexes in wasm_words. A text is an address and a length. */
const WORD = { status: 0, action: 1, json: 2, document: 4, form: 6, formSize: 7, input: 8, unit: 10, smallInput: 11, values: 13 };

// Finalizers do not run inside a synchronous loop, so they cannot free forms. Instead the oldest
// are freed past this budget, and one that is used again is compiled again.
const MOST_FORM_BYTES = 1024 * 1024;
const FEWEST_FORMS = 8;

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** The C library's snprintf links these three, and never calls them. Each gives EBADF. */
const NO_FILES = { wasi_snapshot_preview1: { fd_close: () => 8, fd_seek: () => 8, fd_write: () => 8 } };

const outOfMemory = () => new RangeError("mcp-elicit: there is not enough memory for this document");

// No export is called directly. V8 inlines a call into WebAssembly whose target it knows, and Node 20
// can abort if it deoptimises the caller during such a call. V8 records no target for a call through
// `call` or `Reflect.apply`, but it would still know a constant one, so the exports are kept in a field.
// native.test.mjs checks that nothing is inlined.
export class Core {
  #exports;
  #reply;
  #hasLargeInput = false;
  /** @type {Slot | undefined} */
  #oldest;
  /** @type {Slot | undefined} */
  #newest;
  #formCount = 0;
  #formBytes = 0;
  /** Stands for this instance in a slot, which so does not keep its memory alive. */
  instance = {};
  /** It stays true if a call is cut short, as by a stack overflow. The memory is then in an unknown state. */
  isInCall = false;
  /** Views of the memory. Any call but `fieldIndex` and `accepts` may replace them. */
  bytes = new Uint8Array();
  words = new Uint32Array();
  doubles = new Float64Array();
  /** @type {Map<unknown, number>} The elicit_revision of each date, which has the date's digits. */
  revisions = new Map();

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#exports = /** @type {Exports} */ (/** @type {unknown} */ (new WebAssembly.Instance(module, NO_FILES).exports));
    this.#reply = this.call("wasm_start") >>> 2;
    if (this.#reply === 0) throw outOfMemory();
    /** Where the room for a small input starts and ends, and the same for an array of flat_value. */
    this.inputStart = this.#word(WORD.smallInput);
    this.inputEnd = this.inputStart + this.#word(WORD.smallInput + 1);
    this.valuesStart = this.#word(WORD.values);
    this.mostValues = this.#word(WORD.values + 1);
    for (let revision; (revision = this.call("wasm_revision", this.revisions.size)) !== 0; ) {
      this.revisions.set(String(revision).replace(/(....)(..)/, "$1-$2-"), revision);
    }
  }

  /**
   * @template {Exclude<keyof Exports, "memory">} Name
   * @param {Name} name
   * @param {Parameters<Exports[Name]>} args
   * @returns {ReturnType<Exports[Name]>}
   */
  call(name, ...args) {
    this.isInCall = true;
    const result = Reflect.apply(this.#exports[name], undefined, args);
    this.#endCall();
    return result;
  }

  /** Memory that grows leaves its old views empty. */
  #endCall() {
    if (this.bytes.length === 0) {
      const { buffer } = this.#exports.memory;
      this.bytes = new Uint8Array(buffer);
      this.words = new Uint32Array(buffer);
      this.doubles = new Float64Array(buffer);
    }
    this.isInCall = false;
  }

  /** These three are `call` for what runs once an answer. @param {number} form @param {boolean} isResult */
  validate(form, isResult) {
    this.isInCall = true;
    this.#exports.wasm_validate.call(undefined, form, isResult ? 1 : 0);
    this.#endCall();
  }

  /** -1 if the form has no such field. @param {number} form @param {number} name @param {number} length */
  fieldIndex(form, name, length) {
    this.isInCall = true;
    const index = this.#exports.wasm_field_index.call(undefined, form, name, length);
    this.isInCall = false;
    return index;
  }

  /** @param {number} form @param {number} count @param {number} encodedBytes */
  accepts(form, count, encodedBytes) {
    this.isInCall = true;
    const isAccepted = this.#exports.wasm_accepts.call(undefined, form, count, encodedBytes);
    this.isInCall = false;
    return isAccepted === 1;
  }

  /** @param {number} index */
  #word(index) {
    return this.words[this.#reply + index];
  }

  /** @param {number} index */
  #text(index) {
    return utf8.decode(this.bytes.subarray(this.#word(index), this.#word(index) + this.#word(index + 1)));
  }

  /** @param {number} length */
  #roomFor(length) {
    const isLarge = length > this.inputEnd - this.inputStart;
    if (!isLarge && !this.#hasLargeInput) return this.inputStart;
    this.#hasLargeInput = isLarge;
    const address = this.call("wasm_large_input", isLarge ? length : 0) >>> 0;
    if (isLarge && address === 0) throw outOfMemory();
    return isLarge ? address : this.inputStart;
  }

  /** @param {Uint8Array} bytes @param {boolean} countsBytes Whether offsets are to count bytes */
  input(bytes, countsBytes = false) {
    const address = this.#roomFor(bytes.length);
    this.bytes.set(bytes, address);
    this.words[this.#reply + WORD.input] = address;
    this.words[this.#reply + WORD.input + 1] = bytes.length;
    this.words[this.#reply + WORD.unit] = countsBytes ? BYTES : UTF16;
  }

  /** @param {Settings} settings */
  options({ flags, revision, hasPatterns }) {
    this.call("wasm_options", flags, revision, hasPatterns);
  }

  /** The reply's JSON, parsed; `undefined` if it has none. */
  json() {
    if (this.#word(WORD.status) === NO_MEMORY) throw outOfMemory();
    return this.#word(WORD.json + 1) === 0 ? undefined : JSON.parse(this.#text(WORD.json));
  }

  document() {
    if (this.#word(WORD.status) === NO_MEMORY) throw outOfMemory();
    return this.#text(WORD.document);
  }

  status() {
    return STATUSES[this.#word(WORD.status)];
  }

  /** @returns {import("./types.js").Verdict} */
  verdict() {
    const json = this.json();
    const status = this.status();
    return { status, ok: status === "ok", diagnostics: json?.diagnostics ?? [], omitted: json?.omitted ?? 0 };
  }

  /** @returns {import("./types.js").ResultVerdict} */
  resultVerdict() {
    const { status, ok, diagnostics, omitted } = this.verdict();
    return { status, ok, action: ACTIONS[this.#word(WORD.action)], diagnostics, omitted };
  }

  /**
   * Compiles the input. If that fails the slot's address is 0, and the reply says why.
   *
   * @param {Settings} settings
   */
  compile(settings) {
    this.#freeOldForms();
    this.options(settings);
    this.call("wasm_compile");
    /** @type {Slot} */
    const slot = { instance: this.instance, address: this.#word(WORD.form), size: this.#word(WORD.formSize), newer: undefined };
    if (slot.address !== 0) {
      if (this.#newest !== undefined) this.#newest.newer = slot;
      this.#newest = slot;
      this.#oldest ??= slot;
      this.#formCount++;
      this.#formBytes += slot.size;
    }
    return slot;
  }

  #freeOldForms() {
    while (this.#oldest !== undefined && this.#formBytes > MOST_FORM_BYTES && this.#formCount > FEWEST_FORMS) {
      const slot = this.#oldest;
      this.call("wasm_free", slot.address);
      this.#formCount--;
      this.#formBytes -= slot.size;
      this.#oldest = slot.newer;
      slot.address = 0;
      slot.newer = undefined;
    }
  }
}

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {Core | undefined} */
let core;

/** Counts the uses of the core, so that one can tell whether a getter has made another meanwhile. */
export const uses = { count: 0 };

/**
 * The one instance. The first call makes it, and so does the first after one that was cut short. Get
 * it only after reading the caller's values, since a getter may call the package.
 */
export function theCore() {
  uses.count = (uses.count + 1) & 0x3fffffff;
  if (core === undefined || core.isInCall) core = new Core((module ??= loadModule()));
  return core;
}
