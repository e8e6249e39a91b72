// Seals what the guard puts in a `requestState`, with HMAC-SHA-256. A client can read a sealed state,
// but cannot change it, use it for another call or caller, or keep it for later.

const HMAC = { name: "HMAC", hash: "SHA-256" };
const SEALED = /^([0-9a-f]{64})\.(.*)$/s;
const LIFETIME_MS = 60 * 60 * 1000;

const utf8 = new TextEncoder();

/** @type {Uint8Array | undefined} */
let keyOfProcess;

/** @param {string | Uint8Array | undefined} key */
function imported(key = (keyOfProcess ??= crypto.getRandomValues(new Uint8Array(32)))) {
  const bytes = typeof key === "string" ? utf8.encode(key) : new Uint8Array(key);
  return crypto.subtle.importKey("raw", bytes, HMAC, false, ["sign", "verify"]);
}

/** A client may send the same arguments in another order. @param {string} _ @param {unknown} value */
const sorted = (_, value) =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/**
 * A call, with what its transport knows of who made it.
 *
 * @typedef {{ call: import("./exchange.js").Json, extra: any }} Received
 */

/** A token may be renewed while a person answers, so it is no part of this. @param {Received} received @param {string} payload */
function signedBytes({ call: { method, params }, extra }, payload) {
  const caller = [extra?.authInfo?.clientId, extra?.authInfo?.extra?.sub];
  return utf8.encode(JSON.stringify(["mcp-elicit", caller, method, params.name, params.uri, params.arguments ?? {}, payload], sorted));
}

/** @param {string | Uint8Array | undefined} key @param {Received} received @param {unknown} value */
export async function seal(key, received, value) {
  const payload = JSON.stringify([Date.now() + LIFETIME_MS, value]);
  const mac = new Uint8Array(await crypto.subtle.sign(HMAC, await imported(key), signedBytes(received, payload)));
  return `${Array.from(mac, (byte) => byte.toString(16).padStart(2, "0")).join("")}.${payload}`;
}

/**
 * The value that was sealed for this call and whether it has expired, or else `undefined`.
 *
 * @param {string | Uint8Array | undefined} key @param {Received} received @param {unknown} state
 */
export async function unseal(key, received, state) {
  const [, hex, payload] = (typeof state === "string" && SEALED.exec(state)) || [];
  if (hex === undefined) return undefined;
  const mac = Uint8Array.from({ length: hex.length / 2 }, (_, i) => parseInt(hex.slice(2 * i, 2 * i + 2), 16));
  if (!(await crypto.subtle.verify(HMAC, await imported(key), mac, signedBytes(received, payload)))) return undefined;
  const [expiry, value] = JSON.parse(payload);
  return { value, hasExpired: Date.now() > expiry };
}
