// The WebAssembly instance: its input, its replies, and the forms that it holds. ../wasm.c is the
// other side.
import { match } from "./patterns.js";
import base64 from "./wasm.js";

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => number} wasm_start
 * @property {(length: number, unit: number) => number} wasm_input
 * @property {(index: number) => number} wasm_revision
 * @property {(flags: number, revision: number, hasPatterns: boolean) => void} wasm_options
 * @property {() => void} wasm_lint
 * @property {() => void} wasm_fix
 * @property {() => void} wasm_compile
 * @property {(form: number) => void} wasm_free
 * @property {(form: number) => void} wasm_validate
 * @property {(form: number) => void} wasm_validate_result
 * @property {(form: number) => void} wasm_fields
 * @property {(form: number, nameLength: number) => void} wasm_check
 * @property {(form: number, seed: bigint, index: bigint, flags: number, isPlain: boolean) => void} wasm_generate
 *
 * @typedef {{ flags: number, revision: number, hasPatterns: boolean }} Settings
 *
 * A compiled form in the instance's memory. Its address is 0 once it has been freed.
 * @typedef {{ address: number, size: number, newer: Slot | undefined }} Slot
 */

/** By elicit_status and elicit_action. */
const STATUSES = /** @type {const} */ (["ok", "unchecked", "invalid", "bad-schema", "bad-json", "limit"]);
const NO_MEMORY = 6;
const ACTIONS = /** @type {const} */ ([undefined, "accept", "decline", "cancel"]);

/** By verdict_unit. */
const BYTES = 0;
const UTF16 = 2;

/** The indexes in wasm_words. A text is an address and a length. */
const WORD = { status: 0, action: 1, json: 2, document: 4, form: 6, formSize: 7 };

// Finalizers do not run inside a synchronous loop, so they cannot free forms. Instead the oldest
// are freed past this budget, and one that is used again is compiled again.
const MOST_FORM_BYTES = 1024 * 1024;
const FEWEST_FORMS = 8;

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

const outOfMemory = () => new RangeError("mcp-elicit: there is not enough memory for this document");

class Core {
  #bytes = new Uint8Array();
  #words = new Uint32Array();
  #reply;
  /** @type {Slot | undefined} */
  #oldest;
  /** @type {Slot | undefined} */
  #newest;
  #formCount = 0;
  #formBytes = 0;
  /** @type {Map<unknown, number>} The elicit_revision of each date, which has the date's digits. */
  revisions = new Map();

  constructor() {
    const binary = atob(base64);
    const code = new Uint8Array(binary.length);
    for (let i = 0; i < code.length; i++) code[i] = binary.charCodeAt(i);
    /** @type {(...texts: number[]) => number} */
    const matchTexts = (pattern, patternLength, subject, subjectLength) =>
      match(this.#text(pattern >>> 0, patternLength), this.#text(subject >>> 0, subjectLength));
    const instance = new WebAssembly.Instance(new WebAssembly.Module(code), { host: { match: matchTexts } });
    this.exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    this.#reply = this.exports.wasm_start() >>> 2;
    if (this.#reply === 0) throw outOfMemory();
    for (let revision; (revision = this.exports.wasm_revision(this.revisions.size)) !== 0; ) {
      this.revisions.set(String(revision).replace(/(....)(..)/, "$1-$2-"), revision);
    }
  }

  /** Memory that grows leaves its old views empty. */
  #renewViews() {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.exports.memory.buffer);
      this.#words = new Uint32Array(this.exports.memory.buffer);
    }
  }

  /** @param {number} address @param {number} length */
  #text(address, length) {
    this.#renewViews();
    return utf8.decode(this.#bytes.subarray(address, address + length));
  }

  /** @param {number} index */
  #word(index) {
    this.#renewViews();
    return this.#words[this.#reply + index];
  }

  /** @param {Uint8Array} bytes @param {boolean} countsBytes Whether offsets are to count bytes */
  input(bytes, countsBytes) {
    const address = this.exports.wasm_input(bytes.length, countsBytes ? BYTES : UTF16) >>> 0;
    if (address === 0) throw outOfMemory();
    this.#renewViews();
    this.#bytes.set(bytes, address);
  }

  /** @param {Settings} settings */
  options({ flags, revision, hasPatterns }) {
    this.exports.wasm_options(flags, revision, hasPatterns);
  }

  /** The reply's JSON, parsed; `undefined` if it has none. */
  json() {
    if (this.#word(WORD.status) === NO_MEMORY) throw outOfMemory();
    const length = this.#word(WORD.json + 1);
    return length === 0 ? undefined : JSON.parse(this.#text(this.#word(WORD.json), length));
  }

  document() {
    return this.#text(this.#word(WORD.document), this.#word(WORD.document + 1));
  }

  status() {
    return STATUSES[this.#word(WORD.status)];
  }

  action() {
    return ACTIONS[this.#word(WORD.action)];
  }

  /** @returns {import("./types.js").Verdict} */
  verdict() {
    const json = this.json();
    const status = this.status();
    return { status, ok: status === "ok", diagnostics: json?.diagnostics ?? [], omitted: json?.omitted ?? 0 };
  }

  /**
   * Compiles the input. If that fails the slot's address is 0, and the reply says why.
   *
   * @param {Settings} settings
   */
  compile(settings) {
    this.#freeOldForms();
    this.options(settings);
    this.exports.wasm_compile();
    /** @type {Slot} */
    const slot = { address: this.#word(WORD.form), size: this.#word(WORD.formSize), newer: undefined };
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
      this.exports.wasm_free(slot.address);
      this.#formCount--;
      this.#formBytes -= slot.size;
      this.#oldest = slot.newer;
      slot.address = 0;
      slot.newer = undefined;
    }
  }
}

/** @type {Core | undefined} */
let instance;

/** The one instance, which the first call makes. */
export const theCore = () => (instance ??= new Core());
