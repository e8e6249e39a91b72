/** The WebAssembly module, in Base64. pack.mjs writes it. */
declare const base64: string;
export default base64;
