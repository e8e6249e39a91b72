// node pack.mjs WASM VERSION JSMN_HEADER LIBC_LICENCE FOLDER DESTINATION: lays the package out in
// FOLDER, and packs it into DESTINATION.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [wasm, version, jsmnHeader, libcLicence, folder, destination] = process.argv.slice(2);

/** @param {string} path */
const near = (path) => new URL(path, import.meta.url);

rmSync(folder, { recursive: true, force: true });
cpSync(near("lib"), join(folder, "lib"), { recursive: true });
cpSync(near("README.md"), join(folder, "README.md"));

// As a module, the code loads at once and in the same way from Node, a browser and a bundle.
rmSync(join(folder, "lib/wasm.d.ts"));
writeFileSync(join(folder, "lib/wasm.js"), `export default "${readFileSync(wasm, "base64")}";\n`);

const manifest = JSON.parse(readFileSync(near("package.json"), "utf8"));
writeFileSync(join(folder, "package.json"), `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);

const jsmnLicence = readFileSync(jsmnHeader, "utf8").split("*/")[0].replace(/^ ?\/?\* ?/gm, "");
const licence = readFileSync(near("../../../LICENSE"), "utf8");
writeFileSync(join(folder, "LICENSE"), `${licence}\nThe WebAssembly includes jsmn:\n${jsmnLicence}`);
cpSync(libcLicence, join(folder, "LICENSE.wasi-libc"));

mkdirSync(destination, { recursive: true });
execFileSync("npm", ["pack", "--silent", "--pack-destination", destination], { cwd: folder, stdio: "inherit" });
