// Where the library and Ajv differ on purpose. Each entry has to show that its reason applies to
// the very value at hand, mostly by mending that one thing and asking Ajv again.
import { fullFormats } from "ajv-formats/dist/formats.js";

import { Decimal } from "./exact.mjs";

/**
 * One rule that just one of the two sides finds broken.
 * @typedef {object} Difference
 * @property {string} rule A keyword; "option" for any list of options, "confusable" for a name
 * @property {boolean} ours Whether it is the library that finds it broken
 * @property {string} name
 * @property {any} value
 * @property {Record<string, any> | undefined} field Flattened; undefined for an extra member
 * @property {string[]} names Of all the fields
 * @property {Set<string>} broken All that the library finds in this member
 */

const ONE = new Decimal("1");

/** The rules that a number breaks, without rounding.
 * @param {Record<string, any>} field @param {Decimal} value @returns {string[]} */
export function brokenExactly(field, value) {
  const equals = (option) => option instanceof Decimal && value.compare(option) === 0;
  const titled = (field.oneOf ?? field.anyOf)?.map((option) => option.const);
  if (field.type === "integer" && !value.isMultipleOf(ONE)) return ["type"];
  return Object.entries({
    minimum: field.minimum && value.compare(field.minimum) < 0,
    maximum: field.maximum && value.compare(field.maximum) > 0,
    exclusiveMinimum: field.exclusiveMinimum && value.compare(field.exclusiveMinimum) <= 0,
    exclusiveMaximum: field.exclusiveMaximum && value.compare(field.exclusiveMaximum) >= 0,
    multipleOf: field.multipleOf && !value.isMultipleOf(field.multipleOf),
    option: [field.enum, titled, field.const && [field.const]].some(
      (list) => list && !list.some(equals),
    ),
  })
    .filter(([, broken]) => broken)
    .map(([rule]) => rule);
}

/** @param {Record<string, any> | undefined} field @param {unknown} value @returns {boolean} */
export function isNumeric(field, value) {
  return value instanceof Decimal && ["number", "integer"].includes(field?.type);
}

function ajvTakes(format, text) {
  const check = fullFormats[format].validate ?? fullFormats[format];
  return check instanceof RegExp ? check.test(text) : check(text);
}

/** Ajv refuses the value, and takes it once this part is replaced. */
const ajvRefuses =
  (format, part, replacement) =>
  ({ rule, ours, field, value }) =>
    rule === "format" &&
    !ours &&
    field.format === format &&
    ajvTakes(format, value.replace(part, replacement));

/** Ajv takes the value, although it has this fault. */
const ajvOverlooks =
  (format, fault) =>
  ({ rule, ours, field, value }) =>
    rule === "format" && ours && field.format === format && fault.test(value);

const QUOTED = /^"(?:[ !#-[\]-~]|\\[ -~])*"(?=@)/;
const ADDRESS_LITERAL = /@\[(?:\d{1,3}(?:\.\d{1,3}){3}|IPv6:[\da-f:.]+)\]$/i;
const folded = (name) => name.split("\0")[0].replace(/[A-Z]/g, (letter) => letter.toLowerCase());
const isText = (item) => typeof item === "string";

/** @type {Record<string, (difference: Difference) => boolean>} */
export const KNOWN = {
  // verdicts.mjs has already held the library to exact arithmetic.
  "Ajv compares and divides doubles": ({ rule, field, value }) =>
    isNumeric(field, value) && /^(type|option|m..imum|exclusive|multipleOf)/.test(rule),

  "The protocol has no null, even in a nullable field": ({ rule, ours, value }) =>
    rule === "type" && ours && value === null,
  "The protocol's extra members are scalars or strings": ({ rule, ours, field, value }) =>
    rule === "type" &&
    ours &&
    !field &&
    !(value instanceof Decimal) &&
    (Array.isArray(value) ? !value.every(isText) : typeof value === "object"),
  "The library refuses a name that cJSON would take for a field's": ({
    rule,
    field,
    name,
    names,
  }) =>
    ["confusable", "additionalProperties"].includes(rule) &&
    !field &&
    names.some((other) => folded(other) === folded(name)),
  "The library reads an option that oneOf repeats once": ({ rule, ours, field, value }) =>
    rule === "option" &&
    !ours &&
    [value]
      .flat()
      .some(
        (item) =>
          (field.items ?? field).oneOf?.filter((option) => option.const === item).length > 1,
      ),
  "The library finds a repeat only among options": ({ rule, ours, broken }) =>
    rule === "uniqueItems" && !ours && broken.has("option"),

  "Ajv skips a field named __proto__": ({ name, field }) => name === "__proto__" && Boolean(field),

  "Ajv misses a repeat of the choice __proto__": ({ rule, ours, value }) =>
    rule === "uniqueItems" && ours && value.indexOf("__proto__") !== value.lastIndexOf("__proto__"),

  "Ajv refuses a mailbox whose domain has no dot": ajvRefuses("email", /@[^.@]*$/, "$&.a"),
  "Ajv refuses a quoted local part": ({ value, ...rest }) =>
    QUOTED.test(value) &&
    ajvRefuses("email", QUOTED, "a")({ ...rest, value: `${value.replace(ADDRESS_LITERAL, "@a")}.a` }),
  "Ajv refuses an address literal": ajvRefuses("email", ADDRESS_LITERAL, "@a.a"),

  "Ajv refuses a URI with an empty path and no host": ajvRefuses("uri", /^[^:]+:(?=[?#]|$)/, "$&/"),
  "Ajv takes a host in brackets after one slash": ajvOverlooks("uri", /^[^:]+:\/(?:[^/?#]*@)?\[/),
  "Ajv reads a bad port or a second @ as a path": ajvOverlooks(
    "uri",
    /^[^:]+:\/\/(?:(?:[^/?#@]*@){2}|(?:[^/?#@]*@)?[^/?#@:[]*:\d*[^\d/?#@][^/?#@]*(?:[/?#]|$))/,
  ),
  "Ajv takes a leading zero in an IPv6 address's IPv4 part": ajvOverlooks(
    "uri",
    /\[[^\]]*(?::0\d+\.|\.0\d)/,
  ),

  "Ajv takes white space in place of T": ajvOverlooks("date-time", /^.{10}\s/),
  "Ajv takes an offset with no colon or no minutes": ajvOverlooks(
    "date-time",
    /[+-]\d\d(?:\d\d)?$/,
  ),
  "Ajv takes an hour past 23 or a minute past 59 that an offset brings to 23:59": ajvOverlooks(
    "date-time",
    /^.{11}(?:2[4-9]|[3-9]\d|..:[6-9])/,
  ),
  "Ajv rounds a long fraction up to the next second": ajvRefuses("date-time", /\.9{14}\d*/, ""),
};
