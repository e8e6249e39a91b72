// Cloudflare Workers compile no WebAssembly from bytes, but they import a .wasm file as a module.
import module from "./elicit.wasm";

export const loadModule = () => module;
