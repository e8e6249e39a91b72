// Schemas and answers that owe nothing to the library's generator. Answers stay near the limits of
// their fields without regard to which side they fall on.
import { Decimal } from "./exact.mjs";

/** @typedef {import("./random.mjs").Random} Random */
/** @typedef {Record<string, any>} Schema */

const NAMES = [
  "a",
  "b",
  "A",
  "name",
  "Name",
  "",
  "a/b",
  "~0",
  "é",
  "😀",
  "type",
  "required",
  "constructor",
  "a\u0000b",
  "a_rather_long_name_1",
  "a_rather_long_name_2",
];
const LETTERS = [...'abcAZ019 -._é€😀\n\t"\\\u0000\u0301\u2028'];
const NUMBERS = [
  "0",
  "-0",
  "1",
  "-1",
  "2",
  "3",
  "10",
  "0.1",
  "0.25",
  "-0.5",
  "0.3",
  "1.0",
  "1e2",
  "1e-6",
  "1e-7",
  "999999999999",
  "0.000001",
  "99999.999999",
  "4294967296",
  "9007199254740992",
  "-9223372036854775808",
  "1e21",
  "1e308",
  "1e400",
  "1e-400",
];
const STEPS = [
  "1",
  "2",
  "3",
  "0.5",
  "0.25",
  "0.1",
  "0.01",
  "1e-8",
  "1e3",
  "7",
  "123456789012345678",
];
const NUDGES = [
  "0",
  "0",
  "0",
  "1",
  "-1",
  "0.5",
  "1e-6",
  "-1e-6",
  "1e-7",
  "-1e-7",
  "1e-30",
  "-1e-30",
];
const PATTERNS = [
  "^[a-c]+$",
  "\\d",
  "^.{2}$",
  "^\\S*$",
  "\\s",
  "^\\w+$",
  "é|😀",
  "^[^a]",
  "\\p{Lu}",
  "b$",
];

const SAMPLES = {
  email: [
    "a@b.example",
    "first.o'last+tag@mail.b-c.example",
    "a@localhost",
    '"a b"@c.example',
    "a@[192.0.2.1]",
    "a@[IPv6:2001:db8::1]",
  ],
  uri: [
    "https://u:p@a.example:8080/b/%20c?d=e#f",
    "mailto:a@b.example",
    "urn:a:b",
    "file:///a",
    "http://[2001:db8::192.0.2.1]/",
    "x://[1:2:3:4:5:6:7:8]:1",
    "x://[v1.a]",
    "a:",
  ],
  date: ["2024-02-29", "2023-02-28", "1900-02-28", "2000-02-29", "2026-04-30", "0000-12-31"],
  "date-time": [
    "2026-07-28T12:30:45Z",
    "2024-02-29t23:59:59.999z",
    "2016-12-31T23:59:60Z",
    "2016-12-31T15:59:60-08:00",
    "2017-01-01T00:29:60+00:30",
    "2026-01-01T00:00:00.5+23:59",
    "2026-07-28 12:30:45Z",
    "2016-12-31T24:59:60+01:00",
    "2026-07-28T12:30:59.9999999999999999Z",
  ],
};
const FORMAT_LETTERS = [...'0123456789:/.@-+[]%?# TZaf_é"\\'];

const number = (value) => new Decimal(String(value));

/** @param {Random} random @returns {string} */
function anyText(random, length = random.below(5)) {
  return random.several(length, () => random.pick(LETTERS)).join("");
}

/** @param {Random} random @param {Decimal} base @returns {Decimal} */
function near(random, base) {
  const value = base.plus(number(random.pick(NUDGES)));
  return value.withExponent(random.chance(0.8) ? 0 : random.below(9) - 4);
}

/** Each of the members, with this probability. @param {Random} random @returns {Schema} */
function some(random, probability, members) {
  return Object.fromEntries(Object.entries(members).filter(() => random.chance(probability)));
}

// ---- Schemas ----

/** @param {Random} random @returns {Schema} */
function optionsOf(random) {
  const values = [...new Set(random.several(1 + random.below(6), () => anyText(random)))];
  const titled = values.map((value) => ({ const: value, title: anyText(random) }));
  return random.pick([
    { enum: values },
    { enum: [...values, values[0]] },
    { oneOf: titled },
    { oneOf: [...titled, titled[0]] },
    { anyOf: titled },
    { enum: values, enumNames: values },
    { const: values[0] },
    { enum: values, const: random.pick([...values, "none"]) },
  ]);
}

/** @param {Random} random @returns {Schema} */
function numberField(random) {
  const base = number(random.pick(NUMBERS));
  const above = () => near(random, base.plus(number(random.pick([0, 1, 2, 100]))));
  const whole = () => number(random.below(5) - 1).withExponent(random.below(3) - 1);
  return {
    type: random.pick(["number", "integer"]),
    ...some(random, 0.35, {
      minimum: near(random, base),
      exclusiveMinimum: near(random, base),
      maximum: above(),
      exclusiveMaximum: above(),
      multipleOf: number(random.pick(STEPS)),
    }),
    ...some(random, 0.1, { enum: random.several(3, whole), const: whole(), maxLength: number(0) }),
  };
}

/** @param {Random} random @returns {Schema} */
function plainField(random) {
  const count = (least) => number(least + random.below(4)).withExponent(random.pick([0, 0, 0, 1]));
  const lengths = (odds) => some(random, odds, { minLength: count(0), maxLength: count(2) });
  const pattern = some(random, 0.15, { pattern: random.pick(PATTERNS) });
  switch (random.below(9)) {
    case 0:
      return { type: "string", ...lengths(0.7), ...pattern };
    case 1:
    case 2:
    case 3:
      return { type: "string", format: random.pick(Object.keys(SAMPLES)), ...lengths(0.05) };
    case 4:
      return { ...some(random, 0.8, { type: "string" }), ...optionsOf(random), ...lengths(0.1) };
    case 5:
      return { type: "boolean", ...some(random, 0.2, { const: true, enum: [true, false] }) };
    case 6:
      return {
        type: "array",
        items: { ...some(random, 0.6, { type: "string" }), ...optionsOf(random) },
        ...some(random, 0.4, {
          minItems: count(0),
          maxItems: count(1),
          uniqueItems: random.chance(0.7),
        }),
      };
    default:
      return numberField(random);
  }
}

/** A field, at times behind a reference or a nullable branch with some keywords left outside.
 * @param {Random} random @param {Schema} definitions @returns {Schema} */
function anyField(random, definitions) {
  const field = plainField(random);
  if (random.chance(0.75)) return field;
  const outer = {};
  for (const keyword of Object.keys(field).filter((name) => /^(min|max|excl|mult)/.test(name))) {
    if (random.chance(0.5)) continue;
    outer[keyword] = field[keyword];
    if (random.chance(0.8)) delete field[keyword];
  }
  const name = `d${Object.keys(definitions).length}`;
  definitions[name] = field;
  const inner = random.chance(0.5) ? field : { $ref: `#/$defs/${name}` };
  return random.chance(0.5)
    ? { ...outer, anyOf: [inner, { type: "null" }] }
    : { ...outer, ...inner };
}

/** @param {Random} random @returns {Schema} */
export function anySchema(random) {
  const names = random.shuffled(NAMES).slice(0, 1 + random.below(4));
  const $defs = {};
  const properties = Object.fromEntries(names.map((name) => [name, anyField(random, $defs)]));
  return {
    type: "object",
    properties,
    $defs,
    required: names.filter(() => random.chance(0.4)),
    ...some(random, 0.3, { additionalProperties: random.chance(0.7) }),
  };
}

// ---- Answers ----

/** The field with its reference and its nullable branch merged in.
 * @param {Schema} root @param {Schema} field @returns {Schema} */
export function flattened(root, field) {
  const { $ref, ...rest } = field;
  if ($ref !== undefined) {
    const [, section, name] = $ref.split("/").map(decodeURIComponent);
    const target = root[section][name.replaceAll("~1", "/").replaceAll("~0", "~")];
    return { ...flattened(root, target), ...flattened(root, rest) };
  }
  const { anyOf, ...outer } = field;
  const branch =
    anyOf?.some((item) => item.type === "null") && anyOf.find((item) => item.type !== "null");
  if (branch) return flattened(root, { ...flattened(root, branch), ...outer });
  if (field.items) field = { ...field, items: flattened(root, field.items) };
  return Array.isArray(field.type)
    ? { ...field, type: field.type.find((t) => t !== "null") }
    : field;
}

/** @param {Schema} field @returns {unknown[]} */
function optionValues(field) {
  const titled = (field.oneOf ?? field.anyOf ?? []).map((option) => option.const);
  return [...titled, ...(field.enum ?? []), ...("const" in field ? [field.const] : [])];
}

/** @param {Random} random @param {string} text @returns {string} */
function edited(random, text, letters) {
  const points = [...text];
  for (let edits = random.below(3); edits > 0; edits--) {
    const at = random.below(points.length + 1);
    if (/\d/.test(points[at]) && random.chance(0.7)) points[at] = String(random.below(10));
    else
      points.splice(
        at,
        random.below(4),
        ...random.several(random.below(2), () => random.pick(letters)),
      );
  }
  return points.join("");
}

/** @param {Random} random @param {Schema} field @returns {string} */
function textFor(random, field) {
  const options = optionValues(field).filter((value) => typeof value === "string");
  if (options.length > 0) {
    return random.chance(0.7)
      ? random.pick(options)
      : edited(random, random.pick(options), LETTERS);
  }
  if (field.format in SAMPLES)
    return edited(random, random.pick(SAMPLES[field.format]), FORMAT_LETTERS);
  const length = Number(random.pick([field.minLength, field.maxLength])?.text ?? 2);
  return anyText(random, Math.max(Math.min(length, 300) + random.below(3) - 1, 0));
}

/** @param {Random} random @param {Schema} field @returns {Decimal} */
function numberFor(random, field) {
  const marks = [...Object.values(field), ...optionValues(field)].filter(
    (v) => v instanceof Decimal,
  );
  if (field.multipleOf) marks.push(field.multipleOf.times(random.below(200) - 50));
  return near(
    random,
    marks.length > 0 && random.chance(0.85) ? random.pick(marks) : number(random.pick(NUMBERS)),
  );
}

/** @param {Random} random @param {Schema} field @returns {unknown} */
export function valueFor(random, field) {
  switch (random.chance(0.06) ? "any" : (field.type ?? "string")) {
    case "string":
      return textFor(random, field);
    case "boolean":
      return random.chance(0.5);
    case "number":
    case "integer":
      return numberFor(random, field);
    case "array":
      return random.several(random.below(4), () => valueFor(random, field.items));
    default:
      return random.pick([null, true, number(1), "1", "true", [], ["a"], [number(1)], {}]);
  }
}

/** @param {Random} random @param {Schema} root @returns {Record<string, unknown>} */
export function anyAnswer(random, root) {
  const members = Object.entries(root.properties ?? {})
    .filter(() => random.chance(0.85))
    .map(([name, field]) => [name, valueFor(random, flattened(root, field))]);
  if (random.chance(0.1)) members.push([random.pick(NAMES), valueFor(random, {})]);
  return Object.fromEntries(members);
}
