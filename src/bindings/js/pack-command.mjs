// node pack-command.mjs COMMAND LIBRARY_FOLDER DESTINATION: packs the command for this platform into
// DESTINATION, as the peer of the package that pack.mjs laid out in LIBRARY_FOLDER.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const [command, library, destination] = process.argv.slice(2);
const { version, peerDependencies } = JSON.parse(readFileSync(join(library, "package.json"), "utf8"));
const [name] = Object.keys(peerDependencies);
const folder = join(library, "..", name);

rmSync(folder, { recursive: true, force: true });
execFileSync(fileURLToPath(new URL("../bundle-command", import.meta.url)), [command, folder], { stdio: "inherit" });
cpSync(join(library, "LICENSE"), join(folder, "LICENSE"));

const manifest = {
  name,
  version,
  description: "The command of the package mcp-elicit, with the libraries that it loads",
  license: "SEE LICENSE IN LICENSE",
  os: [process.platform],
  cpu: [process.arch],
  libc: ["glibc"],
};
writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
execFileSync("npm", ["pack", "--silent", "--pack-destination", resolve(destination)], { cwd: folder, stdio: "inherit" });
