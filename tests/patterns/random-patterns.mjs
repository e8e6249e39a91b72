// Seeded random patterns, mostly of ECMA-262, with a few habits from other engines.
let state = 1;

/** @param {number} seed */
export function seedWith(seed) {
  state = seed;
}

/** @param {number} bound @returns {number} */
export function below(bound) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
}

/** @param {string[]} items @returns {string} */
export const pick = (items) => items[below(items.length)];

/** @param {number} most @param {() => string} make @returns {string} */
export const some = (most, make) => Array.from({ length: below(most + 1) }, make).join("");

/** @param {TemplateStringsArray} text @returns {string[]} */
export const words = (text) => text.raw[0].trim().split(/\s+/);

export const CHARACTERS = [..."aaaabbbA1_- \n\r\v\t\b\0é\u0085\u00a0\u2028\ufeffλ٣🍋["];
const ESCAPES = words`\s \S \d \D \w \W \v \n \0 \cJ \x61 \u00e9 \u{1F34B} \ud83c\udf4b \ud83c
  \udf4b \. \[ \/ \p{L} \P{L} \p{Lu} \P{Nd} \p{sc=Greek} \P{scx=Latn}
  \p{Alphabetic} \P{White_Space} \P{Any}`;
const FOREIGN = words`(?i) \A \z \Z \h \R \K \Q \E \e \x{61} \141 \8 (?> (?# (*F) (?P<n> [[:alpha:]]
  {,2} {1 { } ] ) ( [ + ++ \k \g1 \c1 \p{Greek} \pL \u{} \u12`;
const QUANTIFIERS = words`* + ? *? +? ?? {0} {1} {2} {0,1} {1,} {1,2}? {0,3}`;
const GROUPS = words`( ( ( (?: (?: (?<n> (?= (?! (?<= (?<!`;

/** @returns {string} */
const member = () => pick([pick(CHARACTERS), pick(ESCAPES), "-", "a-z", "\\b", "^", "é-\\ud900"]);

/** @param {number} depth @returns {string} */
function term(depth) {
  const roll = below(100);
  if (roll < 1) return pick(FOREIGN);
  if (roll < 12) return pick(["^", "$", "\\b", "\\B"]);
  let atom = pick([...CHARACTERS.slice(0, -1), ".", "."]);
  if (roll < 24) atom = pick(ESCAPES);
  else if (roll < 36) atom = `[${pick(["", "^"])}${some(3, member)}]`;
  else if (roll < 41) atom = pick(["\\1", "\\1", "\\2", "\\k<n>"]);
  else if (roll < 65 && depth > 0) atom = `${pick(GROUPS)}${disjunction(depth - 1)})`;
  return atom + (below(3) === 0 ? pick(QUANTIFIERS) : "");
}

/** @param {number} depth @returns {string} */
export function disjunction(depth) {
  return some(4, () => term(depth)) + (below(4) === 0 ? `|${disjunction(depth)}` : "");
}
