#!/usr/bin/env node
// Runs the command, which comes in a package of its own for each platform.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";

const name = `mcp-elicit-${process.platform}-${process.arch}`;

/** @param {string} message */
function fail(message) {
  console.error(`mcp-elicit: ${message}`);
  process.exit(2);
}

function commandPath() {
  try {
    return createRequire(import.meta.url).resolve(`${name}/mcp-elicit`);
  } catch {
    return fail(`the command is in the package ${name}. Install the one that \`make npm\` builds beside mcp-elicit.`);
  }
}

const command = spawn(commandPath(), process.argv.slice(2), { stdio: "inherit" });
const signals = ["SIGHUP", "SIGINT", "SIGTERM"];
for (const signal of signals) process.on(signal, () => command.kill(signal));
command.on("error", (error) => fail(`the command in ${name} did not start: ${error.message}`));
command.on("exit", (status, signal) => {
  for (const each of signals) process.removeAllListeners(each);
  process.exitCode = status ?? 2;
  if (signal !== null) process.kill(process.pid, signal);
});
