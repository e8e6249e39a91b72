// node verdicts.mjs JUDGE MCP_ELICIT SEED COUNT: the library and Ajv 2020 find the same rules
// broken in the same members of COUNT answers, or known.mjs says why not.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

import Ajv2020 from "ajv/dist/2020.js";
import addFormats from "ajv-formats";

import { anyAnswer, anySchema, flattened, valueFor } from "./cases.mjs";
import { parseExactly, spell } from "./exact.mjs";
import { KNOWN, brokenExactly, isNumeric } from "./known.mjs";
import { Random } from "./random.mjs";

const ANSWERS_A_SCHEMA = 50;
const SCHEMAS_A_BATCH = 100;
const REAL_SCHEMAS = new URL("../../../shared/cases/real-schemas.jsonl", import.meta.url);

const [judge, command, seed, count] = process.argv.slice(2);
if (!(Number(count) > 0)) {
  console.error("usage: node verdicts.mjs JUDGE MCP_ELICIT SEED COUNT");
  process.exit(2);
}
const random = new Random(Number(seed));
const tally = new Map();
let unexplained = 0;

const note = (outcome) => tally.set(outcome, (tally.get(outcome) ?? 0) + 1);

function fail(...details) {
  if (unexplained++ < 10) console.log(`${details.join("\n    ")}\n`);
}

/** @returns {string[]} The lines that a program prints */
function linesOf(program, args, input) {
  return execFileSync(program, args, { input, encoding: "utf8", maxBuffer: 2 ** 28 })
    .split("\n")
    .slice(0, -1);
}

/** @returns {{status: string, errors: string[][]}[]} One for each line of input */
function judged(lines) {
  return linesOf(judge, [], `${lines.join("\n")}\n`).map((line) => {
    const [status, ...errors] = line.split(" ");
    return { status, errors: errors.map((error) => error.split(",")) };
  });
}

// ---- The rules that each side finds broken, by member ----

/** @typedef {Map<string, Set<string>>} Faults */

const ruleOf = (keyword) =>
  ["enum", "const", "oneOf", "anyOf"].includes(keyword) ? "option" : keyword;

/** A value of the wrong type breaks no other rule. @param {string[][]} pairs @returns {Faults} */
function faultsOf(pairs) {
  const faults = new Map(pairs.map(([name]) => [name, new Set()]));
  for (const [name, rule] of pairs) faults.get(name).add(rule);
  for (const [name, rules] of faults) {
    if (rules.has("type"))
      faults.set(name, new Set([...rules].filter((rule) => /^(type|add)/.test(rule))));
  }
  return faults;
}

/** @returns {Faults} */
function ourFaults(verdict) {
  const ruleByCode = { type: "type", "null-value": "type", "confusable-field": "confusable" };
  return faultsOf(
    verdict.errors.map(([code, keyword, member]) => [
      Buffer.from(member, "hex").toString(),
      keyword ? ruleOf(keyword) : ruleByCode[code],
    ]),
  );
}

/** Leaves out what only sums up other errors, and the null branch. @returns {Faults} */
function ajvFaults(errors) {
  return faultsOf(
    errors
      .filter(
        ({ keyword, params }) =>
          params.type !== "null" &&
          keyword !== "anyOf" &&
          (keyword !== "oneOf" || params.passingSchemas),
      )
      .map(({ instancePath, keyword, params }) => {
        const [, member, element] = instancePath.split("/");
        const name = member?.replaceAll("~1", "/").replaceAll("~0", "~");
        return [
          name ?? params.missingProperty ?? params.additionalProperty,
          element === undefined ? ruleOf(keyword) : "option",
        ];
      }),
  );
}

// ---- Comparing ----

/** @returns {{name: string, reason?: string}[]} One for each difference */
function differencesOf(root, answer, ours, theirs) {
  const names = Object.keys(root.properties ?? {});
  return [...new Set([...Object.keys(answer), ...ours.keys(), ...theirs.keys()])].flatMap(
    (name) => {
      const field = names.includes(name) ? flattened(root, root.properties[name]) : undefined;
      const value = Object.hasOwn(answer, name) ? answer[name] : undefined;
      const [broken, other] = [ours, theirs].map((faults) => faults.get(name) ?? new Set());
      if (
        isNumeric(field, value) &&
        String(brokenExactly(field, value).sort()) !== String([...broken].sort())
      )
        return [{ name }];
      // Options with no type imply one, which Ajv does not name.
      if (broken.has("type") && other.has("option")) return [];
      return [...broken, ...other]
        .filter((rule) => broken.has(rule) !== other.has(rule))
        .map((rule) => {
          const difference = { rule, ours: broken.has(rule), name, value, field, names, broken };
          return { name, reason: Object.keys(KNOWN).find((reason) => KNOWN[reason](difference)) };
        });
    },
  );
}

function compareAnswer({ schema, root, validate }, json, verdict) {
  const valid = validate(JSON.parse(json));
  const [ours, theirs] = [ourFaults(verdict), ajvFaults(validate.errors ?? [])];
  const answer = parseExactly(json);
  const differences = json.trimStart().startsWith("{")
    ? differencesOf(root, answer, ours, theirs)
    : [];
  const { name } = differences.find(({ reason }) => !reason) ?? {};
  if (name !== undefined) {
    const field =
      Object.hasOwn(root.properties ?? {}, name) && flattened(root, root.properties[name]);
    fail(
      `member ${JSON.stringify(name)}: ${spell(field, new Random(0))}`,
      `value: ${spell(answer[name], new Random(0))}`,
      `library: ${[...(ours.get(name) ?? [])]}`,
      `Ajv: ${[...(theirs.get(name) ?? [])]}`,
    );
  } else if (differences.length > 0) {
    note(`known: ${differences[0].reason}`);
  } else if (verdict.status === (valid ? "ok" : "invalid")) {
    note(`both ${valid ? "accept" : "refuse"}`);
  } else {
    fail(schema, json, `library: ${verdict.status}`, `Ajv: ${valid}`);
  }
}

/** It keeps all that it has compiled, so each batch gets its own. */
function newAjv() {
  const ajv = new Ajv2020({
    strict: false,
    allErrors: true,
    ownProperties: true,
    logger: false,
    validateSchema: false,
    addUsedSchema: false,
    code: { optimize: false },
  });
  return addFormats(ajv, ["email", "uri", "date", "date-time"]);
}

/** No value near the limits of a field that the library calls unsatisfiable may pass. */
function challengeUnsatisfiable(roots) {
  const ajv = newAjv();
  const fields = roots.flatMap((root) =>
    Object.values(root.properties).map((f) => flattened(root, f)),
  );
  const lints = judged(
    fields.map((f) => `S${spell({ type: "object", properties: { f } }, random)}`),
  );
  for (const field of fields.filter((_, i) => lints[i].status !== "ok")) {
    const validate = ajv.compile({ type: "string", ...JSON.parse(spell(field, random)) });
    const passes = (value) =>
      isNumeric(field, value)
        ? brokenExactly(field, value).length === 0
        : validate(JSON.parse(spell(value, random)));
    // The subset wants an option even where none need be chosen, and counts each once.
    const witness = random
      .several(ANSWERS_A_SCHEMA, () => valueFor(random, field))
      .map((value) => (Array.isArray(value) ? [...new Set(value)] : value))
      .find((value) => !(Array.isArray(value) && value.length === 0) && passes(value));
    if (witness === undefined) note("both find no value for a field");
    else fail(`not unsatisfiable: ${spell(field, random)}`, `value: ${spell(witness, random)}`);
  }
}

/** Ajv refuses the near miss of a null keyword or `"properties": []`, so it gets what they mean. */
function withoutNullKeywords(root) {
  if (Array.isArray(root.properties)) root.properties = {};
  for (const node of [root, ...Object.values(root.properties ?? {})]) {
    for (const [keyword, value] of Object.entries(node)) {
      if (value === null && !["const", "default"].includes(keyword)) delete node[keyword];
    }
  }
  return root;
}

/** @returns {number} How many answers were compared */
function compareBatch(schemas, answersTo) {
  const ajv = newAjv();
  const lints = judged(schemas.map((schema) => `S${schema}`));
  const forms = schemas
    .filter((_, i) => lints[i].status === "ok")
    .map((schema) => {
      const root = withoutNullKeywords(parseExactly(schema));
      return {
        schema,
        root,
        validate: ajv.compile(withoutNullKeywords(JSON.parse(schema))),
        answers: answersTo(root, schema),
      };
    });
  const verdicts = judged(
    forms.flatMap(({ schema, answers }) => [
      `S${schema}`,
      ...answers.map((answer) => `A${answer}`),
    ]),
  ).values();
  for (const form of forms) {
    verdicts.next();
    for (const answer of form.answers) compareAnswer(form, answer, verdicts.next().value);
  }
  return forms.reduce((sum, form) => sum + form.answers.length, 0);
}

// ---- Where the cases come from ----

const inventedAnswers = (root) =>
  random.several(ANSWERS_A_SCHEMA, () => spell(anyAnswer(random, root), random));

/** Ours are all in the subset, so the library may refuse one only as unsatisfiable. */
function inventedSchemas() {
  const roots = random.several(SCHEMAS_A_BATCH, () => anySchema(random));
  const schemas = roots.map((root) => spell(root, random));
  challengeUnsatisfiable(roots);
  judged(schemas.map((schema) => `S${schema}`)).forEach(({ errors }, i) => {
    const [code] = errors.find((error) => error[0] !== "unsatisfiable") ?? [];
    if (code) fail(JSON.stringify(JSON.parse(schemas[i])), `library: ${code}`);
  });
  return schemas;
}

const generated = (what, times, input) =>
  linesOf(
    command,
    ["generate", ...what, "--seed", String(random.below(2 ** 31)), "--count", String(times)],
    input,
  );

const generatedAnswers = (root, schema) => [
  ...inventedAnswers(root),
  ...generated(
    ["answer", "-", "--tolerant", ...random.pick([[], ["--invalid"]])],
    ANSWERS_A_SCHEMA,
    schema,
  ),
];

let done = 0;
if (existsSync(REAL_SCHEMAS)) {
  const lines = readFileSync(REAL_SCHEMAS, "utf8").trim().split("\n");
  const schemas = lines.map((line) => JSON.parse(line).schema.replaceAll("\n", " "));
  done += compareBatch([...new Set(schemas)], inventedAnswers);
} else {
  console.log("Skipped: the real schemas are not in ../shared/cases.");
}
for (let batch = 0; done < Number(count); batch++) {
  done +=
    batch % 4 === 1
      ? compareBatch(generated(["schema", "--tolerant"], SCHEMAS_A_BATCH / 4), generatedAnswers)
      : compareBatch(inventedSchemas(), inventedAnswers);
}
for (const [outcome, times] of [...[...tally].sort(), ["unexplained", unexplained]]) {
  console.log(`${String(times).padStart(9)}  ${outcome}`);
}
process.exitCode = unexplained > 0 ? 1 : 0;
