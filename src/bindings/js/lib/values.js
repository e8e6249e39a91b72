// The shortcut for content that is a plain object: its values go to flat_accepts as they are, with
// no JSON between. ../../flat.h has the layout of a flat_value, which takes four words here.
/** @import { Core } from "./core.js" */
import { uses } from "./core.js";

/** By flat_kind. */
const STRING = 1;
const NUMBER = 2;
const BOOLEAN = 3;
const LIST = 4;

const VALUE_WORDS = 4;
/** A longer string is faster through the platform's encoder. */
const LONGEST_COPIED = 64;
const FAILED = -1;

const utf8 = new TextEncoder();
const { hasOwnProperty } = Object.prototype;

/** Where the last text that TextEncoder wrote ends, which wasm_accepts must know. */
let encodedEnd = 0;

/** @param {Core} core @param {string} text @param {number} start */
function encodeText(core, text, start) {
  encodedEnd = start + utf8.encodeInto(text, core.bytes.subarray(start, core.inputEnd)).written;
  return encodedEnd;
}

/** @param {Core} core @param {string} text @param {number} start */
function copyText(core, text, start) {
  const { bytes } = core;
  let at = start;
  for (let i = 0; i < text.length; i++) {
    const unit = text.charCodeAt(i);
    if (unit >= 0x800) return encodeText(core, text, start);
    if (unit >= 0x80) bytes[at++] = 0xc0 | (unit >> 6);
    bytes[at++] = unit >= 0x80 ? 0x80 | (unit & 0x3f) : unit;
  }
  return at;
}

/**
 * Writes UTF-8 into the room for a small input. ASCII goes there a word at a time.
 *
 * @param {Core} core @param {string} text @param {number} start A multiple of 4
 * @returns {number} The address after it, or FAILED for a lack of room
 */
function writeText(core, text, start) {
  const { length } = text;
  if (3 * length + 4 > core.inputEnd - start) return FAILED;
  if (length > LONGEST_COPIED) return encodeText(core, text, start);
  const { words } = core;
  let units = 0;
  let word = start >> 2;
  let i = 0;
  for (; i + 3 < length; i += 4) {
    const a = text.charCodeAt(i);
    const b = text.charCodeAt(i + 1);
    const c = text.charCodeAt(i + 2);
    const d = text.charCodeAt(i + 3);
    units |= a | b | c | d;
    words[word++] = a | (b << 8) | (c << 16) | (d << 24);
  }
  if (i < length) {
    const a = text.charCodeAt(i);
    const b = text.charCodeAt((i + length) >> 1);
    const c = text.charCodeAt(length - 1);
    units |= a | b | c;
    words[word] = a | (b << 8) | (c << 16);
  }
  return units < 0x80 ? start + length : copyText(core, text, start);
}

/**
 * @param {Core} core @param {number} word Where its flat_value starts @param {string} text @param {number} start
 * @returns {number} Where the next text can start, or FAILED
 */
function writeString(core, word, text, start) {
  const end = writeText(core, text, start);
  const { words } = core;
  words[word + 1] = STRING;
  words[word + 2] = start;
  words[word + 3] = end - start;
  return end === FAILED ? FAILED : (end + 3) & ~3;
}

/** @param {unknown} value @returns {value is Record<string, unknown>} */
const isOrdinary = (value) =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** The content of a result that has exactly that and the action "accept", or else `undefined`. @param {unknown} result */
export function contentOfAccept(result) {
  if (!isOrdinary(result)) return undefined;
  const names = Object.keys(result);
  const isAccept = names.length === 2 && names.includes("action") && names.includes("content") && result.action === "accept";
  return isAccept ? result.content : undefined;
}

/** It remembers the index of each of a form's fields that has come up, so that a name is not copied again. */
export class NativeCheck {
  /** @type {(string | undefined)[]} */
  #names = [];
  /** @type {Map<string, number>} */
  #indexes = new Map();

  /** @param {Core} core @param {number} form @param {string} name @param {number} room */
  #learn(core, form, name, room) {
    const end = name.isWellFormed() ? writeText(core, name, room) : FAILED;
    const index = end === FAILED ? FAILED : core.fieldIndex(form, room, end - room);
    if (index !== FAILED) {
      while (this.#names.length <= index) this.#names.push(undefined);
      this.#names[index] = name;
      this.#indexes.set(name, index);
    }
    return index;
  }

  /**
   * True only for valid content that would get no diagnostic. False says nothing.
   *
   * @param {Core} core @param {number} form @param {unknown} content
   */
  accepts(core, form, content) {
    const use = uses.count; // A getter that uses the core may overwrite the values, or free the form
    if (!isOrdinary(content)) return false;
    const names = this.#names;
    const { words, doubles } = core;
    const first = core.valuesStart >> 2;
    const last = first + VALUE_WORDS * core.mostValues;
    let word = first;
    let room = core.inputStart;
    let field = -1;
    encodedEnd = room;
    for (const name in content) {
      const value = content[name];
      if (value === undefined || !hasOwnProperty.call(content, name)) continue;
      if (word === last || use !== uses.count) return false;
      field++; // Most answers come in the order of their form
      if (field >= names.length || names[field] !== name) {
        field = this.#indexes.get(name) ?? this.#learn(core, form, name, room);
        if (field === FAILED) return false;
      }
      words[word] = field;
      if (typeof value === "string") {
        room = writeString(core, word, value, room);
        if (room === FAILED) return false;
      } else if (typeof value === "boolean") {
        words[word + 1] = BOOLEAN;
        words[word + 2] = value ? 1 : 0;
      } else if (typeof value === "number") {
        words[word + 1] = NUMBER;
        doubles[(word + 2) >> 1] = value;
      } else if (Array.isArray(value)) {
        const { length } = value;
        if (!Number.isInteger(length) || VALUE_WORDS * length >= last - word) return false;
        words[word + 1] = LIST;
        words[word + 2] = length;
        for (let i = 0; i < length; i++) {
          const element = value[i];
          word += VALUE_WORDS;
          room = typeof element === "string" ? writeString(core, word, element, room) : FAILED;
          if (room === FAILED) return false;
        }
      } else {
        return false;
      }
      word += VALUE_WORDS;
    }
    return use === uses.count && core.accepts(form, (word - first) / VALUE_WORDS, encodedEnd - core.inputStart);
  }
}
