// Reads options. A misspelt one is an error, since a check that it was to turn on would not run.
/** @import * as types from "./types.js" */
import { theCore } from "./core.js";
import { isBytes } from "./encode.js";

/** By elicit_flag. */
const FLAGS = new Map([
  ["tolerant", 1],
  ["closed", 2],
  ["nullIsAbsent", 4],
  ["portable", 16],
]);

/** By elicit_generate_flag. */
const INVALID = 1;
const RESULT = 2;

const FORM_DEFAULTS = {
  revision: "2026-07-28",
  tolerant: false,
  closed: false,
  nullIsAbsent: false,
  portable: false,
  patterns: true,
};
const FIX_DEFAULTS = { revision: FORM_DEFAULTS.revision, patterns: FORM_DEFAULTS.patterns };
const GENERATE_DEFAULTS = { seed: 0, count: 1, invalid: false, result: false, plain: true };

// An option whose default is `undefined` may have several types, so its reader checks it.
const REQUEST_DEFAULTS = {
  .../** @type {Required<Pick<types.Options, "revision" | "patterns">>} */ (FIX_DEFAULTS),
  tolerant: true,
  capabilities: /** @type {object | undefined} */ (undefined),
};
const GUARD_DEFAULTS = {
  mend: true,
  closed: false,
  nullIsAbsent: false,
  portable: false,
  denyWarnings: false,
  /** @param {types.Diagnostic} warning */
  onWarning: ({ code, message }) => console.warn(`An elicitation has a warning: ${message} [${code}]`),
  key: /** @type {string | Uint8Array | undefined} */ (undefined),
};
const SHORTEST_KEY = 32;

/**
 * @template {Record<string, unknown>} T
 * @param {unknown} options
 * @param {T} defaults
 * @returns {T}
 */
function withDefaults(options, defaults) {
  if (typeof options !== "object" || options === null) throw new TypeError("the options must be an object");
  /** @type {Record<string, unknown>} */
  const all = { ...defaults };
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(defaults, name)) {
      throw new TypeError(`there is no option ${JSON.stringify(name)}, only ${Object.keys(defaults).join(", ")}`);
    }
    if (value === undefined) continue;
    if (defaults[name] !== undefined && typeof value !== typeof defaults[name]) {
      throw new TypeError(`the option ${name} must be a ${typeof defaults[name]}`);
    }
    if (typeof value === "number" && !(Number.isSafeInteger(value) && value >= 0)) {
      throw new TypeError(`the option ${name} must be a whole number from 0`);
    }
    all[name] = value;
  }
  return /** @type {T} */ (all);
}

/** @param {typeof FIX_DEFAULTS} all @returns {import("./core.js").Settings} */
function readSettings(all) {
  const { revisions } = theCore();
  const revision = revisions.get(all.revision);
  if (revision === undefined) {
    const known = [...revisions.keys()].join(", ");
    throw new TypeError(`there is no revision ${JSON.stringify(all.revision)}, only ${known}`);
  }
  let flags = 0;
  for (const [name, value] of Object.entries(all)) flags |= value ? (FLAGS.get(name) ?? 0) : 0;
  return { flags, revision, hasPatterns: all.patterns };
}

/** The same as FORM_DEFAULTS, in the library's own terms. */
const DEFAULT_SETTINGS = { flags: 0, revision: 0, hasPatterns: true };

/** @param {unknown} options */
export const settingsOf = (options) =>
  options === undefined ? DEFAULT_SETTINGS : readSettings(withDefaults(options, FORM_DEFAULTS));

/** @param {unknown} options */
export const fixSettingsOf = (options = {}) => readSettings(withDefaults(options, FIX_DEFAULTS));

/** @param {unknown} options */
export function generationOf(options = {}) {
  const { seed, count, invalid, result, plain } = withDefaults(options, GENERATE_DEFAULTS);
  return { seed: BigInt(seed), count, flags: (invalid ? INVALID : 0) | (result ? RESULT : 0), isPlain: plain };
}

/** @param {unknown} options */
export function requestOptionsOf(options = {}) {
  const all = withDefaults(options, REQUEST_DEFAULTS);
  if (all.capabilities !== undefined && (typeof all.capabilities !== "object" || all.capabilities === null)) {
    throw new TypeError("the option capabilities must be an object");
  }
  return all;
}

/** @param {unknown} options */
export function guardOptionsOf(options = {}) {
  const all = withDefaults(options, GUARD_DEFAULTS);
  const { key } = all;
  if (key !== undefined && !((typeof key === "string" || isBytes(key)) && key.length >= SHORTEST_KEY)) {
    throw new TypeError(`the option key must be a string or a Uint8Array whose length is at least ${SHORTEST_KEY}`);
  }
  return all;
}
