// Turns a document into UTF-8. For a value this writes what JSON.stringify would, but refuses what
// that would silently change: a verdict on `null` or `{}` says nothing about a NaN or a Map.
import { verdictOf } from "./errors.js";

/** Just past the library's limits, where it refuses a document whatever follows. */
const MOST_BYTES = 64 * 1024 * 1024 + 1;
const MOST_LEVELS = 129;

const FIRST_CAPACITY = 64 * 1024;
/** Each value reserves this much more than it takes: for its brackets, a comma, and all that may close. */
const PUNCTUATION_ROOM = MOST_LEVELS + 3;
/** A longer string is faster through the platform's encoder. */
const LONGEST_COPIED = 160;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
const COLON = 0x3a;
const OPEN_OBJECT = 0x7b;
const CLOSE_OBJECT = 0x7d;
const OPEN_ARRAY = 0x5b;
const CLOSE_ARRAY = 0x5d;

const NEEDS_ESCAPE = Uint8Array.from({ length: 0x80 }, (_, unit) => Number(unit < 0x20 || unit === QUOTE || unit === BACKSLASH));

const utf8 = new TextEncoder();

/** A name may be a peer's, so its controls and direction overrides are spelt out. @param {string} text */
export const shown = (text) =>
  JSON.stringify(text).replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (hidden) => `<U+${hidden.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`,
  );

export class NotJsonError extends TypeError {
  /** @param {string} what @param {(string | number)[]} path */
  constructor(what, path) {
    const pointer = path.map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
    super(`JSON cannot hold ${what}${pointer === "" ? "" : `, at ${shown(pointer)}`}`);
    this.pointer = pointer;
  }

  /** For a value that came from a peer. */
  verdict() {
    return verdictOf("bad-json", "json-encoding", this.pointer, this.message);
  }
}

/** An object from another realm has another Object.prototype. @param {object} value */
function isPlain(value) {
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

class Encoder {
  bytes = new Uint8Array(FIRST_CAPACITY);
  length = 0;
  /** The open containers, and the key that each has reached. @type {object[]} */
  containers = [];
  /** @type {(string | number)[]} */
  path = [];

  /** @param {number} more */
  reserve(more) {
    if (this.length + more + PUNCTUATION_ROOM > this.bytes.length) this.grow(more + PUNCTUATION_ROOM);
    return this.bytes;
  }

  /** @param {number} more */
  grow(more) {
    const larger = new Uint8Array(Math.max(2 * this.bytes.length, this.length + more));
    larger.set(this.bytes.subarray(0, this.length));
    this.bytes = larger;
  }

  /** @param {number} byte */
  byte(byte) {
    this.bytes[this.length++] = byte;
  }

  /** @param {string} text */
  ascii(text) {
    const bytes = this.reserve(text.length);
    for (let i = 0; i < text.length; i++) bytes[this.length++] = text.charCodeAt(i);
  }

  /** @param {string} text */
  text(text) {
    const kept = text.slice(0, MOST_BYTES);
    this.length += utf8.encodeInto(kept, this.reserve(3 * kept.length).subarray(this.length)).written;
  }

  /** @param {string} text */
  string(text) {
    const length = text.length;
    if (length <= LONGEST_COPIED) {
      const bytes = this.reserve(length + 2);
      const start = this.length + 1;
      let special = 0;
      for (let i = 0; i < length; i++) {
        const unit = text.charCodeAt(i);
        special |= (unit >> 7) | NEEDS_ESCAPE[unit & 0x7f];
        bytes[start + i] = unit;
      }
      if (special === 0) {
        bytes[start - 1] = bytes[start + length] = QUOTE;
        this.length = start + length + 1;
        return;
      }
    }
    this.anyString(text);
  }

  /** @param {string} text */
  anyString(text) {
    if (!text.isWellFormed()) throw new NotJsonError("a lone surrogate", this.path);
    this.text(JSON.stringify(text.slice(0, MOST_BYTES)));
  }

  /** @param {unknown[]} array @param {number} level */
  array(array, level) {
    this.byte(OPEN_ARRAY);
    for (let i = 0; i < array.length && this.length < MOST_BYTES; i++) {
      if (i > 0) this.byte(COMMA);
      this.path[level] = i;
      this.value(array[i]);
    }
    this.byte(CLOSE_ARRAY);
  }

  /** @param {Record<string, unknown>} object @param {number} level */
  object(object, level) {
    this.byte(OPEN_OBJECT);
    const start = this.length;
    for (const key in object) {
      const member = object[key];
      if (member === undefined || !Object.prototype.hasOwnProperty.call(object, key)) continue;
      if (this.length >= MOST_BYTES) break;
      if (this.length > start) this.byte(COMMA);
      this.path[level] = key;
      this.string(key);
      this.byte(COLON);
      this.value(member);
    }
    this.byte(CLOSE_OBJECT);
  }

  /** @param {object} container */
  container(container) {
    const { containers, path } = this;
    const level = containers.length;
    const isArray = Array.isArray(container);
    if (!isArray && !isPlain(container)) {
      throw new NotJsonError(`an instance of ${container.constructor?.name || "a class"}`, path);
    }
    for (let i = 0; i < level; i++) {
      if (containers[i] === container) throw new NotJsonError("a cycle", path);
    }
    if (level === MOST_LEVELS) return this.ascii("null");
    this.reserve(0);
    containers.push(container);
    path.push("");
    if (isArray) this.array(container, level);
    else this.object(/** @type {Record<string, unknown>} */ (container), level);
    containers.pop();
    path.pop();
  }

  /** @param {unknown} value */
  value(value) {
    if (typeof value === "string") this.string(value);
    else if (typeof value === "object" && value !== null) this.container(value);
    else if (typeof value === "boolean" || value === null || Number.isFinite(value)) this.ascii(String(value));
    else if (typeof value === "number" || value === undefined) throw new NotJsonError(String(value), this.path);
    else throw new NotJsonError(`a ${typeof value}`, this.path);
  }
}

/** Not there while in use, since a getter may start another call. @type {Encoder | undefined} */
let spare;

/** @param {unknown} document @param {boolean} isText */
function encode(document, isText) {
  const encoder = spare ?? new Encoder();
  spare = undefined;
  encoder.length = 0;
  if (isText) encoder.text(/** @type {string} */ (document));
  else encoder.value(document);
  if (encoder.bytes.length === FIRST_CAPACITY) spare = encoder;
  return encoder.bytes.subarray(0, encoder.length);
}

/** Any value as JSON, so a string in quotes. The bytes last until the next call. @param {unknown} value */
export const encodeValue = (value) => encode(value, false);

/** The bytes last until the next call. @param {string} text */
export function encodeText(text) {
  if (!text.isWellFormed()) throw new NotJsonError(`a lone surrogate, at index ${text.search(/\p{Cs}/u)}`, []);
  return encode(text, true);
}

/** `instanceof` does not know the arrays of another realm. @param {unknown} value @returns {value is Uint8Array} */
export const isBytes = (value) =>
  ArrayBuffer.isView(value) && (value instanceof Uint8Array || Object.prototype.toString.call(value) === "[object Uint8Array]");

/** @param {unknown} document JSON text, or a value */
export function encodeDocument(document) {
  if (typeof document === "string") return encodeText(document);
  if (!isBytes(document)) return encodeValue(document);
  return document.length > MOST_BYTES ? document.subarray(0, MOST_BYTES) : document;
}

/** @param {Uint8Array} first @param {Uint8Array} second */
export function joined(first, second) {
  const both = new Uint8Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}
