// The WebAssembly, from Base64, which loads at once and in the same way from Node, a browser and a
// bundle. The build for Cloudflare Workers has ../workerd/module.js in place of this file.
import base64 from "./wasm.js";

export function loadModule() {
  const binary = atob(base64);
  const code = new Uint8Array(binary.length);
  for (let i = 0; i < code.length; i++) code[i] = binary.charCodeAt(i);
  return new WebAssembly.Module(code);
}
