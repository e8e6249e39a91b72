// Compares the PCRE2 adapter with Node's RegExp under the u flag, on seeded random patterns.
// Usage: node patterns.mjs PATH_TO_MATCH_LINES [PATTERNS] [SEED]
import { execFileSync } from "node:child_process";

const [program, count = "20000", seed = "1"] = process.argv.slice(2);
let state = Number(seed);

/** @param {number} bound @returns {number} */
function below(bound) {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return Math.floor((state / 2 ** 32) * bound);
}

/** @param {string[]} items @returns {string} */
const pick = (items) => items[below(items.length)];

/** @param {number} most @param {() => string} make @returns {string} */
const some = (most, make) => Array.from({ length: below(most + 1) }, make).join("");

/** @param {TemplateStringsArray} text @returns {string[]} */
const words = (text) => text.raw[0].trim().split(/\s+/);

const CHARACTERS = [..."aaaabbbA1_- \n\r\v\t\b\0é\u0085\u00a0\u2028\ufeffλ٣🍋["];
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
function disjunction(depth) {
  return some(4, () => term(depth)) + (below(4) === 0 ? `|${disjunction(depth)}` : "");
}

/**
 * Node's verdict: y, n, or ? for a syntax error. V8 tries a match between the halves of a surrogate
 * pair, which ECMA-262 does not, so the search steps over whole characters here.
 * @param {string} pattern @param {string} subject @returns {string}
 */
function expected(pattern, subject) {
  // The adapter's one leniency.
  const strict = pattern.replace(/\\([ !"#%&',\-:;<=>@_`~])|\\[^]/gu, (whole, mark) =>
    mark ? `\\x${mark.charCodeAt(0).toString(16)}` : whole,
  );
  try {
    new RegExp(strict, "u");
  } catch {
    return "?";
  }
  return new RegExp(`^[^]*?(?:${strict})`, "u").test(subject) ? "y" : "n";
}

/** @type {[string, string][]} */
const cases = [];
for (let i = 0; i < Number(count); i++) {
  const pattern = below(3) === 0 ? `^(?:${disjunction(2)})$` : disjunction(2);
  for (let j = 0; j < 6; j++) cases.push([pattern, some(6, () => pick(CHARACTERS))]);
}
for (const set of words`\s \S . \w \W \d [^\s] [^\S] [^\W\d] \b`) {
  for (let point = 0; point < 0x3100; point++) cases.push([set, String.fromCodePoint(point)]);
}

const input = cases.map(([p, s]) => `${Buffer.byteLength(p)} ${Buffer.byteLength(s)}\n${p}${s}`);
const verdicts = execFileSync(program, { input: input.join(""), maxBuffer: 1 << 28 }).toString();
const tally = { agreed: 0, refused: 0, undecided: 0, wrong: 0 };
cases.forEach(([pattern, subject], i) => {
  const wanted = expected(pattern, subject);
  if (verdicts[i] === wanted) {
    tally[wanted === "?" ? "refused" : "agreed"]++;
  } else if (verdicts[i] === "?" && /\\[1-9k]|\(\?<[=!]/.test(pattern)) {
    tally.undecided++;
  } else if (tally.wrong++ < 20) {
    console.error(`${JSON.stringify([pattern, subject])}: ${verdicts[i]}, but Node says ${wanted}`);
  }
});
console.log(tally);
process.exit(tally.wrong === 0 && tally.agreed > 10 * tally.undecided ? 0 : 1);
