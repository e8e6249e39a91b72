// node worker.mjs FOLDER: runs the JavaScript peers, installed in FOLDER, for run.py.
// workers.py describes the requests and replies.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { setups as onObjects } from "./objects.mjs";
import { setups as onBytes } from "./peers.mjs";

const setups = { ...onBytes, ...onObjects };

const require = createRequire(resolve(process.argv[2], "package.json"));

/** A cold pass takes as many answers as fit in this time: Ajv needs milliseconds for each. */
const COLD_PASS_NS = 20e6;
const FEWEST_IN_PASS = 3;
/** A contestant's first turn at a cell is this much longer, for V8 to optimise it. */
const WARM_UP_FACTOR = 10;

/**
 * @template T
 * @param {(...key: string[]) => T} make
 * @returns {(...key: string[]) => T}
 */
function once(make) {
  const made = new Map();
  return (...key) => {
    const id = key.join("\t");
    if (!made.has(id)) made.set(id, make(...key));
    return made.get(id);
  };
}

const load = once((path) => {
  const bytes = readFileSync(path);
  const documents = [];
  for (let start = 0, end; (end = bytes.indexOf(0, start)) >= 0; start = end + 1) {
    documents.push(bytes.subarray(start, end));
  }
  return documents;
});

/** @param {Buffer[]} documents @returns {Buffer[]} */
function shuffled(documents) {
  const order = [...documents];
  for (let last = order.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [order[last], order[other]] = [order[other], order[last]];
  }
  return order;
}

let serial = 0;

/**
 * The schema with one more optional field, of a new name. A new annotation would not do: the
 * generated code would be the same, and V8 caches that too.
 * @param {Buffer} schema @returns {Buffer}
 */
function freshen(schema) {
  const field = `"f${serial++}":{"type":"boolean"},`;
  return Buffer.from(schema.toString().replace(/"properties":\s*\{/, (start) => start + field));
}

const peerFor = once((name, mode) => setups[name](require, mode));

class Contestant {
  /** @param {import("./peers.mjs").Peer} peer @param {string} mode @param {string} schemaPath */
  constructor(peer, mode, schemaPath) {
    this.peer = peer;
    this.prepare = peer.takesObjects ? (bytes) => JSON.parse(bytes.toString()) : (bytes) => bytes;
    this.schema = load(schemaPath)[0];
    this.check = mode === "warm" ? peer.compile(this.prepare(this.schema)) : null;
    this.passLength = this.check ? Infinity : FEWEST_IN_PASS;
    /** @type {Set<Buffer[]>} */
    this.warmedOn = new Set();
  }

  /** @param {Buffer[]} documents @returns {{verdicts: Uint8Array, ns: number}} */
  run(documents) {
    const { peer, check, schema, prepare } = this;
    const answers = documents.map(prepare);
    const schemas = check ? [] : answers.map(() => prepare(peer.caches ? freshen(schema) : schema));
    const verdicts = new Uint8Array(answers.length);
    const start = process.hrtime.bigint();
    for (let i = 0; i < answers.length; i++) {
      verdicts[i] = (check ?? peer.compile(schemas[i]))(answers[i]) ? 1 : 0;
    }
    return { verdicts, ns: Number(process.hrtime.bigint() - start) / answers.length };
  }

  /** @param {Buffer[]} answers @param {number} expected @param {number} seconds */
  bestPass(answers, expected, seconds) {
    const factor = this.warmedOn.has(answers) ? 1 : WARM_UP_FACTOR;
    this.warmedOn.add(answers);
    const deadline = performance.now() + factor * seconds * 1000;
    let best = Infinity;
    do {
      const order = shuffled(answers).slice(0, this.passLength);
      const { verdicts, ns } = this.run(order);
      const wrong = verdicts.indexOf(1 - expected);
      if (wrong >= 0) {
        const verdict = expected ? "refused" : "accepted";
        throw new Error(`wrongly ${verdict} ${order[wrong].subarray(0, 200)}`);
      }
      if (!this.check) this.passLength = Math.max(FEWEST_IN_PASS, Math.floor(COLD_PASS_NS / ns));
      best = Math.min(best, ns);
    } while (performance.now() < deadline);
    return best;
  }
}

const contestantFor = once(
  async (name, mode, schemaPath) => new Contestant(await peerFor(name, mode), mode, schemaPath),
);

/** @param {string[]} request @returns {Promise<string>} */
async function reply([verb, name, mode, schemaPath, answersPath, expected, seconds]) {
  const contestant = await contestantFor(name, mode, schemaPath);
  const answers = load(answersPath);
  if (verb === "verdicts") return contestant.run(answers).verdicts.join("");
  if (verb === "time") return String(contestant.bestPass(answers, +expected, +seconds));
  throw new Error(`there is no request ${verb}`);
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(`ok\t${await reply(line.split("\t"))}`);
  } catch (error) {
    console.log(`error\t${String(error).replaceAll("\n", " ")}`);
  }
}
