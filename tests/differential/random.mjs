// Seeded choices, the same on every platform.

export class Random {
  /** @param {number} seed */
  constructor(seed) {
    this.state = seed >>> 0;
  }

  /** @param {number} bound @returns {number} An integer from 0 up to the bound */
  below(bound) {
    this.state = (this.state + 0x9e3779b9) >>> 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return Math.floor((((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * bound);
  }

  /** @param {number} probability @returns {boolean} */
  chance(probability) {
    return this.below(1000) < probability * 1000;
  }

  /** @template T @param {readonly T[]} items @returns {T} */
  pick(items) {
    return items[this.below(items.length)];
  }

  /** @template T @param {number} count @param {() => T} make @returns {T[]} */
  several(count, make) {
    return Array.from({ length: count }, make);
  }

  /** @template T @param {readonly T[]} items @returns {T[]} */
  shuffled(items) {
    const out = [];
    for (const item of items) out.splice(this.below(out.length + 1), 0, item);
    return out;
  }
}
