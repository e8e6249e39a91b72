// Compares the PCRE2 adapter with Node's RegExp under the u flag, on seeded random patterns.
// Usage: node matching.mjs PATH_TO_MATCH_LINES [PATTERNS] [SEED]
import { execFileSync } from "node:child_process";

import { below, CHARACTERS, disjunction, pick, seedWith, some, words } from "./random-patterns.mjs";

const [program, count = "20000", seed = "1"] = process.argv.slice(2);
seedWith(Number(seed));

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
