// Compares the warning pattern-dialect with Node's RegExp under the u flag, on seeded random patterns.
// Usage: node dialect.mjs PATH_TO_MCP_ELICIT [PATTERNS] [SEED]
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { below, disjunction, pick, seedWith, some, words } from "./random-patterns.mjs";

const [program, count = "40000", seed = "1"] = process.argv.slice(2);
seedWith(Number(seed));

// Left out: inline flags, which newer editions allow, and scripts that do not exist.
const PIECES = words`( ( ) ) [ [ ] ] [^ { } {1} {2,1} {1,} , - - * + ? ^ $ | . \ \ \b \B \d \w \0 \1 \2 \k
  \k<a> \k<b> (? (?: (?= (?<! (?< (?<a> (?<b> (?<\u0061> < > a z 0 1 9 _ / é 🍋 \c \x \u \u{ \ud83c \udf4b
  41 10FFFF \p{ \P{ L} Any} gc= \p{sc=Greek}`;

const table = readFileSync(new URL("../../src/pcre2/properties.def", import.meta.url), "utf8");
const names = [...table.matchAll(/^PROPERTY.*"(.*)"/gm)].flatMap((row) => row[1].split(" "));
const patterns = names.flatMap((name) =>
  [name, name.toLowerCase(), `gc=${name}`, `Is${name}`].map((inside) => `\\p{${inside}}`),
);
while (patterns.length < Number(count)) {
  patterns.push(below(2) === 0 ? disjunction(2) : some(7, () => pick(PIECES)));
}

/** @param {string} pattern @returns {boolean} */
function throws(pattern) {
  try {
    return !new RegExp(pattern, "u");
  } catch {
    return true;
  }
}

/** @param {string} pattern @returns {string} */
const form = (pattern) =>
  JSON.stringify({ type: "object", properties: { f: { type: "string", pattern } } });

const verdicts = execFileSync(program, words`lint --lines --format json --allow extra-constraint -`, {
  input: patterns.map(form).join("\n"),
  maxBuffer: 1 << 28,
})
  .toString()
  .split("\n");

const tally = { taken: 0, refused: 0, lenient: 0, wrong: 0 };
patterns.forEach((pattern, i) => {
  const warned = verdicts[i].includes('"pattern-dialect"');
  if (warned === throws(pattern)) {
    tally[warned ? "refused" : "taken"]++;
  } else if (!warned && /<[^>]*(?:[^\0-\x7f]|\\u[{d])/u.test(pattern)) {
    tally.lenient++; // A group's name beyond ASCII is not checked.
  } else if (warned && /\(\?<(\w)>.*\|.*\(\?<\1>/su.test(pattern.replaceAll("\\u0061", "a"))) {
    tally.lenient++; // Newer engines let alternatives share a name.
  } else if (tally.wrong++ < 20) {
    console.error(`${JSON.stringify(pattern)}: Node ${warned ? "takes" : "refuses"} it`);
  }
});
console.log(tally);
process.exit(tally.wrong === 0 && Math.min(tally.taken, tally.refused) > patterns.length / 5 ? 0 : 1);
