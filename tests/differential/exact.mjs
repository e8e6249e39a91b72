// JSON whose numbers keep their text, and arithmetic on them that does not round.

export class Decimal {
  /** @param {string} text A JSON number */
  constructor(text) {
    const [, whole, fraction = "", exponent = "0"] = /^(-?\d+)(?:\.(\d+))?(?:e(.+))?$/i.exec(text);
    this.text = text;
    this.units = BigInt(whole + fraction);
    this.scale = Number(exponent) - fraction.length;
  }

  /** Both as integers of one scale. @param {Decimal} other @returns {[bigint, bigint, number]} */
  beside(other) {
    const scale = Math.min(this.scale, other.scale);
    const scaled = (number) => number.units * 10n ** BigInt(number.scale - scale);
    return [scaled(this), scaled(other), scale];
  }

  /** @param {Decimal} other @returns {number} -1, 0 or 1 */
  compare(other) {
    const [a, b] = this.beside(other);
    return Number(a > b) - Number(a < b);
  }

  /** @param {Decimal} other @returns {boolean} */
  isMultipleOf(other) {
    const [a, b] = this.beside(other);
    return a % b === 0n;
  }

  /** @param {Decimal} other @returns {Decimal} */
  plus(other) {
    const [a, b, scale] = this.beside(other);
    return new Decimal(`${a + b}e${scale}`);
  }

  /** @param {number} integer @returns {Decimal} */
  times(integer) {
    return new Decimal(`${this.units * BigInt(integer)}e${this.scale}`);
  }

  /** The same value, spelt with this exponent. @param {number} exponent @returns {Decimal} */
  withExponent(exponent) {
    const places = Math.max(exponent - this.scale, 0);
    const size =
      (this.units < 0n ? -this.units : this.units) * 10n ** BigInt(this.scale - exponent + places);
    const digits = String(size).padStart(places + 1, "0");
    const point = digits.length - places;
    return new Decimal(
      (this.units < 0n ? "-" : "") +
        digits.slice(0, point) +
        (places ? `.${digits.slice(point)}` : "") +
        (exponent ? `E${exponent}` : ""),
    );
  }
}

/** @param {string} json @returns {unknown} With a Decimal for each number */
export function parseExactly(json) {
  const marked = json.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
    token[0] === '"' ? token : `{"#number":"${token}"}`,
  );
  return JSON.parse(marked, (_, value) =>
    value?.["#number"] ? new Decimal(value["#number"]) : value,
  );
}

/** One line of JSON, with members, escapes and spaces at random.
 * @param {unknown} value @param {import("./random.mjs").Random} random @returns {string} */
export function spell(value, random) {
  const comma = random.chance(0.2) ? " ,\t" : ",";
  if (value instanceof Decimal) return value.text;
  if (Array.isArray(value)) return `[${value.map((item) => spell(item, random)).join(comma)}]`;
  if (typeof value === "object" && value !== null) {
    const members = Object.entries(value).map(
      ([name, member]) => `${spell(name, random)}:${spell(member, random)}`,
    );
    return `{${random.shuffled(members).join(comma)}}`;
  }
  if (typeof value !== "string" || random.chance(0.9)) return JSON.stringify(value);
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `"${[...value]
    .map((point) =>
      random.chance(0.5)
        ? point.split("").map(escape).join("")
        : JSON.stringify(point).slice(1, -1),
    )
    .join("")}"`;
}
