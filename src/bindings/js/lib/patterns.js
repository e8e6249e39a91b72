// The engine for `pattern`: the platform's RegExp, with the `u` flag that JSON Schema asks for.

/** The values of elicit_match. */
const UNKNOWN = 0;
const YES = 1;
const NO = 2;

const MOST_KEPT = 256;
const LONGEST_KEPT = 4096;

/** @type {Map<string, RegExp>} */
const compiled = new Map();

/**
 * As in <elicit/pcre2.h>, a backslash before any ASCII punctuation means that character.
 *
 * @param {string} pattern
 */
const spellEscapes = (pattern) =>
  pattern.replace(/\\([!-/:-@[-`{-~])/g, (_, mark) => `\\x${mark.charCodeAt(0).toString(16)}`);

/** @param {string} pattern @param {string} subject */
export function match(pattern, subject) {
  try {
    let expression = compiled.get(pattern);
    if (expression === undefined) {
      expression = new RegExp(spellEscapes(pattern), "u");
      if (compiled.size === MOST_KEPT) compiled.clear();
      if (pattern.length <= LONGEST_KEPT) compiled.set(pattern, expression);
    }
    return expression.test(subject) ? YES : NO;
  } catch {
    return UNKNOWN; // The pattern is not ECMA-262, or the engine ran out of stack
  }
}
