// node pack.mjs WASM VERSION JSMN_HEADER PCRE2_HEADER LIBC_LICENCE FOLDER DESTINATION: lays the
// package out in FOLDER, and packs it into DESTINATION.
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const [wasm, version, jsmnHeader, pcre2Header, libcLicence, folder, destination] = process.argv.slice(2);

/** @param {string} path */
const near = (path) => new URL(path, import.meta.url);
/** @param {string} path */
const packed = (path) => join(folder, path);

/** @param {string} entry @param {string} output @param {string[]} flags */
const bundle = (entry, output, ...flags) =>
  execFileSync("esbuild", [entry, `--outfile=${output}`, "--bundle", "--log-level=warning", ...flags], { cwd: folder, stdio: "inherit" });

/** The comment of a C header that holds its licence. @param {string} path */
const licenceIn = (path) =>
  readFileSync(path, "utf8")
    .split("*/")
    .find((comment) => comment.includes("Copyright"))
    .replace(/^ ?\/?\* ?/gm, "");

rmSync(folder, { recursive: true, force: true });
for (const path of ["bin", "lib", "README.md"]) cpSync(near(path), packed(path), { recursive: true });
rmSync(packed("lib/wasm.d.ts"));
writeFileSync(packed("lib/wasm.js"), `export default "${readFileSync(wasm, "base64")}";\n`);

bundle("lib/index.js", "lib/index.cjs", "--format=cjs", "--platform=node");
cpSync(packed("lib/types.d.ts"), packed("lib/types.d.cts"));

// The build for Cloudflare Workers differs in one file.
for (const path of ["lib", "workerd"]) cpSync(near(path), packed("sources"), { recursive: true });
bundle("sources/index.js", "workerd/index.js", "--format=esm", "--external:*.wasm");
rmSync(packed("sources"), { recursive: true });
cpSync(wasm, packed("workerd/elicit.wasm"));

// The command's package is an optional peer, which npm never looks for in a registry. The name is not
// registered, so as a dependency it could bring in a stranger's package.
const command = `mcp-elicit-${process.platform}-${process.arch}`;
const manifest = {
  ...JSON.parse(readFileSync(near("package.json"), "utf8")),
  version,
  peerDependencies: { [command]: version },
  peerDependenciesMeta: { [command]: { optional: true } },
};
writeFileSync(packed("package.json"), `${JSON.stringify(manifest, null, 2)}\n`);

const licence = readFileSync(near("../../../LICENSE"), "utf8");
writeFileSync(packed("LICENSE"), `${licence}\nThe compiled code includes jsmn:\n${licenceIn(jsmnHeader)}`);
writeFileSync(packed("LICENSE.pcre2"), licenceIn(pcre2Header));
cpSync(libcLicence, packed("LICENSE.wasi-libc"));

mkdirSync(destination, { recursive: true });
execFileSync("npm", ["pack", "--silent", "--pack-destination", destination], { cwd: folder, stdio: "inherit" });
