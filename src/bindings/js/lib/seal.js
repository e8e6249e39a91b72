// Seals what the guard puts in a `requestState`, with HMAC-SHA-256. A client can read a sealed state,
// but can neither change it nor use it for another call.

const HMAC = { name: "HMAC", hash: "SHA-256" };
const SEALED = /^([0-9a-f]{64})\.(.*)$/s;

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

/** @param {import("./exchange.js").Json} call @param {string} payload */
const signedBytes = ({ method, params }, payload) =>
  utf8.encode(JSON.stringify(["mcp-elicit", method, params.name, params.uri, params.arguments ?? {}, payload], sorted));

/** @param {string | Uint8Array | undefined} key @param {import("./exchange.js").Json} call @param {unknown} value */
export async function seal(key, call, value) {
  const payload = JSON.stringify(value);
  const mac = new Uint8Array(await crypto.subtle.sign(HMAC, await imported(key), signedBytes(call, payload)));
  return `${Array.from(mac, (byte) => byte.toString(16).padStart(2, "0")).join("")}.${payload}`;
}

/**
 * The value that was sealed for this call, or else `undefined`.
 *
 * @param {string | Uint8Array | undefined} key @param {import("./exchange.js").Json} call @param {unknown} state
 */
export async function unseal(key, call, state) {
  const [, hex, payload] = (typeof state === "string" && SEALED.exec(state)) || [];
  if (hex === undefined) return undefined;
  const mac = Uint8Array.from({ length: hex.length / 2 }, (_, i) => parseInt(hex.slice(2 * i, 2 * i + 2), 16));
  return (await crypto.subtle.verify(HMAC, await imported(key), mac, signedBytes(call, payload))) ? JSON.parse(payload) : undefined;
}
